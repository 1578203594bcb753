import { type Bounds, distanceBetween, type Point as Place } from '../math/geometry.ts';
import { cyclic } from '../math/scalar.ts';

// What a long line costs is the collector's copying of its points. So steps share points, or change them in place.

export interface Point extends Place {
  /** The road's width in metres, or 0 where the file gives none. */
  width: number;
}

export function pointAt(x: number, y: number, width = 0): Point {
  return { x, y, width };
}

/** The median of `count` values, or of a few thousand spread over them. Only those are worked out. */
export function median(count: number, valueAt: (index: number) => number): number {
  const stride = 2 * Math.floor(count / 8192) + 1;
  const some = new Float64Array(Math.max(0, Math.ceil(count / stride))).map((_, i) => valueAt(i * stride));
  return some.sort()[some.length >> 1] ?? 0;
}

export function between(a: Point, b: Point, share: number): Point {
  return pointAt(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.width + (b.width - a.width) * share);
}

export function diagonal({ minX, minY, maxX, maxY }: Bounds): number {
  return Math.hypot(maxX - minX, maxY - minY);
}

export function lineLength(line: readonly Place[]): number {
  let length = 0;
  for (let i = 1; i < line.length; i++) length += distanceBetween(line[i - 1], line[i]);
  return length;
}

export function endGap(line: readonly Place[]): number {
  return distanceBetween(line[0], line[line.length - 1]);
}

export function loopLength(loop: readonly Place[]): number {
  return lineLength(loop) + endGap(loop);
}

/** The angle by which the way from `a` to `c` turns at `b`, in [-pi, pi]. */
export function turn(a: Place, b: Place, c: Place): number {
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const vx = c.x - b.x;
  const vy = c.y - b.y;
  return Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy);
}

/** The unit direction of travel at a point of a loop. */
export function direction(loop: readonly Place[], index: number): Place {
  const a = cyclic(loop, index - 1);
  const b = cyclic(loop, index + 1);
  const length = distanceBetween(a, b) || 1;
  return { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
}

/** Signed curvature, in radians a metre, at each point of a loop. */
export function curvatures(loop: readonly Place[]): number[] {
  return loop.map((point, i) => {
    const a = cyclic(loop, i - 1);
    const c = cyclic(loop, i + 1);
    return (2 * turn(a, point, c)) / (distanceBetween(a, point) + distanceBetween(point, c) || 1);
  });
}

/** Evenly spaced points along a line, both ends included, about `step` apart. */
export function resampleLine(line: readonly Point[], step: number): Point[] {
  const length = lineLength(line);
  const count = Math.max(4, Math.round(length / step));
  const samples: Point[] = [];
  let travelled = 0;
  for (let i = 1; i < line.length; i++) {
    const leg = distanceBetween(line[i - 1], line[i]);
    while (samples.length < count && (samples.length * length) / count < travelled + leg) {
      samples.push(between(line[i - 1], line[i], ((samples.length * length) / count - travelled) / leg));
    }
    travelled += leg;
  }
  samples.push(line[line.length - 1]);
  return samples;
}

export function resampleLoop(loop: readonly Point[], step: number): Point[] {
  const samples = resampleLine(loop.concat(loop[0]), step);
  samples.pop();
  return samples;
}

/** A near-Gaussian blur of values that run in a circle, with `sigma` in samples, in time that `sigma` does not affect. */
export function blur(values: ArrayLike<number>, sigma: number): Float64Array {
  const count = values.length;
  const radius = Math.min(Math.round(Math.sqrt(sigma * sigma + 0.25) - 0.5), count >> 2);
  let source = new Float64Array(values);
  let result = new Float64Array(count);
  for (let pass = 0; pass < 3; pass++) {
    let sum = 0;
    for (let i = -radius - 1; i < radius; i++) sum += source[(i + count) % count];
    for (let i = 0; i < count; i++) {
      sum += source[(i + radius) % count] - source[(i - radius - 1 + count) % count];
      result[i] = sum / (2 * radius + 1);
    }
    [source, result] = [result, source];
  }
  return source;
}

export function scaled(points: readonly Point[], factor: number): Point[] {
  return points.map(({ x, y, width }) => pointAt(x * factor, y * factor, width * factor));
}

/** Scales the points themselves, and their widths by a factor of their own. */
export function scaleInPlace(points: readonly Point[], factor: number, widthFactor: number): void {
  for (const point of points) {
    point.x *= factor;
    point.y *= factor;
    point.width *= widthFactor;
  }
}

export function setWidths(points: Point[], widths: ArrayLike<number>): Point[] {
  for (let i = 0; i < points.length; i++) points[i].width = widths[i];
  return points;
}

export function longestLeg(line: readonly Place[]): number {
  let longest = 0;
  for (let i = 1; i < line.length; i++) longest = Math.max(longest, distanceBetween(line[i - 1], line[i]));
  return longest;
}
