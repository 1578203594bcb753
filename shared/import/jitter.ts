import { distanceBetween } from '../math/geometry.ts';
import { clamp, cyclic, lerp, magnitude } from '../math/scalar.ts';
import { between, blur, median, type Point, pointAt, resampleLoop, turn } from './polyline.ts';

/** Points closer than this are one point: a repeat, or a receiver at rest. */
const SAME_POINT_M = 0.25;
/** Points further apart than this were placed by hand or thinned by a tool, and their zigzags are real corners. */
const SPARSE_M = 40;
const MAX_JITTER_M = 2;
const SHORT_LEG_M = 15;
/** A turn back that opens wider than this is a real hairpin. */
const HAIRPIN_M = 4;
/** Fixes are averaged only while they are closer than this, or small corners would be lost. */
const DENSE_M = 7;

/** How much a point's turn differs from the next one's: near 0 on any smooth curve, large in jitter. */
function wobble(line: Point[], i: number): number {
  return Math.abs(turn(line[i + 1], line[i + 2], line[i + 3]) - turn(line[i], line[i + 1], line[i + 2]));
}

const spacing = (line: Point[]): number => median(line.length - 1, (i) => distanceBetween(line[i], line[i + 1]));

function withoutRepeats(line: Point[], apartM: number): Point[] {
  let last: Point | undefined;
  return line.filter((point, i) => {
    if (last && distanceBetween(last, point) < (i === line.length - 1 ? 1e-9 : apartM)) return false;
    last = point;
    return true;
  });
}

/** Drops fixes that leap away and straight back. */
function withoutStrays(line: Point[]): Point[] {
  const usualM = spacing(line);
  return line.filter((point, i) => {
    const a = line[i === 0 ? 1 : i - 1];
    const b = i === 0 ? line[2] : (line[i + 1] ?? line[i - 2]);
    if (!a || !b) return true;
    const leapM = Math.min(distanceBetween(a, point), distanceBetween(point, b));
    const isEnd = i === 0 || i === line.length - 1;
    if (isEnd) return usualM > SPARSE_M || leapM < 2000 || distanceBetween(line[0], line[line.length - 1]) < 2000;
    return usualM > SPARSE_M || leapM < Math.max(2 * distanceBetween(a, b), 4 * usualM, SHORT_LEG_M);
  });
}

/** Drops the short steps back that a pause, a spin or a slip of the mouse leaves. */
export function withoutBacktracks(line: Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of line) {
    while (kept.length > 1) {
      const a = kept[kept.length - 2];
      const b = kept[kept.length - 1];
      const legM = Math.min(distanceBetween(a, b), distanceBetween(b, point));
      const angle = Math.abs(turn(a, b, point));
      if (legM > SHORT_LEG_M || angle < 0.65 * Math.PI || legM * Math.sin(angle) > HAIRPIN_M) break;
      kept.pop();
    }
    kept.push(point);
  }
  return kept;
}

/** Merges close fixes two by two. Those far apart stay, though a long halt may outnumber them. */
function halved(line: Point[]): Point[] {
  const merged: Point[] = [];
  for (let i = 0; i < line.length; i++) {
    const isClose = i + 1 < line.length && distanceBetween(line[i], line[i + 1]) < 2 * DENSE_M;
    merged.push(isClose ? between(line[i], line[++i], 0.5) : line[i]);
  }
  return merged;
}

/** Makes a recording run forwards: where jitter is as large as the step between fixes, neighbours are averaged. */
export function steady(recording: Point[]): Point[] {
  let line = withoutStrays(withoutRepeats(recording, SAME_POINT_M));
  while (line.length > 100 && spacing(line) < DENSE_M && median(line.length - 3, (i) => wobble(line, i)) > 0.5) {
    line = halved(line);
  }
  return withoutBacktracks(withoutRepeats(line, 4 * SAME_POINT_M));
}

