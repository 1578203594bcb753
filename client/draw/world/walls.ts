import type { Point } from '#shared/math/geometry.ts';
import { createRandom, pick } from '#shared/math/random.ts';
import { scatterInBell } from '#shared/math/scatter.ts';
import { headingOf } from '#shared/math/trig.ts';
import { beside } from '#shared/track/centre-line.ts';
import { WALL_RADIUS_M } from '#shared/track/track.ts';
import { lightColour } from '../colour.ts';
import { addDecal } from '../glyphs.ts';
import type { StillLayers } from '../layers.ts';
import { GLOWING, loft, NO_FACE, type Vector } from '../models/shapes.ts';
import { stamp } from '../models/stamp.ts';
import { FLAG, HOARDING, POST, SHIRTS, SPECTATOR, STREET_LAMP } from '../models/trackside.ts';
import { type LoopStep, type Patch, patchesAlong, type Site, stepsRound } from './patch.ts';

/** Lamplight reaches furthest from the wall. */
const REACH_M = { day: 9, dark: 18 };
/** What stands behind a wall repeats after this many steps. */
const PATTERN_STEPS = 56;

function addWall({ solids, lights }: StillLayers, { look }: Site, from: LoopStep, to: LoopStep, index: number): void {
  const { sides, tops, heightM, post } = look.wall;
  const top = tops[index % tops.length];
  const cut = (step: LoopStep): Vector[] =>
    [-1, -0.55, 0.55, 1].map((share): Vector => {
      const { x, y } = beside(step, share * WALL_RADIUS_M);
      return [x - from.x, from.y - y, Math.abs(share) < 1 ? heightM : 0];
    });
  const skin = [sides[index % sides.length], top, sides[index % sides.length], NO_FACE];
  const wall = loft([cut(from), cut(to)], (_ring, side) => skin[side], [NO_FACE, NO_FACE]);
  stamp(solids, wall, { x: from.x, y: from.y, heading: 0 }, look.light);
  const heading = headingOf(from.dirX, from.dirY);
  if (post && index % 2 === 0) stamp(solids, POST, { x: from.x, y: from.y, heading, paint: post }, look.light);
  if (top & GLOWING && index % 2 === 1) addDecal(lights, 'glow', from, heading, 6, 10, lightColour(top, 0.24));
}

function addCrowd({ solids }: StillLayers, site: Site, centre: Point, heading: number): void {
  const random = createRandom(centre.x, centre.y);
  for (let count = 0; count < 3; count++) {
    const spread = scatterInBell(random, 1.8, 2);
    const place = { x: centre.x + spread.x, y: centre.y + spread.y, heading, paint: pick(random, SHIRTS) };
    if (site.clearanceM(place) > 0.8 && !site.isWet(place)) stamp(solids, SPECTATOR, place, site.look.light);
  }
}

/** Flags, hoardings, lamps and spectators. The track is to the wall's right. */
function addFurniture(layers: StillLayers, site: Site, step: LoopStep, index: number): void {
  const { look } = site;
  const slot = index % PATTERN_STEPS;
  const facing = headingOf(-step.dirY, step.dirX);
  const paint = look.festive[(index + Math.floor(index / PATTERN_STEPS)) % look.festive.length];
  const behind = { ...beside(step, -1.3), heading: facing, paint };
  if (site.clearanceM(beside(step, -2.5)) < 1.5 || site.isWet(behind)) return;
  if (look.dark && slot % 14 === 0) {
    stamp(layers.solids, STREET_LAMP, behind, look.light);
    addDecal(layers.lights, 'glow', beside(step, 6), 0, 22, 22, lightColour(0xffc890, 0.36));
  } else if (slot < 20 && slot % 5 === 1) {
    stamp(layers.solids, FLAG, { ...behind, heading: 0.3 }, look.light);
  } else if (slot >= 32 && slot < 44 && slot % 4 === 0 && Math.abs(step.curvature) < 1 / 40) {
    stamp(layers.solids, HOARDING, behind, look.light);
  }
  if (slot > 3 && slot < 14) addCrowd(layers, site, beside(step, -3), facing);
}

export function wallPatches(site: Site): Patch[] {
  const reachM = site.look.dark ? REACH_M.dark : REACH_M.day;
  return site.track.walls.flatMap((loop) =>
    patchesAlong(
      stepsRound(loop),
      () => reachM,
      (layers, from, to, index) => {
        addWall(layers, site, from, to, index);
        addFurniture(layers, site, from, index);
      },
    ),
  );
}
