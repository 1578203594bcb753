import { cyclic } from '../math/scalar.ts';
import { STEP_M } from './make-room.ts';
import { selfCrossings } from './neighbours.ts';
import { blur, curvatures, type Point } from './polyline.ts';

/** The fairly straight road that a start needs behind the line and ahead of it. */
const GRID_M = 60;
const RUN_M = 30;
const STRAIGHT_RADIUS_M = 90;
const CLEAR_OF_CROSSING_M = 30;

/** The lengths of fairly straight road that end at each point, in steps. */
function straightsBehind(isStraight: boolean[]): number[] {
  const runs = isStraight.map(() => 0);
  for (let i = 0; i < 2 * runs.length; i++) {
    runs[i % runs.length] = cyclic(isStraight, i) ? Math.min(runs.length, cyclic(runs, i - 1) + 1) : 0;
  }
  return runs;
}

/** Turns the loop to begin at its start line: where it does now if that is meant and has room, else on its longest straight. */
export function startOnStraight(loop: Point[], isStartMeant: boolean): Point[] {
  const bends = blur(curvatures(loop), 2).map(Math.abs);
  for (const { first, second } of selfCrossings(loop)) {
    for (let step = -CLEAR_OF_CROSSING_M / STEP_M; step <= CLEAR_OF_CROSSING_M / STEP_M; step++) {
      for (const index of [first, second]) bends[(index + step + loop.length) % loop.length] = 1;
    }
  }
  // A small circuit may have no real straight, so ever tighter bends pass for one.
  for (let radiusM = STRAIGHT_RADIUS_M; radiusM > 10; radiusM /= 1.5) {
    const runs = straightsBehind(Array.from(bends, (bend) => bend < 1 / radiusM));
    const needed = (GRID_M + RUN_M) / STEP_M;
    if (isStartMeant && cyclic(runs, RUN_M / STEP_M) >= needed) break;
    const end = runs.reduce((best, run, i) => (run > runs[best] ? i : best), 0);
    if (runs[end] < needed) continue;
    const start = end - Math.round(Math.max(RUN_M / STEP_M, runs[end] / 3));
    return loop.map((_, i) => cyclic(loop, start + i));
  }
  return loop;
}
