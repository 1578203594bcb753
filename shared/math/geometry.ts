import { clamp, magnitude } from './scalar.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Segment {
  readonly ax: number;
  readonly ay: number;
  readonly bx: number;
  readonly by: number;
}

export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

export function distanceBetween(a: Point, b: Point): number {
  return magnitude(b.x - a.x, b.y - a.y);
}

/** How far along the segment, from 0 to 1, it comes nearest to the point. */
function nearestShare({ ax, ay, bx, by }: Segment, x: number, y: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const lengthSquared = dx * dx + dy * dy;
  return lengthSquared === 0 ? 0 : clamp(((x - ax) * dx + (y - ay) * dy) / lengthSquared, 0, 1);
}

export function distanceToSegment(segment: Segment, x: number, y: number): number {
  const share = nearestShare(segment, x, y);
  const { ax, ay, bx, by } = segment;
  return magnitude(ax + (bx - ax) * share - x, ay + (by - ay) * share - y);
}

/** Positive where the point is to the right of the line from a to b (y points down), negative to its left. */
export function sideOf({ ax, ay, bx, by }: Segment, x: number, y: number): number {
  return (bx - ax) * (y - ay) - (by - ay) * (x - ax);
}

/** How far along `path`, from 0 to 1, it crosses `other`; -1 if it does not. */
export function crossingShare(path: Segment, other: Segment): number {
  const before = sideOf(other, path.ax, path.ay);
  const after = sideOf(other, path.bx, path.by);
  if (before > 0 === after > 0) return -1;
  if (sideOf(path, other.ax, other.ay) > 0 === sideOf(path, other.bx, other.by) > 0) return -1;
  return before / (before - after);
}

export function segmentBetween(a: Point, b: Point): Segment {
  return { ax: a.x, ay: a.y, bx: b.x, by: b.y };
}

export function boundsOf(points: Iterable<Point>, margin = 0): Bounds {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

export function boundsOfSegment({ ax, ay, bx, by }: Segment, margin = 0): Bounds {
  return {
    minX: Math.min(ax, bx) - margin,
    minY: Math.min(ay, by) - margin,
    maxX: Math.max(ax, bx) + margin,
    maxY: Math.max(ay, by) + margin,
  };
}

export function boundsAround({ x, y }: Point, margin: number): Bounds {
  return { minX: x - margin, minY: y - margin, maxX: x + margin, maxY: y + margin };
}
