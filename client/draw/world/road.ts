import { distanceBetween, type Point } from '#shared/math/geometry.ts';
import { clamp } from '#shared/math/scalar.ts';
import { beside } from '#shared/track/centre-line.ts';
import type { Sample } from '#shared/track/track.ts';
import { CREAM, INK, mix, WHITE } from '../colour.ts';
import type { StillLayers } from '../layers.ts';
import {
  addFlat,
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

const RUBBER_HALF_WIDTH_M = 3;
/** Bends tighter than this have kerbs. */
const KERB_RADIUS_M = 85;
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

/** Asphalt, darkened along the racing line. */
function addAsphalt({ ground }: StillLayers, { track, look }: Site, index: number): void {
  const { samples, line } = track;
  const across = (at: number): Point[] => {
    const { halfWidthM } = samples[at];
    const offsets = [-Infinity, -RUBBER_HALF_WIDTH_M, 0, RUBBER_HALF_WIDTH_M, Infinity];
    return offsets.map((offsetM) => beside(samples[at], clamp(line[at].offsetM + offsetM, -halfWidthM, halfWidthM)));
  };
  const [from, to] = [across(index), across((index + 1) % samples.length)];
  const shades = [0, 0, 0.16, 0, 0].map((rubber) => mix(look.surfaces.road, INK, rubber));
  for (let lane = 0; lane < 4; lane++) {
    const colours = [shades[lane], shades[lane], shades[lane + 1], shades[lane + 1]];
    addFlat(
      ground,
      [from[lane], to[lane], to[lane + 1], from[lane + 1]],
      stacked(Depth.road, index, samples.length),
      colours,
    );
  }
}

function addRoadStep(layers: StillLayers, site: Site, from: Sample, to: Sample, index: number): void {
  const { look, track } = site;
  const { ground } = track.file;
  addAsphalt(layers, site, index);
  const crossing = track.crossings.some((place) => distanceBetween(place, from) < 1.5 * from.halfWidthM + 2);
  if (look.centreLine && index % 5 < 2 && !crossing) {
    addFlat(layers.ground, strip(from, to, -0.15, 0.15), Depth.line, mix(look.centreLine, look.surfaces.road, 0.25));
  }
  // Mown or raked in stripes, which also show speed.
  const colour = mix(look.surfaces[ground], look.mottle, index % 8 < 4 ? 0 : 0.16);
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
function addEdgeStep(
  { ground }: StillLayers,
  { track, look }: Site,
  from: LoopStep,
  to: LoopStep,
  index: number,
): void {
  const surface = track.file.ground;
  const kerbed = Math.abs(from.curvature) > 1 / KERB_RADIUS_M;
  addFlat(ground, strip(from, to, 0.35, 0.65), Depth.line, mix(CREAM, look.surfaces.road, 0.15));
  if (kerbed) addFlat(ground, strip(from, to, 0.35, 0.35 - KERB_M), Depth.line, look.kerbs[index % 2]);
  else addFlat(ground, strip(from, to, 0.2, -0.3), Depth.kerb, mix(look.surfaces.road, WHITE, 0.2));
  const [worn, whole] = [look.verge, mix(look.surfaces[surface], look.mottle, 0.08)];
  addFlat(
    ground,
    strip(from, to, 0.3, -VERGE_M),
    stacked(Depth.verge, index % 64, 64),
    [worn, worn, whole, whole],
    GRAINS[surface],
  );
}

export function roadPatches(site: Site): Patch[] {
  const { samples, roadEdges } = site.track;
  const { shoreM } = site.look;
  const reachM = (sample: Sample): number => Math.max(sample.leftM, sample.rightM) + (shoreM ? shoreM + SURF_M : 0);
  return [
    ...roadEdges.flatMap((loop) =>
      patchesAlong(
        stepsRound(loop),
        () => VERGE_M,
        (layers, from, to, index) => addEdgeStep(layers, site, from, to, index),
      ),
    ),
    ...patchesAlong(samples, reachM, (layers, from, to, index) => {
      addRoadStep(layers, site, from, to, index);
      if (shoreM) addLandStep(layers, site, from, to, index);
    }),
  ];
}
