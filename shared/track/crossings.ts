import { boundsOfSegment, crossingShare, type Point, type Segment, segmentBetween } from '../math/geometry.ts';
import { cyclic, lerp } from '../math/scalar.ts';
import { SpatialHash } from '../math/spatial-hash.ts';
import { TRACK_LIMITS, TrackError } from './kinds.ts';
import type { Crossing } from './track.ts';

const CELL_M = 8;

/** Visits each pair of segments that cross, once, with how far along each they do. Segments that join do not cross. */
export function forEachCrossing(
  segments: readonly Segment[],
  visit: (first: number, second: number, firstShare: number, secondShare: number) => void,
): void {
  const earlier = new SpatialHash<number>(CELL_M);
  const lastTestedWith = new Int32Array(segments.length).fill(-1);
  segments.forEach((b, second) => {
    const bounds = boundsOfSegment(b);
    earlier.forEachNear(bounds, (first) => {
      if (lastTestedWith[first] === second) return;
      lastTestedWith[first] = second;
      const a = segments[first];
      if ((a.bx === b.ax && a.by === b.ay) || (b.bx === a.ax && b.by === a.ay)) return;
      const share = crossingShare(a, b);
      if (share >= 0) visit(first, second, share, crossingShare(b, a));
    });
    earlier.add(second, bounds);
  });
}

export function segmentsOfLoop(loop: readonly Point[]): Segment[] {
  return loop.map((point, index) => segmentBetween(point, cyclic(loop, index + 1)));
}

export function pointAlong({ ax, ay, bx, by }: Segment, share: number): Point {
  return { x: lerp(ax, bx, share), y: lerp(ay, by, share) };
}

export function findCrossings(samples: readonly Point[]): Crossing[] {
  const segments = segmentsOfLoop(samples);
  const crossings: Crossing[] = [];
  forEachCrossing(segments, (firstSample, secondSample, share) => {
    if (crossings.length === TRACK_LIMITS.maxCrossings) {
      throw new TrackError(`points: the track crosses itself more than ${TRACK_LIMITS.maxCrossings} times`);
    }
    crossings.push({ ...pointAlong(segments[firstSample], share), firstSample, secondSample });
  });
  return crossings;
}