/** The standard deviation of the points' sideways error, in metres. */
export function jitterM(line: Point[]): number {
  const stepM = spacing(line);
  // White noise of deviation s gives wobbles of deviation s * sqrt(20) / step, whose lowest quarter is under 0.32
  // of that. The larger wobbles are left out, since real corners cause them too.
  const wobbles = new Float64Array(Math.max(0, line.length - 3)).map((_, i) => wobble(line, i));
  const quartile = wobbles.sort()[line.length >> 2] ?? 0;
  return stepM > SPARSE_M ? 0 : Math.min(MAX_JITTER_M, (quartile * stepM) / 1.43);
}

/** Replaces each corner of a polygon with a curve that passes within `cutM` of it. The rest of a long leg stays straight. */
export function roundCorners(loop: Point[], cutM: number): Point[] {
  const STEPS = 8;
  return loop.flatMap((corner, i) => {
    const a = cyclic(loop, i - 1);
    const b = cyclic(loop, i + 1);
    const inM = distanceBetween(a, corner);
    const outM = distanceBetween(corner, b);
    if (Math.min(inM, outM) < 2) return corner;
    const reachM = Math.min((2 * cutM) / Math.sin(Math.abs(turn(a, corner, b)) / 2), inM, outM);
    const from = between(corner, a, Math.min(0.5, reachM / inM));
    const to = between(corner, b, Math.min(0.5, reachM / outM));
    return Array.from({ length: STEPS + 1 }, (_, step) =>
      between(between(from, corner, step / STEPS), between(corner, to, step / STEPS), step / STEPS),
    );
  });
}

/** Moves the corners between short legs outward by what rounding will cut off, since those are samples of a curve. */
export function anticipateRounding(loop: Point[], cutM: number): Point[] {
  return loop.map((corner, i) => {
    const a = cyclic(loop, i - 1);
    const b = cyclic(loop, i + 1);
    const inM = distanceBetween(a, corner);
    const outM = distanceBetween(corner, b);
    if (Math.max(inM, outM) > SPARSE_M || Math.min(inM, outM) < 2) return corner;
    const chord = between(a, b, inM / (inM + outM));
    const { x, y } = between(corner, chord, -Math.min(1 / 4, cutM / distanceBetween(corner, chord)));
    return pointAt(x, y, corner.width);
  });
}

/** A blur that gives back what it took from the corners, so that they do not shrink. */
function smoothed(values: Float64Array, sigma: number): Float64Array {
  const once = blur(values, sigma);
  return blur(once, sigma).map((twice, i) => 2 * once[i] - twice);
}

/**
 * Smooths each stretch as widely as its jitter explains: a wider blur is taken only where it stays within the noise
 * of the narrower one. So straights come out straight, and corners keep their shape.
 */
export function smoothLoop(loop: Point[], noiseM: number, stepM: number): Point[] {
  const even = resampleLoop(loop, stepM);
  const [xs, ys] = (['x', 'y'] as const).map((axis) =>
    smoothed(
      new Float64Array(even.length).map((_, i) => even[i][axis]),
      (3 + 1.5 * noiseM) / stepM,
    ),
  );
  for (const sigmaM of [10, 20, 40]) {
    const [wideXs, wideYs] = [smoothed(xs, sigmaM / stepM), smoothed(ys, sigmaM / stepM)];
    const moved = blur(
      xs.map((x, i) => magnitude(wideXs[i] - x, wideYs[i] - ys[i]) ** 2),
      sigmaM / stepM,
    );
    for (let i = 0; i < even.length; i++) {
      const share = clamp(2 - Math.sqrt(Math.abs(moved[i])) / (0.5 * noiseM + 0.03), 0, 1);
      xs[i] = lerp(xs[i], wideXs[i], share);
      ys[i] = lerp(ys[i], wideYs[i], share);
    }
  }
  even.forEach((point, i) => {
    point.x = xs[i];
    point.y = ys[i];
  });
  return resampleLoop(even, stepM);
}
