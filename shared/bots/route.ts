import type { Point } from '../math/geometry.ts';
import { clamp, cyclic } from '../math/scalar.ts';
import type { CarPreset, Handling, TankPreset } from '../sim/handling.ts';
import { TICKS_PER_SECOND } from '../sim/time.ts';
import { beside } from '../track/centre-line.ts';
import { surfaceAt } from '../track/tiles.ts';
import type { Track } from '../track/track.ts';

// Where a bot wants to go, and how fast.

/** Bends are looked at in steps of this many samples. */
const STRIDE = 2;

/** The point beside a sample that is `shiftM` right of the racing line, or as near to that as the way is clear. */
export function pointOnRoute(track: Track, sample: number, shiftM: number): Point {
  const { offsetM, minOffsetM, maxOffsetM } = cyclic(track.line, sample);
  return beside(cyclic(track.samples, sample), clamp(offsetM + shiftM, minOffsetM, maxOffsetM));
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
