import { distanceBetween, type Point } from '#shared/math/geometry.ts';
import { between, createRandom } from '#shared/math/random.ts';
import { modulo } from '#shared/math/scalar.ts';
import { beside } from '#shared/track/centre-line.ts';
import type { Sample } from '#shared/track/track.ts';
import { CREAM, INK, mix } from '../colour.ts';
import type { StillLayers } from '../layers.ts';
import { offsetFrom } from '../models/stamp.ts';
import { hashed, smoothNoise } from '../noise.ts';
import {
  addFlat,
  addStroke,
  addWater,
  Depth,
  GRAINS,
  type LoopStep,
  type Patch,
  patchesAlong,
  type Site,
  stacked,
  stepsRound,
} from './patch.ts';

const LANE_M = 2.5;
const RUBBER_HALF_WIDTH_M = 4;
/** Bends tighter than this have kerbs. */
const KERB_RADIUS_M = 70;
const KERB_M = 1.3;
const VERGE_M = 2.4;
const BEACH_M = 3;
const SURF_M = 6;

type Edge = Pick<Sample, 'x' | 'y' | 'dirX' | 'dirY'>;

/** The quad between two offsets to the right of a step. Its first two corners are at the first offset. */
function band<Step extends Edge>(
  from: Step,
  to: Step,
  first: (step: Step) => number,
  second: (step: Step) => number,
): Point[] {
  return [beside(from, first(from)), beside(to, first(to)), beside(to, second(to)), beside(from, second(from))];
}

function strip(from: Edge, to: Edge, firstM: number, secondM: number): Point[] {
  return [beside(from, firstM), beside(to, firstM), beside(to, secondM), beside(from, secondM)];
}

/** Asphalt in long streaks of wear, darkest along the racing line. */
function addAsphalt({ ground }: StillLayers, { track, look }: Site, index: number): void {
  const { samples, line } = track;
  const lanes = 2 * Math.ceil(samples[index].halfWidthM / LANE_M);
  const corner = (at: number, lane: number): Point & { colour: number } => {
    const offsetM = ((2 * lane) / lanes - 1) * samples[at].halfWidthM;
    const rubber = Math.max(0, 1 - Math.abs(offsetM - line[at].offsetM) / RUBBER_HALF_WIDTH_M);
    const wear = 0.15 * rubber + 0.16 * smoothNoise(at / 14, offsetM / 2.5);
    return { ...beside(samples[at], offsetM), colour: mix(look.surfaces.road, INK, wear) };
  };
  const next = (index + 1) % samples.length;
  const depth = stacked(Depth.road, index, samples.length);
  for (let lane = 0; lane < lanes; lane++) {
    const corners = [corner(index, lane), corner(next, lane), corner(next, lane + 1), corner(index, lane + 1)];
    addFlat(
      ground,
      corners,
      depth,
      corners.map(({ colour }) => colour),
    );
  }
}

/** Cracks sealed with tar. On a wide road they are all that shows speed. */
function addCrack({ ground }: StillLayers, { look }: Site, sample: Sample, index: number): void {
  const random = createRandom(index);
  if (random() > sample.halfWidthM / 70) return;
  let from = beside(sample, between(random, -1, 1) * (sample.halfWidthM - 3));
  for (let bend = 0, heading = 7 * random(); bend < 4; bend++, heading += between(random, -1, 1)) {
    const to = offsetFrom({ ...from, heading }, 0, between(random, 0.4, 1));
    addStroke(ground, from, to, 0.13, Depth.line + 0.01, mix(look.surfaces.road, INK, 0.3));
    from = to;
  }
}

