import { clamp, cyclic, limitSlope } from '../math/scalar.ts';
import { STEP_M } from './make-room.ts';
import { between, curvatures, type Point } from './polyline.ts';

const MIN_SPAN_M = 4;
const MAX_SPAN_M = 80;
/** How far the road may bow out between two points, and how much its width may change. */
const BOW_M = 0.5;
const WIDTH_CHANGE_M = 1.5;
/** Neighbouring spans differ little, or the spline through them would bulge. */
const GROWTH = 0.4;

/** Few enough points to edit, through which the track's spline follows the loop: close in corners, far apart on straights. */
export function controlPoints(loop: Point[]): Point[] {
  const count = loop.length;
  const spans = curvatures(loop).map((curvature, i) => {
    const taper = Math.abs(cyclic(loop, i + 2).width - cyclic(loop, i - 2).width) / (4 * STEP_M);
    return clamp(
      Math.min(Math.sqrt((8 * BOW_M) / Math.abs(curvature)), WIDTH_CHANGE_M / taper),
      MIN_SPAN_M,
      MAX_SPAN_M,
    );
  });
  limitSlope(spans, GROWTH * STEP_M);
  const total = spans.reduce((sum, span) => sum + STEP_M / span, 0);
  const each = total / Math.ceil(total);
  const points: Point[] = [];
  for (let i = 0, reached = 0; i < count; i++) {
    const part = STEP_M / spans[i];
    if (points.length < Math.ceil(total) && points.length * each < reached + part) {
      points.push(between(loop[i], cyclic(loop, i + 1), (points.length * each - reached) / part));
    }
    reached += part;
  }
  return points;
}
