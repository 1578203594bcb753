import type { Point } from '#shared/math/geometry.ts';
import type { Camera } from '../../view/camera.ts';
import { vertexColour } from '../colour.ts';
import { addDecal } from '../glyphs.ts';
import type { Quads } from '../quads.ts';

const MAX_MARKS = 3000;
/** The oldest this many fade before they make way. */
const FADING_MARKS = 600;

export interface Tread {
  readonly widthM: number;
  readonly colour: number;
  readonly alpha: number;
}

interface Mark extends Point, Tread {
  readonly heading: number;
  readonly lengthM: number;
}

/** Skid marks and ruts. */
export class Marks {
  private marks: Mark[] = [];
  private next = 0;

  add(from: Point, to: Point, { widthM, colour, alpha }: Tread): void {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const [heading, lengthM] = [Math.atan2(dx, -dy), Math.hypot(dx, dy)];
    this.marks[this.next] = { x: from.x + dx / 2, y: from.y + dy / 2, heading, lengthM, widthM, colour, alpha };
    this.next = (this.next + 1) % MAX_MARKS;
  }

  clear(): void {
    this.marks = [];
    this.next = 0;
  }

  draw(camera: Camera, decals: Quads): void {
    const { minX, minY, maxX, maxY } = camera.bounds(3);
    this.marks.forEach((mark, index) => {
      if (mark.x < minX || mark.x > maxX || mark.y < minY || mark.y > maxY) return;
      const left = Math.min(((index - this.next + MAX_MARKS) % MAX_MARKS) / FADING_MARKS, 1);
      addDecal(
        decals,
        'solid',
        mark,
        mark.heading,
        mark.widthM,
        mark.lengthM,
        vertexColour(mark.colour, mark.alpha * left),
      );
    });
  }
}
