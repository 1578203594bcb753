import { signal } from '@preact/signals';
import { boundsOf, type Point } from '#shared/math/geometry.ts';
import { clamp } from '#shared/math/scalar.ts';

const MIN_SCALE = 0.01;
const MAX_SCALE = 30;

/** Which part of the world the map shows. Screen places are in CSS pixels from the map's corner. */
export class Viewport {
  readonly size = signal({ width: 800, height: 600 });
  /** The world's point in the middle of the map, and the pixels to a metre. */
  readonly view = signal({ x: 0, y: 0, scale: 2 });

  toWorld(screen: Point): Point {
    const [{ x, y, scale }, { width, height }] = [this.view.value, this.size.value];
    return { x: x + (screen.x - width / 2) / scale, y: y + (screen.y - height / 2) / scale };
  }

  /** Zooms by `factor`, and puts the world's point `held` under the screen's point `at`. */
  hold(held: Point, at: Point, factor = 1): void {
    const { width, height } = this.size.value;
    const scale = clamp(this.view.value.scale * factor, MIN_SCALE, MAX_SCALE);
    this.view.value = { x: held.x - (at.x - width / 2) / scale, y: held.y - (at.y - height / 2) / scale, scale };
  }

  zoom(factor: number): void {
    const { view } = this;
    view.value = { ...view.value, scale: clamp(view.value.scale * factor, MIN_SCALE, MAX_SCALE) };
  }

  fit(points: readonly Point[]): void {
    const { minX, minY, maxX, maxY } = boundsOf(points, 25);
    const { width, height } = this.size.value;
    const scale = clamp(0.85 * Math.min(width / (maxX - minX), height / (maxY - minY)), MIN_SCALE, MAX_SCALE);
    this.view.value = { x: (minX + maxX) / 2, y: (minY + maxY) / 2, scale };
  }

  lookAt({ x, y }: Point, minScale = 0): void {
    this.view.value = { x, y, scale: Math.max(this.view.value.scale, minScale) };
  }

  shows(point: Point): boolean {
    const [{ x, y, scale }, { width, height }] = [this.view.value, this.size.value];
    return Math.abs(point.x - x) * scale < width / 2 && Math.abs(point.y - y) * scale < height / 2;
  }
}
