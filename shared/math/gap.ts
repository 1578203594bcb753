import type { Segment } from './geometry.ts';
import { clamp, magnitude } from './scalar.ts';

/** The shortest way between two segments. One is filled in again and again, so that measuring allocates nothing. */
export class Gap {
  distance = 0;
  /** The unit vector from the first segment toward the second; zero where they cross. */
  normalX = 0;
  normalY = 0;
  /** How far along the first segment, from 0 to 1, the gap starts. */
  share = 0;

  /** Returns the distance. */
  measure(first: Segment, second: Segment): number {
    const ux = first.bx - first.ax;
    const uy = first.by - first.ay;
    const vx = second.bx - second.ax;
    const vy = second.by - second.ay;
    const wx = first.ax - second.ax;
    const wy = first.ay - second.ay;
    const uu = ux * ux + uy * uy;
    const vv = vx * vx + vy * vy;
    const uv = ux * vx + uy * vy;
    const uw = ux * wx + uy * wy;
    const vw = vx * wx + vy * wy;

    const skew = uu * vv - uv * uv;
    const guess = skew > 1e-9 ? clamp((uv * vw - vv * uw) / skew, 0, 1) : 0.5;
    const alongSecond = vv > 0 ? clamp((uv * guess + vw) / vv, 0, 1) : 0;
    this.share = uu > 0 ? clamp((uv * alongSecond - uw) / uu, 0, 1) : 0;

    const dx = vx * alongSecond - ux * this.share - wx;
    const dy = vy * alongSecond - uy * this.share - wy;
    this.distance = magnitude(dx, dy);
    const scale = this.distance > 1e-6 ? 1 / this.distance : 0;
    this.normalX = dx * scale;
    this.normalY = dy * scale;
    return this.distance;
  }
}
