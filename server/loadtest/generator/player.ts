import { Protocol } from '@colyseus/sdk';
import { pack } from 'msgpackr';
import type { Bot } from '#shared/bots/bot.ts';
import { Uplink } from '#shared/netcode/uplink.ts';
import { MessageType } from '#shared/protocol/codes.ts';
import { decodeAck } from '#shared/protocol/key-messages.ts';
import type { Command } from '#shared/protocol/messages.ts';
import type { KeyState } from '#shared/sim/keys.ts';
import type { RoomContext } from './fleet.ts';
import type { SocketListener } from './light-socket.ts';
import { Link } from './link.ts';
import { reserveSeat } from './matchmaking.ts';

/** A message from the server starts with its protocol code and, if it is data, its type. */
export const DATA_HEADER_BYTES = 2;

export type LossListener = (player: VirtualPlayer, code: number, reason: string) => void;

/** A seat in a room, and the link to it. */
export abstract class VirtualPlayer implements SocketListener {
  abstract readonly uplink: Uplink;
  link: Link | undefined;
  /** Set while it has a vehicle in the race. */
  bot: Bot | undefined;
  private hasLeft = false;
  private keyChangesCounted = 0;
  private linkLateKeys = 0;

  constructor(
    protected readonly context: RoomContext,
    private readonly onLoss: LossListener,
  ) {}

  get isConnected(): boolean {
    return this.link?.status === 'open';
  }

  async connect(route: string, options: Record<string, unknown>): Promise<void> {
    const { target, plan, tally } = this.context;
    const seat = await reserveSeat(target, route, options);
    this.uplink.restart();
    this.linkLateKeys = 0;
    this.link = new Link(seat, plan, tally, this);
    await this.link.joined;
    if (this.hasLeft) this.link.leave();
  }

  /** Takes the seat back after `link.cut()`. */
  reconnect(): Promise<void> {
    return this.connect(`reconnect/${this.link?.seat.code}`, { reconnectionToken: this.link?.reconnectionToken });
  }

  leave(): void {
    this.hasLeft = true;
    this.link?.leave();
  }

  command(command: Command): void {
    this.link?.send([Protocol.ROOM_DATA, MessageType.command, ...pack(command)]);
  }

  /** `tick` is the last that the server has confirmed. */
  drive(keys: KeyState, _tick: number, nowMs: number): void {
    this.uplink.setKeys(keys, nowMs);
    this.context.tally.counts.keyChanges += this.uplink.keyChanges - this.keyChangesCounted;
    this.keyChangesCounted = this.uplink.keyChanges;
  }

  onMessage(bytes: Buffer, start: number, end: number): void {
    if (bytes[start] !== Protocol.ROOM_DATA_BYTES) return;
    const { lateKeys } = decodeAck(bytes.subarray(start + DATA_HEADER_BYTES, end));
    this.context.tally.counts.lateKeys += (lateKeys - this.linkLateKeys) & 0xff;
    this.linkLateKeys = lateKeys;
  }

  onClose(code: number, reason: string): void {
    this.onLoss(this, code, reason);
  }

  protected sendKeys(bytes: Uint8Array): void {
    const message = new Uint8Array(DATA_HEADER_BYTES + bytes.length);
    message[0] = Protocol.ROOM_DATA_BYTES;
    message[1] = MessageType.keys;
    message.set(bytes, DATA_HEADER_BYTES);
    this.link?.send(message);
  }
}

/** Stamps by another player's clock, which has settled on a link just like its own. */
class FollowingUplink extends Uplink {
  constructor(
    send: (bytes: Uint8Array) => void,
    private readonly leader: Uplink,
  ) {
    super(send);
  }

  override timeMs(nowMs: number): number {
    return this.leader.timeMs(nowMs);
  }
}

/** To the server, a player like any other. But it decodes no patch, and leaves the thinking to the full player. */
export class LightPlayer extends VirtualPlayer {
  readonly uplink: Uplink;

  constructor(context: RoomContext, onLoss: LossListener, leader: Uplink) {
    super(context, onLoss);
    this.uplink = new FollowingUplink((bytes) => this.sendKeys(bytes), leader);
  }

  override drive(keys: KeyState, tick: number, nowMs: number): void {
    const { unacknowledged } = this.uplink;
    while (unacknowledged.length > 0 && unacknowledged[0].stamp <= tick) unacknowledged.shift();
    super.drive(keys, tick, nowMs);
    this.uplink.receivePatch(tick, nowMs);
    this.link?.socket.readLazily(nowMs);
  }
}
