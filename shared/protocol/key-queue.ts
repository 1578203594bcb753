import { type KeyState, LATCHED_KEYS, NO_KEYS } from '../sim/keys.ts';

/** The furthest that a stamp may lead the server, and so the furthest that a client predicts: one second. */
export const MAX_LEAD_TICKS = 40;

/** All the messages for one tick. */
interface Due<Message> {
  tick: number;
  /** The latched keys that any of them pressed. */
  pressed: KeyState;
  newest: Message;
}

/**
 * The rule by which messages become each tick's keys, for the server and for prediction alike. A message applies on
 * its stamp or, if that has passed, on the next tick. Of several on one tick the newest wins, and a latched key that
 * any of them pressed stays down for that tick. So the queue never holds more than one entry for each tick of lead.
 */
export class KeyQueue<Message extends { stamp: number; keys: KeyState }> {
  /** The last message that has had its tick. */
  applied: Message | undefined;
  private readonly entries: Due<Message>[] = [];
  /** The first entry's, or 0. It is kept here so that the usual tick, with nothing due, looks no further. */
  private dueTick = 0;

  constructor(private held: KeyState = NO_KEYS) {}

  get length(): number {
    return this.entries.length;
  }

  /** The keys that will be held once the queue is empty. */
  get newestKeys(): KeyState {
    return this.entries.at(-1)?.newest.keys ?? this.held;
  }

  add(message: Message, nextTick: number): void {
    const pressed = message.keys & ~this.newestKeys & LATCHED_KEYS;
    const last = this.entries.at(-1);
    const tick = Math.max(last?.tick ?? nextTick, Math.min(message.stamp, nextTick + MAX_LEAD_TICKS));
    if (last?.tick === tick) {
      last.pressed |= pressed;
      last.newest = message;
    } else {
      this.entries.push({ tick, pressed, newest: message });
      this.dueTick ||= tick;
    }
  }

  /** The keys that apply on `tick`. It is called once for every tick, in order. */
  take(tick: number): KeyState {
    if (this.dueTick === 0 || this.dueTick > tick) return this.held;
    const { newest, pressed } = this.entries.shift() as Due<Message>;
    this.dueTick = this.entries[0]?.tick ?? 0;
    this.applied = newest;
    this.held = newest.keys;
    return this.held | pressed;
  }
}
