import { Key, type KeyState, NO_KEYS, STEER_LEVELS, withSteerLevel } from '#shared/sim/keys.ts';

const DEAD_ZONE = 0.14;
/** A level is left only this far past its edge, so that a trembling thumb sends no messages. */
const HYSTERESIS = 0.04;
const LEVEL_WIDTH = (0.9 - DEAD_ZONE) / (STEER_LEVELS - 0.5);
const PRESS = 0.42;
const RELEASE = 0.3;

const levelAt = (tilt: number): number =>
  Math.sign(tilt) * Math.min(STEER_LEVELS, Math.max(0, Math.ceil((Math.abs(tilt) - DEAD_ZONE) / LEVEL_WIDTH)));

/** Turns a stick, on a gamepad or under a thumb, into keys. Its axes run from -1 to 1, and y points down. */
export class Stick {
  private level = 0;
  private directions = NO_KEYS;

  steer(x: number): KeyState {
    if (this.level < levelAt(x - HYSTERESIS) || this.level > levelAt(x + HYSTERESIS)) this.level = levelAt(x);
    if (this.level === 0) return NO_KEYS;
    return withSteerLevel(this.level < 0 ? Key.left : Key.right, Math.abs(this.level));
  }

  /** Eight directions, for a runner. */
  walk(x: number, y: number): KeyState {
    const held = (key: KeyState, tilt: number): KeyState =>
      tilt > (this.directions & key ? RELEASE : PRESS) ? key : 0;
    this.directions = held(Key.left, -x) | held(Key.right, x) | held(Key.up, -y) | held(Key.down, y);
    return this.directions;
  }
}
