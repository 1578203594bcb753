import { type Client, Protocol } from '@colyseus/core';
import { WebSocket } from 'ws';
import { Farewell, MessageType } from '#shared/protocol/codes.ts';
import { decodeKeyMessage } from '#shared/protocol/key-messages.ts';
import type { Match } from '../match/match.ts';
import type { Member } from '../match/member.ts';

/** Five times what the busiest client sends, and counted over long enough for the burst that follows a stall. */
const MAX_MESSAGES = 1000;
const WINDOW_MS = 5000;
/** Colyseus's other frames are for requests and inputs, which this game does not use. */
const PASSED_ON: readonly number[] = [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.ROOM_DATA, Protocol.PING];

/** The counters live on the client, so that a message costs no look-up. */
export type CountedClient = Client & { messages?: number; windowEndsAtMs?: number };

export interface Receiver {
  match: Match;
  /** Colyseus's own handling of a message. */
  passOn(client: Client, bytes: Buffer): void;
  drop(client: Client, farewell: number): void;
}

/** Everything that a client sends comes through here. */
export function receive(receiver: Receiver, client: CountedClient, bytes: Buffer): void {
  const nowMs = performance.now();
  if (nowMs >= (client.windowEndsAtMs ?? 0)) {
    client.windowEndsAtMs = nowMs + WINDOW_MS;
    client.messages = 0;
  }
  client.messages = (client.messages ?? 0) + 1;
  if (client.messages > MAX_MESSAGES) return void receiver.drop(client, Farewell.tooFast);

  const isKeys = bytes[0] === Protocol.ROOM_DATA_BYTES && bytes[1] === MessageType.keys;
  const keys = isKeys ? decodeKeyMessage(bytes, 2) : undefined;
  if (keys) return void receiver.match.receiveKeys(client.userData as Member, keys, nowMs);
  if (!PASSED_ON.includes(bytes[0])) return void receiver.drop(client, Farewell.badMessage);
  try {
    receiver.passOn(client, bytes);
    // On a body that it cannot decode, Colyseus closes the socket as if the link had failed, which would hold the seat.
    const isClosing = (client.ref as WebSocket).readyState !== WebSocket.OPEN;
    if (isClosing && bytes[0] === Protocol.ROOM_DATA) receiver.drop(client, Farewell.badMessage);
  } catch {
    // Colyseus decodes a message's type outside its own guard. Our handlers' faults do not end up here.
    receiver.drop(client, Farewell.badMessage);
  }
}
