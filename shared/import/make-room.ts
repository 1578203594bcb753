import { clamp, cyclic, limitSlope } from '../math/scalar.ts';
import { TRACK_LIMITS, TrackError } from '../track/kinds.ts';
import { findNeighbours, selfCrossings } from './neighbours.ts';
import { between, blur, curvatures, direction, type Point, pointAt, resampleLoop, setWidths } from './polyline.ts';

/** The spacing of the points that the road is shaped on. */
export const STEP_M = 2;
/** Between the edges of two stretches: room for a wall. */
const VERGE_M = 3;
const MIN_APART_M = 11;
const MIN_RADIUS_M = 6;
/** A loop shorter than this is a spin or a wander of the receiver, not a part of the circuit. */
const KNOT_M = 60;
const MAX_ROUNDS = 60;
/** The road's width changes by at most this much a metre. */
const TAPER = 0.15;

/** Refuses a line that mostly runs along itself, which no amount of room would turn into a circuit. */
export function refuseRetraced(loop: Point[]): void {
  // A scribble is told by the little ground that it covers, before the search for neighbours would take long.
  const cells = new Set(loop.map(({ x, y }) => Math.floor(x / STEP_M) * 131_072 + Math.floor(y / STEP_M)));
  if (cells.size < 0.3 * loop.length)
    throw new TrackError('The line covers the same ground many times, but not in laps.');
  const retraced = findNeighbours(loop, STEP_M, 7, []).filter((other, i) => {
    if (!other) return false;
    const [a, b] = [direction(loop, i), direction(loop, other.index)];
    return a.x * b.x + a.y * b.y < -0.7;
  });
  if (retraced.length < 0.4 * loop.length) return;
  const share = Math.round((100 * retraced.length) / loop.length);
  throw new TrackError(`The line is no circuit: it goes out and back along one road, for ${share}% of its length.`);
}

function withoutKnots(loop: Point[]): Point[] {
  const knotted = new Set<number>();
  for (const { first, second } of selfCrossings(loop)) {
    const [from, to] = second - first < loop.length / 2 ? [first, second] : [second, first + loop.length];
    if ((to - from) * STEP_M < KNOT_M) for (let i = from + 1; i <= to; i++) knotted.add(i % loop.length);
  }
  return knotted.size > 0 && knotted.size < loop.length / 2
    ? resampleLoop(
        loop.filter((_, i) => !knotted.has(i)),
        STEP_M,
      )
    : loop;
}

/** One small step toward wider corners. Nothing, where all are wide enough. */
function openCorners(loop: Point[]): Point[] | undefined {
  const tight = curvatures(loop).map((curvature) => Number(Math.abs(curvature) > 1 / MIN_RADIUS_M));
  if (!tight.includes(1)) return undefined;
  const weights = blur(tight, 2);
  return loop.map((point, i) =>
    between(point, between(cyclic(loop, i - 1), cyclic(loop, i + 1), 0.5), Math.min(0.6, 4 * weights[i])),
  );
}

/** One small step apart for the stretches that leave no room for two roads. Nothing, where all have room. */
function pushApart(loop: Point[]): Point[] | undefined {
  const crossings = selfCrossings(loop);
  if (crossings.length > TRACK_LIMITS.maxCrossings) {
    throw new TrackError(
      `The line crosses itself ${crossings.length} times; a track may ${TRACK_LIMITS.maxCrossings} times.`,
    );
  }
  const neighbours = findNeighbours(loop, STEP_M, MIN_APART_M, crossings);
  if (neighbours.every((other) => !other)) return undefined;
  const [xs, ys] = (['x', 'y'] as const).map((axis) => {
    const pushes = neighbours.map((other, i) =>
      other
        ? ((loop[i][axis] - loop[other.index][axis]) / (other.apartM || 1)) *
          clamp((MIN_APART_M - other.apartM) / 2, 0.2, 1)
        : 0,
    );
    return blur(pushes, 3);
  });
  return loop.map(({ x, y, width }, i) => pointAt(x + xs[i], y + ys[i], width));
}

/** Moves the line as little as it takes for the narrowest road to fit, and for every vehicle to make each corner. */
export function makeRoom(smooth: Point[]): Point[] {
  let loop = withoutKnots(smooth);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const apart = pushApart(loop);
    const opened = openCorners(apart ?? loop);
    if (!apart && !opened) break;
    loop = resampleLoop(opened ?? apart ?? loop, STEP_M);
  }
  return loop;
}

/** Narrows the road in place, gradually, where another stretch passes close. */
export function narrowed(loop: Point[]): Point[] {
  const widest = loop.reduce((most, { width }) => Math.max(most, width), 0);
  const neighbours = findNeighbours(loop, STEP_M, widest + VERGE_M, selfCrossings(loop));
  const widths = loop.map(({ width }, i) => {
    const other = neighbours[i];
    const share = other ? (2 * (other.apartM - VERGE_M)) / (width + loop[other.index].width) : 1;
    return clamp(width * share, TRACK_LIMITS.minWidthM, width);
  });
  limitSlope(widths, TAPER * STEP_M);
  return setWidths(loop, widths);
}
