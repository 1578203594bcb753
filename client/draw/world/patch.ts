import type { Point } from '#shared/math/geometry.ts';

import { lerp, modulo } from '#shared/math/scalar.ts';
import { curvatureThrough } from '#shared/track/centre-line.ts';
import type { Surface } from '#shared/track/kinds.ts';
import type { Track } from '#shared/track/track.ts';
import type { Shot } from '../../view/shot.ts';
import { vertexColour } from '../colour.ts';
import type { MovingLayers, StillLayers } from '../layers.ts';

import type { Quads } from '../quads.ts';
import type { Look } from './looks.ts';

/** A piece of the world within a circle. Its quads are made only while it is in view. */
export interface Patch extends Point {
  readonly radiusM: number;
  build(layers: StillLayers): void;
  animate?(shot: Shot, layers: MovingLayers): void;
}

/** What patches are made from. */
export interface Site {
  readonly track: Track;
  readonly look: Look;
  /** How far a point lies beyond the nearest wall: negative inside, and no more than `MAX_CLEARANCE_M`. */
  clearanceM(point: Point): number;
  /** Whether it is in a pond, or at its edge. */
  isWet(point: Point): boolean;
}

export const MAX_CLEARANCE_M = 32;

/** The ground's layers share one plane, and the one of least depth shows. Each may use the 0.05 below its own. */
export const Depth = {
  marking: 0.1,
  zone: 0.2,
  line: 0.3,
  road: 0.4,
  kerb: 0.5,
  verge: 0.6,
  runoff: 0.7,
  land: 0.8,
  surf: 0.88,
  base: 0.95,
} as const;

/** The depth within a layer of the `index`th of `count` things that may overlap. Later ones lie on top. */
export function stacked(depth: number, index: number, count: number): number {
  return depth - (0.05 * index) / count;
}

/** A channel of the grain texture, and how strongly it shows. */
export type Grain = readonly [channel: number, strength: number];

export const GRAINS: Readonly<Record<Surface, Grain>> = {
  road: [0, 0.24],
  ramp: [0, 0.2],
  boost: [0, 0.2],
  grass: [1, 0.42],
  sand: [2, 0.2],
  snow: [2, 0.11],
  ice: [0, 0.05],
  water: [0, 0],
};

/** Three or four corners. `colour` is one for all, or one for each. */
export function addFlat(
  quads: Quads,
  corners: readonly Point[],
  depth: number,
  colour: number | readonly number[],
  [channel, strength]: Grain = GRAINS.road,
): void {
  quads.reserve(1);
  for (let index = 0; index < 4; index++) {
    const corner = Math.min(index, corners.length - 1);
    const { x, y } = corners[corner];
    quads.vertex(x, y, depth, vertexColour(typeof colour === 'number' ? colour : colour[corner]), channel, strength);
  }
}

/** Four corners, of which the first two are at the shore if `shelves`. */
export function addWater(
  quads: Quads,
  corners: readonly Point[],
  depth: number,
  colours: readonly [shallow: number, deep: number],
  shelves: boolean,
): void {
  quads.reserve(1);
  corners.forEach(({ x, y }, corner) => {
    const atShore = shelves && corner < 2;
    quads.vertex(x, y, depth, vertexColour(colours[atShore ? 0 : 1]), Number(atShore));
  });
}

export function addStroke(quads: Quads, from: Point, to: Point, widthM: number, depth: number, colour: number): void {
  const scale = widthM / 2 / Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
  const side = ({ x, y }: Point, sign: number): Point => ({ x: x + sign * dx, y: y + sign * dy });
  addFlat(quads, [side(from, -1), side(from, 1), side(to, 1), side(to, -1)], depth, colour);
}

const STEPS_PER_PATCH = 8;
const STEP_M = 2;

/** Patches along a closed line of points about 2 m apart. `buildStep` covers from one point to the next. */
export function patchesAlong<Step extends Point>(
  steps: readonly Step[],
  reachM: (step: Step) => number,
  buildStep: (layers: StillLayers, from: Step, to: Step, index: number) => void,
): Patch[] {
  return Array.from({ length: Math.ceil(steps.length / STEPS_PER_PATCH) }, (_, number): Patch => {
    const first = number * STEPS_PER_PATCH;
    const run = steps.slice(first, first + STEPS_PER_PATCH);
    const { x, y } = run[run.length >> 1];
    return {
      x,
      y,
      radiusM: (STEP_M * STEPS_PER_PATCH) / 2 + STEP_M + Math.max(...run.map(reachM)),
      build: (layers) => {
        run.forEach((from, offset) => {
          buildStep(layers, from, steps[(first + offset + 1) % steps.length], first + offset);
        });
      },
    };
  });
}

export interface LoopStep extends Point {
  readonly dirX: number;
  readonly dirY: number;
  /** Positive where the loop bends to its right. */
  readonly curvature: number;
}

/** Evenly spaced points round a loop, an even number of them so that stripes meet. */
export function stepsRound(loop: readonly Point[]): LoopStep[] {
  const lengths = loop.map((from, index) => {
    const to = loop[(index + 1) % loop.length];
    return Math.hypot(to.x - from.x, to.y - from.y);
  });
  const lengthM = lengths.reduce((sum, length) => sum + length, 0);
  const count = 2 * Math.max(2, Math.round(lengthM / STEP_M / 2));
  const points: Point[] = [];
  let walkedM = 0;
  loop.forEach((from, index) => {
    const to = loop[(index + 1) % loop.length];
    while (points.length < count && (points.length * lengthM) / count < walkedM + lengths[index]) {
      const share = ((points.length * lengthM) / count - walkedM) / lengths[index];
      points.push({ x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) });
    }
    walkedM += lengths[index];
  });
  return points.map(({ x, y }, index) => {
    const near = (steps: number): Point => points[modulo(index + steps, points.length)];
    const [dx, dy] = [near(1).x - near(-1).x, near(1).y - near(-1).y];
    const chordM = Math.hypot(dx, dy) || 1;
    return { x, y, dirX: dx / chordM, dirY: dy / chordM, curvature: curvatureThrough(near(-5), near(0), near(5)) };
  });
}
