import type { Point } from '../math/geometry.ts';
import { cyclic, lerp } from '../math/scalar.ts';
import { cos, headingOf, sin, turnBetween } from '../math/trig.ts';
import { beside } from './centre-line.ts';
import type { Sample } from './track.ts';

type Pose = Pick<Sample, 'x' | 'y' | 'dirX' | 'dirY'>;

/** A sharper turn between two samples is rounded off, or the outside of a tight corner would be cut short. */
const MAX_TURN_RAD = 0.2;
const MAX_TURN_COSINE = cos(MAX_TURN_RAD);

/** The loop that runs `offsetOf` to the right of the samples. It folds over itself inside tight corners. */
export function offsetLoop<Place extends Pose>(
  samples: readonly Place[],
  offsetOf: (sample: Place) => number,
): Point[] {
  const loop: Point[] = [];
  samples.forEach((from, index) => {
    const to = cyclic(samples, index + 1);
    loop.push(beside(from, offsetOf(from)));
    if (from.dirX * to.dirX + from.dirY * to.dirY > MAX_TURN_COSINE) return;
    const heading = headingOf(from.dirX, from.dirY);
    const turn = turnBetween(heading, headingOf(to.dirX, to.dirY));
    const steps = Math.ceil(Math.abs(turn) / MAX_TURN_RAD);
    for (let step = 1; step < steps; step++) {
      const share = step / steps;
      const between = heading + turn * share;
      const pose = {
        x: lerp(from.x, to.x, share),
        y: lerp(from.y, to.y, share),
        dirX: sin(between),
        dirY: -cos(between),
      };
      loop.push(beside(pose, lerp(offsetOf(from), offsetOf(to), share)));
    }
  });
  return loop;
}
