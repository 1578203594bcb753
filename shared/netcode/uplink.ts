import { type Ack, encodeKeyMessage, SEQUENCE_MASK } from '../protocol/key-messages.ts';
import { MAX_LEAD_TICKS } from '../protocol/key-queue.ts';
import { AIM_MASK, Key, type KeyState, NO_KEYS, withSteerLevel } from '../sim/keys.ts';
import { TICK_MS } from '../sim/time.ts';
import { RoomClock } from './clock.ts';

/** A little under half a second, so that a lobby's two patches a second each prompt one. */
const HEARTBEAT_MS = 450;
/** A new link sends its first messages on every patch, so that its clock settles at once. */
const WARM_UP_MESSAGES = 8;
const ANALOG_MASK = AIM_MASK | withSteerLevel(NO_KEYS, 1);
const ANALOG_INTERVAL_MS = 100;
/** Several seconds of the fastest fingers. A link that owes more than this is about to be replaced. */
const MAX_UNACKNOWLEDGED = 256;
const PING_SMOOTHING = 0.2;

export interface SentKeys {
  sequence: number;
  stamp: number;
  keys: KeyState;
  sentAtMs: number;
}

/**
 * Sends key states, stamped by the room's clock, and keeps them until they are acknowledged. Only key changes and
 * patches drive it, never frames or timers, so it behaves alike at any frame rate and in a hidden tab.
 */
export class Uplink {
  readonly clock = new RoomClock();
  readonly unacknowledged: SentKeys[] = [];
  /** The keys of the last message that the server has applied. */
  acknowledgedKeys: KeyState = NO_KEYS;
  pingMs = 0;
  messagesSent = 0;
  keyChanges = 0;
  lateKeys = 0;

  private wantedKeys: KeyState = NO_KEYS;
  private last: SentKeys = { sequence: 0, stamp: 0, keys: NO_KEYS, sentAtMs: -Infinity };
  private analogSentAtMs = -Infinity;
  private serverTick = 0;
  private linked = false;
  private ack: Ack | undefined;
  private linkLateKeys = 0;

  constructor(private readonly send: (bytes: Uint8Array) => void) {}

  /** The room time that the client shows and stamps by: the clock's, held within reach of the server's last word. */
  timeMs(nowMs: number): number {
    const serverMs = this.serverTick * TICK_MS;
    return Math.max(serverMs, Math.min(this.clock.read(nowMs), serverMs + (MAX_LEAD_TICKS - 1) * TICK_MS));
  }

  setKeys(keys: KeyState, nowMs: number): void {
    this.wantedKeys = keys;
    this.flush(nowMs, false);
  }

  /** An acknowledgement takes effect with the patch that follows it. */
  receiveAck(ack: Ack): void {
    this.ack = ack;
  }

  receivePatch(tick: number, nowMs: number): void {
    this.serverTick = tick;
    this.linked = true;
    this.clock.guess(tick * TICK_MS, nowMs);
    if (this.ack) this.acknowledge(this.ack, tick, nowMs);
    this.ack = undefined;
    this.flush(nowMs, this.messagesSent < WARM_UP_MESSAGES || nowMs - this.last.sentAtMs >= HEARTBEAT_MS);
  }

  /** On a new link the server knows no keys, and whatever was sent on the old one is lost. */
  restart(): void {
    this.unacknowledged.length = 0;
    this.acknowledgedKeys = NO_KEYS;
    this.last = { ...this.last, keys: NO_KEYS, sentAtMs: -Infinity };
    this.linked = false;
    this.ack = undefined;
    this.linkLateKeys = 0;
  }

  private acknowledge({ sequence, ageMs, lateKeys }: Ack, tick: number, nowMs: number): void {
    this.lateKeys += (lateKeys - this.linkLateKeys) & 0xff;
    this.linkLateKeys = lateKeys;
    const count = this.unacknowledged.findIndex((sent) => sent.sequence === sequence) + 1;
    const applied = this.unacknowledged.splice(0, count).at(-1);
    if (!applied) return;
    this.acknowledgedKeys = applied.keys;
    const pingMs = Math.max(0, nowMs - applied.sentAtMs - ageMs);
    this.pingMs += (pingMs - this.pingMs) * (this.clock.synced ? PING_SMOOTHING : 1);
    this.clock.observe(applied.sentAtMs, tick * TICK_MS - ageMs, nowMs);
  }

  private flush(nowMs: number, heartbeat: boolean): void {
    if (!this.linked || this.unacknowledged.length >= MAX_UNACKNOWLEDGED) return;
    const keys = this.throttled(nowMs);
    const changed = keys ^ this.last.keys;
    if (!changed && !heartbeat) return;
    if (changed) this.keyChanges++;
    if (changed & ANALOG_MASK) this.analogSentAtMs = nowMs;
    const sequence = (this.last.sequence + 1) & SEQUENCE_MASK;
    const stamp = Math.max(this.last.stamp, Math.floor(this.timeMs(nowMs) / TICK_MS) + 1);
    this.last = { sequence, stamp, keys, sentAtMs: nowMs };
    this.unacknowledged.push(this.last);
    this.messagesSent++;
    this.send(encodeKeyMessage({ sequence, stamp, keys, pingMs: this.pingMs }));
  }

  /** Aim and stick levels change with every frame, so they go out ten times a second, and with each shot. */
  private throttled(nowMs: number): KeyState {
    const shooting = this.wantedKeys & ~this.last.keys & Key.fire;
    if (shooting || nowMs - this.analogSentAtMs >= ANALOG_INTERVAL_MS) return this.wantedKeys;
    return (this.wantedKeys & ~ANALOG_MASK) | (this.last.keys & ANALOG_MASK);
  }
}
