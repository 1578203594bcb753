import { crossingShare, distanceBetween, type Point as Place, type Segment, segmentBetween } from '../math/geometry.ts';
import { cyclic, stepsApart } from '../math/scalar.ts';
import { PointGrid } from './point-grid.ts';
import { direction, endGap, longestLeg } from './polyline.ts';

// These take a loop of evenly spaced points, `stepM` apart.

/** Two roads that cross at less than this run together for too long to be told apart. */
export const MIN_CROSSING_RAD = Math.PI / 9;

export interface SelfCrossing {
  first: number;
  second: number;
  /** In [0, pi / 2]. */
  angle: number;
}

/** The nearest point of another stretch of road. */
export interface Neighbour {
  index: number;
  apartM: number;
}

export function selfCrossings(loop: readonly Place[]): SelfCrossing[] {
  const crossings: SelfCrossing[] = [];
  // Two legs that cross start within their two lengths of each other.
  const grid = new PointGrid(loop, 2 * Math.max(longestLeg(loop), endGap(loop)) || 1);
  const legAt = (index: number): Segment => segmentBetween(loop[index], cyclic(loop, index + 1));
  loop.forEach((point, second) => {
    for (const first of grid.near(point)) {
      if (first > second || stepsApart(first, second, loop.length) < 2) continue;
      if (crossingShare(legAt(first), legAt(second)) < 0) continue;
      const [a, b] = [direction(loop, first), direction(loop, second)];
      crossings.push({ first, second, angle: Math.asin(Math.min(1, Math.abs(a.x * b.y - a.y * b.x))) });
    }
  });
  return crossings;
}

/** For each point, the nearest other stretch within `reachM`. The two roads of a clean crossing do not count. */
export function findNeighbours(
  loop: readonly Place[],
  stepM: number,
  reachM: number,
  crossings: SelfCrossing[],
): (Neighbour | undefined)[] {
  const grid = new PointGrid(loop, reachM);
  const roads = crossings
    .filter(({ angle }) => angle >= MIN_CROSSING_RAD)
    .flatMap(({ first, second, angle }) => {
      const steps = (1.2 * reachM) / Math.sin(angle) / stepM;
      return [
        { here: first, there: second, steps },
        { here: second, there: first, steps },
      ];
    });
  return loop.map((point, i) => {
    let nearest: Neighbour | undefined;
    let crossing: typeof roads | undefined;
    for (const index of grid.near(point)) {
      const apartM = distanceBetween(point, loop[index]);
      // Half a circle is 1.57 times its diameter: a longer way round is another stretch, not the same bend.
      if (stepsApart(i, index, loop.length) * stepM <= 1.6 * apartM || apartM >= (nearest?.apartM ?? Infinity))
        continue;
      crossing ??= roads.filter(({ here, steps }) => stepsApart(i, here, loop.length) <= steps);
      if (crossing.every(({ there, steps }) => stepsApart(index, there, loop.length) > steps))
        nearest = { index, apartM };
    }
    return nearest;
  });
}