function addRoadStep(layers: StillLayers, site: Site, from: Sample, to: Sample, index: number): void {
  const { look, track } = site;
  const { ground } = track.file;
  addAsphalt(layers, site, index);
  addCrack(layers, site, from, index);
  const crossing = track.crossings.some((place) => distanceBetween(place, from) < 1.5 * from.halfWidthM + 2);
  if (look.centreLine && index % 5 < 2 && !crossing) {
    addFlat(layers.ground, strip(from, to, -0.15, 0.15), Depth.line, mix(look.centreLine, look.surfaces.road, 0.25));
  }
  // Mown or raked in stripes, which also show speed.
  const colour = mix(look.surfaces[ground], look.mottle, index % 8 < 4 ? 0 : 0.2);
  const runoff = band(
    from,
    to,
    (sample) => -sample.leftM,
    (sample) => sample.rightM,
  );
  addFlat(layers.ground, runoff, stacked(Depth.runoff, index, track.samples.length), colour, GRAINS[ground]);
}

/** A causeway under the track, its beaches, and the surf round them. */
function addLandStep(
  { ground, water }: StillLayers,
  { track, look }: Site,
  from: Sample,
  to: Sample,
  index: number,
): void {
  const { surfaces, shoreM = 0 } = look;
  const surface = track.file.ground;
  const out =
    (side: number, pastShoreM: number) =>
    (sample: Sample): number =>
      side * (Math.max(sample.leftM, sample.rightM) + shoreM + pastShoreM);
  addFlat(
    ground,
    band(from, to, out(-1, -BEACH_M), out(1, -BEACH_M)),
    Depth.land - 0.01,
    surfaces[surface],
    GRAINS[surface],
  );
  for (const side of [-1, 1]) {
    const beach = band(from, to, out(side, -BEACH_M - 1), out(side, 0));
    addFlat(ground, beach, Depth.land, mix(surfaces.sand, 0xc9a878, 0.35), GRAINS.sand);
    const surf = band(from, to, out(side, -0.1), out(side, SURF_M));
    addWater(
      water,
      surf,
      stacked(Depth.surf, index, track.samples.length),
      [shallows(surfaces.water), surfaces.water],
      true,
    );
  }
}

export function shallows(water: number): number {
  return mix(water, 0x9ff5e8, 0.6);
}

/** The road is to the right of its edge. */
function addEdgeStep({ ground }: StillLayers, { track, look }: Site, steps: readonly LoopStep[], index: number): void {
  const step = (ahead: number): LoopStep => steps[modulo(index + ahead, steps.length)];
  const [from, to] = [step(0), step(1)];
  const kerbed = [-3, -2, -1, 0, 1, 2, 3].some((ahead) => Math.abs(step(ahead).curvature) > 1 / KERB_RADIUS_M);
  addFlat(ground, strip(from, to, 0.35, 0.65), Depth.line, mix(CREAM, look.surfaces.road, 0.15));
  if (kerbed) addFlat(ground, strip(from, to, 0.35, 0.35 - KERB_M), Depth.line, look.kerbs[index % 2]);
  else addFlat(ground, strip(from, to, 0.2, -0.2), Depth.kerb, look.surfaces.road);
  const raggedM = ({ x, y }: LoopStep): number =>
    -VERGE_M * (0.3 + 0.5 * smoothNoise(x / 9, y / 9) + 0.2 * hashed(x | 0, y | 0));
  addFlat(
    ground,
    band(from, to, () => 0.3, raggedM),
    Depth.verge,
    look.verge,
    GRAINS[track.file.ground],
  );
}

export function roadPatches(site: Site): Patch[] {
  const { samples, roadEdges } = site.track;
  const { shoreM } = site.look;
  const reachM = (sample: Sample): number => Math.max(sample.leftM, sample.rightM) + (shoreM ? shoreM + SURF_M : 0);
  return [
    ...roadEdges.map(stepsRound).flatMap((steps) =>
      patchesAlong(
        steps,
        () => VERGE_M,
        (layers, _from, _to, index) => addEdgeStep(layers, site, steps, index),
      ),
    ),
    ...patchesAlong(samples, reachM, (layers, from, to, index) => {
      addRoadStep(layers, site, from, to, index);
      if (shoreM) addLandStep(layers, site, from, to, index);
    }),
  ];
}
