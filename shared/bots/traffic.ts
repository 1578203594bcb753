import type { Point } from '../math/geometry.ts';
import { clamp, cyclic } from '../math/scalar.ts';
import type { Handling } from '../sim/handling.ts';
import { isSolid, presetOf, speedOf } from '../sim/readouts.ts';
import type { Vehicle } from '../sim/world.ts';
import type { Sample, Track } from '../track/track.ts';

/** Between the sides of two vehicles as one passes. */
const PASSING_ROOM_M = 1.6;
const RANGE_M = 45;
const SIDE_RANGE_M = 8;
/** A rival no further ahead or behind than this is alongside. */
const ALONGSIDE_M = 5.5;
/** A rival is in the way if it would be reached within this time. */
const CATCH_UP_S = 1.1;
/** A bot that is boxed in follows no closer than this, centre to centre. */
const FOLLOWING_M = 7;
/** Metres a second of closing speed for each metre of gap beyond that. */
const CLOSING_RATE = 1.5;
const CREEPING_SPEED = 10;

/** The rivals round a bot. Offsets are to the right of the centre line. */
export interface Traffic {
  readonly ownOffsetM: number;
  /** The room that those alongside leave. */
  minOffsetM: number;
  maxOffsetM: number;
  /** The nearest in the way; `gapM` is how far to one side of it a pass must be. */
  blocker?: { aheadM: number; offsetM: number; gapM: number; speed: number };
}

export function offsetFrom({ x, y, dirX, dirY }: Sample, point: Point): number {
  return (point.y - y) * dirX - (point.x - x) * dirY;
}

export function lookAround(
  own: Vehicle,
  here: Sample,
  rivals: readonly Vehicle[],
  tick: number,
  handling: Handling,
): Traffic {
  const ownOffsetM = offsetFrom(here, own);
  const ownSpeed = speedOf(own);
  const traffic: Traffic = { ownOffsetM, minOffsetM: -Infinity, maxOffsetM: Infinity, blocker: undefined };
  for (const rival of rivals) {
    const aheadM = (rival.x - own.x) * here.dirX + (rival.y - own.y) * here.dirY;
    if (aheadM < -ALONGSIDE_M || aheadM > RANGE_M || rival === own || !isSolid(rival, tick)) continue;
    const offsetM = offsetFrom(here, rival);
    if (Math.abs(offsetM - ownOffsetM) > SIDE_RANGE_M) continue;
    const gapM = (presetOf(own, handling).widthM + presetOf(rival, handling).widthM) / 2 + PASSING_ROOM_M;
    const speed = rival.vx * here.dirX + rival.vy * here.dirY;
    if (aheadM < ALONGSIDE_M && offsetM < ownOffsetM) traffic.minOffsetM = Math.max(traffic.minOffsetM, offsetM + gapM);
    else if (aheadM < ALONGSIDE_M) traffic.maxOffsetM = Math.min(traffic.maxOffsetM, offsetM - gapM);
    else if (Math.abs(offsetM - ownOffsetM) < gapM + 1 && aheadM < FOLLOWING_M + 1 + (ownSpeed - speed) * CATCH_UP_S) {
      if (aheadM < (traffic.blocker?.aheadM ?? Infinity)) traffic.blocker = { aheadM, offsetM, gapM, speed };
    }
  }
  return traffic;
}

/** The shift from the racing line, nearest to `wishM`, that passes the blocker. `shiftM` is where the bot is heading. */
export function shiftToPass(traffic: Traffic, wishM: number, shiftM: number, sample: number, track: Track): number {
  const { blocker, ownOffsetM } = traffic;
  if (!blocker) return wishM;
  const line = cyclic(track.line, sample + Math.round(blocker.aheadM / track.spacingM));
  const [leftM, rightM] = [blocker.offsetM - blocker.gapM, blocker.offsetM + blocker.gapM];
  const isLeftOpen = leftM >= Math.max(line.minOffsetM, traffic.minOffsetM);
  const isRightOpen = rightM <= Math.min(line.maxOffsetM, traffic.maxOffsetM);
  // Counting where it is already heading keeps it from changing its mind.
  const prefersRight = (ownOffsetM + line.offsetM + shiftM) / 2 > blocker.offsetM;
  const goesRight = isLeftOpen === isRightOpen ? prefersRight : isRightOpen;
  return goesRight ? Math.max(wishM, rightM - line.offsetM) : Math.min(wishM, leftM - line.offsetM);
}

/** The shift nearest to `wishM` that leaves room for those alongside, or squeezes evenly between them. */
export function shiftAlongside({ minOffsetM, maxOffsetM }: Traffic, wishM: number, lineOffsetM: number): number {
  if (minOffsetM > maxOffsetM) return (minOffsetM + maxOffsetM) / 2 - lineOffsetM;
  return clamp(wishM, minOffsetM - lineOffsetM, maxOffsetM - lineOffsetM);
}

/** The speed that keeps it off the tail of a blocker that it has not yet cleared. It never waits behind a parked one. */
export function followingSpeed({ blocker, ownOffsetM }: Traffic): number {
  if (!blocker || Math.abs(blocker.offsetM - ownOffsetM) > blocker.gapM - PASSING_ROOM_M) return Infinity;
  return Math.max(CREEPING_SPEED, blocker.speed + CLOSING_RATE * (blocker.aheadM - FOLLOWING_M));
}
