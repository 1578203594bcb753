import type { Point } from '#shared/math/geometry.ts';
import type { Quads } from './quads.ts';

type Painter = (context: CanvasRenderingContext2D) => void;

const CELL_PX = 128;
const COLUMNS = 4;
/** Of a cell, the share that is painted: the rest keeps neighbours from bleeding in. */
const FILL = 0.94;

function polygon(context: CanvasRenderingContext2D, points: readonly (readonly number[])[]): void {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.fill();
}

function spokes(radii: readonly number[]): number[][] {
  const turn = (2 * Math.PI) / radii.length;
  return radii.map((radius, index) => [radius * Math.sin(index * turn), -radius * Math.cos(index * turn)]);
}

function fade(context: CanvasRenderingContext2D, gradient: CanvasGradient, alphas: readonly number[]): void {
  for (const [index, alpha] of alphas.entries()) {
    gradient.addColorStop(index / (alphas.length - 1), `rgb(255 255 255 / ${alpha})`);
  }
  context.fillStyle = gradient;
}

/** White shapes in the square from -1 to 1, pointing up. */
const PAINTERS = {
  solid: (context) => context.fillRect(-1.05, -1.05, 2.1, 2.1),
  glow: (context) => {
    fade(context, context.createRadialGradient(0, 0, 0, 0, 0, 1), [1, 0.72, 0.36, 0.11, 0]);
    context.fillRect(-1, -1, 2, 2);
  },
  puff: (context) => {
    const outline = spokes([1, 0.92, 1, 0.95, 0.98, 0.9, 1]);
    for (const [index, shade] of ['#fff', '#ececf4', '#dddfec', '#e6e8f2', '#f6f6fa', '#fff'].entries()) {
      context.fillStyle = shade;
      polygon(context, index === 0 ? outline : [[-0.2, -0.2], ...outline.slice(index)]);
    }
  },
  ring: (context) => {
    context.lineWidth = 0.08;
    context.arc(0, 0, 0.94, 0, 2 * Math.PI);
    context.stroke();
  },
  star: (context) => polygon(context, spokes([1, 0.45, 1, 0.45, 1, 0.45, 1, 0.45, 1, 0.45])),
  burst: (context) =>
    polygon(context, spokes([1, 0.4, 0.75, 0.45, 0.95, 0.35, 0.7, 0.4, 1, 0.45, 0.8, 0.35, 0.9, 0.4])),
  chevron: (context) =>
    polygon(context, [
      [0, -1],
      [1, 0.1],
      [1, 1],
      [0, -0.1],
      [-1, 1],
      [-1, 0.1],
    ]),
  flame: (context) =>
    polygon(context, [
      [0, -1],
      [0.7, -0.65],
      [1, -0.3],
      [0, 1],
      [-1, -0.3],
      [-0.7, -0.65],
    ]),
  beam: (context) => {
    fade(context, context.createLinearGradient(0, 1, 0, -1), [0.2, 0.14, 0.06, 0]);
    for (let spread = 1; spread > 0.3; spread -= 0.06)
      polygon(context, [
        [-0.2 * spread, 1],
        [-spread, -1],
        [spread, -1],
        [0.2 * spread, 1],
      ]);
  },
  pointer: (context) => {
    context.fillStyle = '#222';
    polygon(context, [
      [-1, -0.8],
      [1, -0.8],
      [0, 0.9],
    ]);
    context.fillStyle = '#fff';
    polygon(context, [
      [-0.65, -0.6],
      [0.65, -0.6],
      [0, 0.5],
    ]);
  },
} satisfies Record<string, Painter>;

export type Glyph = keyof typeof PAINTERS;

/** The middle of each glyph's cell, as shares of the sheet. */
const CENTRES = Object.fromEntries(
  Object.keys(PAINTERS).map((glyph, index) => [
    glyph,
    { x: ((index % COLUMNS) + 0.5) / COLUMNS, y: (Math.floor(index / COLUMNS) + 0.5) / COLUMNS },
  ]),
) as Record<Glyph, Point>;

export function paintGlyphs(): HTMLCanvasElement {
  const sizePx = COLUMNS * CELL_PX;
  const canvas = Object.assign(document.createElement('canvas'), { width: sizePx, height: sizePx });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const scale = (FILL * CELL_PX) / 2;
  for (const [glyph, paint] of Object.entries(PAINTERS)) {
    const { x, y } = CENTRES[glyph as Glyph];
    context.setTransform(scale, 0, 0, scale, x * sizePx, y * sizePx);
    context.fillStyle = context.strokeStyle = '#fff';
    context.beginPath();
    paint(context);
  }
  return canvas;
}

const HALF_CELL = FILL / COLUMNS / 2;
const CORNERS_RIGHT = [-1, 1, 1, -1];
const CORNERS_UP = [-1, -1, 1, 1];

export interface Spot extends Point {
  z?: number;
}

/** Lays a glyph level with the ground, pointing along `heading`. `colour` is a vertex colour. */
export function addDecal(
  quads: Quads,
  glyph: Glyph,
  at: Spot,
  heading: number,
  widthM: number,
  lengthM: number,
  colour: number,
): void {
  const centre = CENTRES[glyph];
  const sin = Math.sin(heading) / 2;
  const cos = Math.cos(heading) / 2;
  quads.reserve(1);
  for (let corner = 0; corner < 4; corner++) {
    const right = CORNERS_RIGHT[corner];
    const up = CORNERS_UP[corner];
    const x = at.x + right * widthM * cos + up * lengthM * sin;
    const y = at.y + right * widthM * sin - up * lengthM * cos;
    quads.vertex(x, y, at.z ?? 0, colour, centre.x + right * HALF_CELL, centre.y - up * HALF_CELL);
  }
}

/** Stands a glyph facing the camera whose `axes` are given. */
export function addBillboard(
  quads: Quads,
  glyph: Glyph,
  at: Spot,
  axes: Float32Array,
  sizeM: number,
  colour: number,
  turnRad = 0,
): void {
  const centre = CENTRES[glyph];
  const sin = (Math.sin(turnRad) * sizeM) / 2;
  const cos = (Math.cos(turnRad) * sizeM) / 2;
  quads.reserve(1);
  for (let corner = 0; corner < 4; corner++) {
    const right = CORNERS_RIGHT[corner] * cos + CORNERS_UP[corner] * sin;
    const up = CORNERS_UP[corner] * cos - CORNERS_RIGHT[corner] * sin;
    const x = at.x + right * axes[0] + up * axes[3];
    const y = at.y + right * axes[1] + up * axes[4];
    const u = centre.x + CORNERS_RIGHT[corner] * HALF_CELL;
    quads.vertex(x, y, (at.z ?? 0) + up * axes[5], colour, u, centre.y - CORNERS_UP[corner] * HALF_CELL);
  }
}
