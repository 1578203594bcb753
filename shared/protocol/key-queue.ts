import { type KeyState, LATCHED_KEYS, NO_KEYS } from '../sim/keys.ts';

/** The furthest that a stamp may lead the server, and so the furthest that a client predicts: one second. */
export const MAX_LEAD_TICKS = 40;

/** All the messages for one tick. */
interface Due<Message> {
  tick: number;
  /** The latched keys that any of them pressed. */
  pressed: KeyState;
  newest: Message;
  next: Due<Message> | undefined;
}

/**
 * The rule by which messages become each tick's keys, for the server and for prediction alike. A message applies on
 * its stamp or, if that has passed, on the next tick. Of several on one tick the newest wins, and a latched key that
 * any of them pressed stays down for that tick. So the queue never holds more than one entry for each tick of lead.
 */
export class KeyQueue<Message extends { stamp: number; keys: KeyState }> {
  /** The last message that has had its tick. */
  protected applied: Message | undefined;
  /** The keys that will be held once the queue is empty. */
  newestKeys: KeyState;
  // A linked list, since it nearly always holds one entry or none, and an array would be two more objects to fetch.
  private first: Due<Message> | undefined;
  private last: Due<Message> | undefined;

  constructor(private held: KeyState = NO_KEYS) {
    this.newestKeys = held;
  }

  get length(): number {
    let length = 0;
    for (let due = this.first; due; due = due.next) length++;
    return length;
  }

  add(message: Message, nextTick: number): void {
    const { last } = this;
    const pressed = message.keys & ~this.newestKeys & LATCHED_KEYS;
    const tick = Math.max(last?.tick ?? nextTick, Math.min(message.stamp, nextTick + MAX_LEAD_TICKS));
    this.newestKeys = message.keys;
    if (last?.tick === tick) {
      last.pressed |= pressed;
      last.newest = message;
      return;
    }
    this.last = { tick, pressed, newest: message, next: undefined };
    if (last) last.next = this.last;
    else this.first = this.last;
  }

  /** The keys that apply on `tick`. It is called once for every tick, in order. */
  take(tick: number): KeyState {
    const { first } = this;
    if (!first || first.tick > tick) return this.held;
    this.first = first.next;
    if (!first.next) this.last = undefined;
    this.applied = first.newest;
    this.held = first.newest.keys;
    return this.held | first.pressed;
  }
}
