import type { Point } from '../math/geometry.ts';
import { clamp, cyclic } from '../math/scalar.ts';
import type { CarPreset, Handling, TankPreset } from '../sim/handling.ts';
import { isSolid, presetOf, speedOf } from '../sim/readouts.ts';
import { TICKS_PER_SECOND } from '../sim/time.ts';
import type { Vehicle, World } from '../sim/world.ts';
import { beside } from '../track/centre-line.ts';
import { surfaceAt } from '../track/tiles.ts';
import type { Sample, Track } from '../track/track.ts';

// Where a bot wants to go, and how fast.

/** Between the sides of two vehicles as one passes. */
const PASSING_ROOM_M = 1.8;
const TRAFFIC_RANGE_M = 45;
/** Bends are looked at in steps of this many samples. */
const STRIDE = 2;

/** The point beside a sample that is `shiftM` right of the racing line, or as near to that as the way is clear. */
export function pointOnRoute(track: Track, sample: number, shiftM: number): Point {
  const { offsetM, minOffsetM, maxOffsetM } = cyclic(track.line, sample);
  return beside(cyclic(track.samples, sample), clamp(offsetM + shiftM, minOffsetM, maxOffsetM));
}

export function offsetFrom({ x, y, dirX, dirY }: Sample, point: Point): number {
  return (point.y - y) * dirX - (point.x - x) * dirY;
}

/** How far right of the racing line to drive to pass the nearest vehicle that is in the way; nothing if none is. */
export function passingShift(
  own: Vehicle,
  sample: number,
  shiftM: number,
  world: World,
  track: Track,
  handling: Handling,
): number | undefined {
  const here = cyclic(track.samples, sample);
  const { dirX, dirY } = here;
  const ownOffsetM = offsetFrom(here, own);
  const ownSpeed = speedOf(own);
  let nearestM = TRAFFIC_RANGE_M;
  let blockedOffsetM: number | undefined;
  let blockedGapM = 0;
  for (const rival of world.vehicles) {
    const aheadM = (rival.x - own.x) * dirX + (rival.y - own.y) * dirY;
    if (aheadM < -3 || aheadM >= nearestM || rival === own || !isSolid(rival, world.tick)) continue;
    const offsetM = offsetFrom(here, rival);
    const closing = ownSpeed - (rival.vx * dirX + rival.vy * dirY);
    const gapM = (presetOf(own, handling).widthM + presetOf(rival, handling).widthM) / 2 + PASSING_ROOM_M;
    if (Math.abs(offsetM - ownOffsetM) > gapM + 1 || aheadM > 7 + closing) continue;
    nearestM = aheadM;
    blockedOffsetM = offsetM;
    blockedGapM = gapM;
  }
  if (blockedOffsetM === undefined) return undefined;

  const line = cyclic(track.line, sample + Math.round(nearestM / track.spacingM));
  const [leftM, rightM] = [blockedOffsetM - blockedGapM, blockedOffsetM + blockedGapM];
  const isAlongside = nearestM < 5;
  // Counting where it is already heading keeps it from changing its mind.
  const prefersRight = (isAlongside ? ownOffsetM : (ownOffsetM + line.offsetM + shiftM) / 2) > blockedOffsetM;
  const goesRight = isAlongside ? prefersRight : prefersRight ? rightM <= line.maxOffsetM : leftM < line.minOffsetM;
  return goesRight ? Math.max(0, rightM - line.offsetM) : Math.min(0, leftM - line.offsetM);
}

/** The fastest that a vehicle can hold a bend, given the share of grip that the surface leaves. */
function cornerSpeed(preset: CarPreset | TankPreset, bend: number, grip: number): number {
  if (preset.class === 'tank') return preset.turnRate / bend;
  const bySteering = Math.max(preset.maxTurn / (bend + preset.turnFalloff), preset.minTurn / bend);
  return Math.min(bySteering, Math.sqrt((preset.grip * grip) / bend));
}

/** The fastest speed from which every bend ahead can still be braked for. */
export function safeSpeed(
  preset: CarPreset | TankPreset,
  speed: number,
  sample: number,
  daring: number,
  track: Track,
  handling: Handling,
): number {
  const braking =
    preset.class === 'car'
      ? preset.braking
      : (TICKS_PER_SECOND * preset.speed * preset.throttle.fall) / preset.throttle.notches;
  let safe = Infinity;
  let shed = 0;
  for (let ahead = 0; shed < speed * speed; ahead += STRIDE) {
    const { x, y, curvature } = cyclic(track.line, sample + ahead);
    const grip = preset.class === 'car' && surfaceAt(track, x, y) === 'ice' ? handling.surfaces.ice.grip : 1;
    const corner = cornerSpeed(preset, (Math.abs(curvature) + 1e-4) / daring, grip);
    safe = Math.min(safe, Math.sqrt(corner * corner + shed));
    shed += 2 * braking * grip * STRIDE * track.spacingM;
  }
  return safe;
}

/** Whether the line ahead runs over water, so that lifting off would end in it. */
export function isJumpAhead(track: Track, sample: number): boolean {
  return cyclic(track.respawnSetback, sample) > 0;
}
