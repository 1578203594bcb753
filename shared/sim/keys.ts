/**
 * A driver's whole input, packed in one integer. The low five bits change most often, and have a short form in the
 * applied-input log.
 */
export type KeyState = number;

export const Key = {
  up: 1 << 0,
  down: 1 << 1,
  left: 1 << 2,
  right: 1 << 3,
  drift: 1 << 4,
  fire: 1 << 5,
  respawn: 1 << 6,
  turretLeft: 1 << 7,
  turretRight: 1 << 8,
} as const;

export const NO_KEYS: KeyState = 0;
export const KEY_STATE_MAX: KeyState = (1 << 20) - 1;

/** Keys whose briefest tap counts, even when its press and release reach the server on the same tick. */
export const LATCHED_KEYS: KeyState = Key.fire | Key.respawn;

/** A stick steers in quarters of full lock; a key always steers fully. */
export const STEER_LEVELS = 4;
const STEER_SHIFT = 9;
const STEER_MASK = (STEER_LEVELS - 1) << STEER_SHIFT;

const AIM_DIRECTIONS = 256;
const AIMING = 1 << 11;
const AIM_SHIFT = 12;
export const AIM_MASK: KeyState = AIMING | ((AIM_DIRECTIONS - 1) << AIM_SHIFT);

/** Limits `left` and `right` to `level` (1 to `STEER_LEVELS`) quarters of full lock. */
export function withSteerLevel(keys: KeyState, level: number): KeyState {
  return (keys & ~STEER_MASK) | ((STEER_LEVELS - level) << STEER_SHIFT);
}

/** The share of full lock that `left` and `right` ask for, in (0, 1]. */
export function steerShare(keys: KeyState): number {
  return 1 - ((keys & STEER_MASK) >> STEER_SHIFT) / STEER_LEVELS;
}

/** Points the turret at a heading in the world. */
export function withAim(keys: KeyState, headingRad: number): KeyState {
  const direction = Math.round((headingRad / (2 * Math.PI)) * AIM_DIRECTIONS) & (AIM_DIRECTIONS - 1);
  return (keys & ~AIM_MASK) | AIMING | (direction << AIM_SHIFT);
}

/** The heading that the pointer asks for, in [0, 2 pi), or nothing while the turret is left to its keys. */
export function aimRad(keys: KeyState): number | undefined {
  return keys & AIMING ? ((keys >> AIM_SHIFT) * 2 * Math.PI) / AIM_DIRECTIONS : undefined;
}

/** 1 while only `positive` is held, -1 while only `negative` is, and otherwise 0. */
export function axis(keys: KeyState, negative: number, positive: number): number {
  return (keys & positive ? 1 : 0) - (keys & negative ? 1 : 0);
}
