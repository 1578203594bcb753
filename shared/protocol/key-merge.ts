import { type KeyState, LATCHED_KEYS } from '../sim/keys.ts';

/** The furthest that a stamp may lead the server, and so the furthest that a client predicts: one second. */
export const MAX_LEAD_TICKS = 40;

/**
 * The rule by which messages that fall on one tick become that tick's keys, shared by the server and by prediction:
 * the newest state wins, and a latched key that any of them pressed stays down for that one tick.
 */
export class KeyMerge {
  private latched: KeyState = 0;

  constructor(public held: KeyState) {}

  add(keys: KeyState): void {
    this.latched |= keys & ~this.held & LATCHED_KEYS;
    this.held = keys;
  }

  take(): KeyState {
    const keys = this.held | this.latched;
    this.latched = 0;
    return keys;
  }
}
