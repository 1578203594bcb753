import { Protocol } from '@colyseus/core';
import { Farewell, MessageType } from '#shared/protocol/codes.ts';
import { decodeKeyMessage } from '#shared/protocol/key-messages.ts';
import type { Match } from '../match/match.ts';
import type { Member } from '../match/member.ts';

/** Five times what the busiest client sends, and counted over long enough for the burst that follows a stall. */
const MAX_MESSAGES = 1000;
const WINDOW_MS = 5000;
/** Colyseus's other frames are for requests and inputs, which this game does not use. */
const PASSED_ON: readonly number[] = [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.ROOM_DATA, Protocol.PING];

/** The room's side of one link. */
export interface Link {
  /** Colyseus's own handling of a message. */
  passOn(bytes: Buffer): void;
  isOpen(): boolean;
  drop(farewell: number): void;
  /** The fault is the room's, not the client's. */
  fail(error: unknown): void;
}

/** Everything that one link sends comes through here. */
export class Inbound {
  private messages = 0;
  private windowEndsAtMs = 0;

  constructor(
    private readonly match: Match,
    private readonly member: Member,
    private readonly link: Link,
  ) {}

  receive(bytes: Buffer): void {
    const nowMs = performance.now();
    const isKeys = bytes[0] === Protocol.ROOM_DATA_BYTES && bytes[1] === MessageType.keys;
    const keys = isKeys ? decodeKeyMessage(bytes, 2) : undefined;
    try {
      if (this.isTooFast(nowMs)) this.link.drop(Farewell.tooFast);
      else if (keys) this.match.receiveKeys(this.member, keys, nowMs);
      else if (!this.passOn(bytes)) this.link.drop(Farewell.badMessage);
    } catch (error) {
      this.link.fail(error);
    }
  }

  private isTooFast(nowMs: number): boolean {
    if (nowMs >= this.windowEndsAtMs) {
      // A whole number is kept in the object itself.
      this.windowEndsAtMs = Math.ceil(nowMs) + WINDOW_MS;
      this.messages = 0;
    }
    return ++this.messages > MAX_MESSAGES;
  }

  /** Says whether the message was well formed. */
  private passOn(bytes: Buffer): boolean {
    if (!PASSED_ON.includes(bytes[0])) return false;
    try {
      this.link.passOn(bytes);
    } catch {
      // Colyseus decodes a message's type outside its own guard. Our handlers' faults do not end up here.
      return false;
    }
    // On a body that it cannot decode, Colyseus closes the socket as if the link had failed, which would hold the seat.
    return bytes[0] !== Protocol.ROOM_DATA || this.link.isOpen();
  }
}
