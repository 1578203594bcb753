import { boundsAround } from '../math/geometry.ts';
import { cyclic, limitSlope, magnitude, stepsApart } from '../math/scalar.ts';
import { SpatialHash } from '../math/spatial-hash.ts';
import type { CentreLine, CentreSample } from './centre-line.ts';
import { TrackError } from './kinds.ts';
import { type Crossing, type Sample, WALL_RADIUS_M } from './track.ts';

const MIN_RUNOFF_M = WALL_RADIUS_M + 0.1;
/** Between the walls of two stretches that pass close. */
const DIVIDER_M = 1;
/** A wall closes in on the road no more steeply than this, so that hitting it is a graze. */
const MAX_TAPER = 0.22;
/** On the inside of a bend the wall keeps within this share of the radius, which leaves little to cut. */
const INSIDE_SHARE = 0.9;
/** Two places are on different stretches when the drive between them is this many times the distance. */
const DETOUR = 1.5;
const SMOOTHING_SAMPLES = 3;
/** Other stretches are looked at in steps of this many samples. */
const STRIDE = 2;
const CELL_M = 32;
/** About twenty passes through one cell. More is a scribble, whose cost would grow with its square. */
const MAX_SAMPLES_PER_CELL = 400;

export function refuseScribbles({ samples }: CentreLine): void {
  const counts = new Map<string, number>();
  for (const { x, y, point } of samples) {
    const key = `${Math.floor(x / CELL_M)},${Math.floor(y / CELL_M)}`;
    const count = (counts.get(key) ?? 0) + 1;
    if (count > MAX_SAMPLES_PER_CELL)
      throw new TrackError(`points[${point}]: the track passes this place too many times`);
    counts.set(key, count);
  }
}

/** In samples: the shortest drive between two, in either direction and turning off at one crossing. */
function driveBetween(from: number, to: number, count: number, crossings: readonly Crossing[]): number {
  const along = (a: number, b: number): number => stepsApart(a, b, count);
  let shortest = along(from, to);
  for (const { firstSample: a, secondSample: b } of crossings) {
    shortest = Math.min(shortest, along(from, a) + along(to, b), along(from, b) + along(to, a));
  }
  return shortest;
}

/** The runoff that each sample has room for on its left and right: half the ground up to any other stretch. */
function roomBeside({ samples, spacingM }: CentreLine, crossings: readonly Crossing[]): [number[], number[]] {
  const others = new SpatialHash<number>(CELL_M);
  for (let index = 0; index < samples.length; index += STRIDE) others.add(index, boundsAround(samples[index], 0));
  const widestM = samples.reduce((widest, sample) => Math.max(widest, sample.halfWidthM), 0);

  const inside = (sample: CentreSample, bend: number): number =>
    bend > 0 ? Math.min(sample.runoffM, INSIDE_SHARE / bend - sample.halfWidthM) : sample.runoffM;
  const left = samples.map((sample) => inside(sample, -sample.curvature));
  const right = samples.map((sample) => inside(sample, sample.curvature));

  samples.forEach((sample, index) => {
    const searchM = sample.halfWidthM + 2 * sample.runoffM + DIVIDER_M + widestM;
    others.forEachNear(boundsAround(sample, searchM), (otherIndex) => {
      const other = samples[otherIndex];
      const dx = other.x - sample.x;
      const dy = other.y - sample.y;
      const toRight = dy * sample.dirX - dx * sample.dirY;
      const room = toRight > 0 ? right : left;
      // Solves for the point on this sample's normal that is as far from our road's edge as from theirs.
      const biasM = other.halfWidthM - sample.halfWidthM + DIVIDER_M;
      if (Math.abs(toRight) + biasM <= 0) return;
      const runoffM = (dx * dx + dy * dy - biasM * biasM) / (2 * (Math.abs(toRight) + biasM)) - sample.halfWidthM;
      if (runoffM >= room[index]) return;
      const detourM = DETOUR * magnitude(dx, dy) + sample.halfWidthM + other.halfWidthM;
      if (Math.abs(index - otherIndex) * spacingM <= detourM) return;
      if (driveBetween(index, otherIndex, samples.length, crossings) * spacingM > detourM) room[index] = runoffM;
    });
  });
  return [left, right];
}

/** Evens out a side's runoff without ever widening it past the room that there is. */
function tapered(room: readonly number[], spacingM: number): number[] {
  const runoff = room.map((value) => Math.max(value, MIN_RUNOFF_M));
  limitSlope(runoff, MAX_TAPER * spacingM);
  const fold = (values: readonly number[], combine: (sum: number, value: number) => number): number[] =>
    values.map((value, index) => {
      let sum = value;
      for (let step = 1; step <= SMOOTHING_SAMPLES; step++) {
        sum = combine(combine(sum, cyclic(values, index - step)), cyclic(values, index + step));
      }
      return sum;
    });
  return fold(fold(runoff, Math.min), (sum, value) => sum + value).map((sum) => sum / (2 * SMOOTHING_SAMPLES + 1));
}

/** Decides how far from the centre line each wall stands. */
export function placeWalls(centre: CentreLine, crossings: readonly Crossing[]): Sample[] {
  const [left, right] = roomBeside(centre, crossings).map((room) => tapered(room, centre.spacingM));
  return centre.samples.map(({ x, y, dirX, dirY, curvature, halfWidthM }, index) => {
    return {
      x,
      y,
      dirX,
      dirY,
      curvature,
      halfWidthM,
      leftM: halfWidthM + left[index],
      rightM: halfWidthM + right[index],
    };
  });
}
