import { createRandom, pick } from '#shared/math/random.ts';
import { modulo } from '#shared/math/scalar.ts';
import { headingOf } from '#shared/math/trig.ts';
import { raceClockMs } from '#shared/sim/readouts.ts';
import { beside } from '#shared/track/centre-line.ts';
import type { GridSlot, Sample } from '#shared/track/track.ts';
import type { Shot } from '../../view/shot.ts';
import { CREAM, INK, lightColour, mix, RED } from '../colour.ts';
import { addBillboard } from '../glyphs.ts';
import type { MovingLayers, StillLayers } from '../layers.ts';
import { logo } from '../models/lettering.ts';
import { box, GLOWING, lathe, type Model, moved, PAINT } from '../models/shapes.ts';
import { offsetFrom, stamp } from '../models/stamp.ts';
import { banner, GRANDSTAND, SHIRTS, SPECTATOR, STAND } from '../models/trackside.ts';
import { addFlat, addStroke, Depth, type Patch, type Site } from './patch.ts';

const GANTRY_HEIGHT_M = 6.5;
const LAMPS = 3;
const LAMP_GAP_M = 2.4;
const GREEN = 0x3cf07a;
const GREEN_MS = 4000;
const MARKED_SLOTS = 32;
const LAMP: Model = lathe(
  [
    [0.6, 0],
    [0.8, 0.4],
    [0.7, 0.85],
    [0.35, 1.15],
  ],
  8,
  GLOWING | PAINT,
);
/** The lamps turn into arrows at the start, so that red and green differ in shape as well. */
const ARROW: Model = moved(
  lathe(
    [
      [1.05, 0],
      [1.05, 0.5],
    ],
    3,
    GLOWING | PAINT,
  ),
  [0, 0, 0],
  ([x, y, z]) => [y, -x, z],
);

const placeOf = (sample: Sample): { x: number; y: number; heading: number } => ({
  x: sample.x,
  y: sample.y,
  heading: headingOf(sample.dirX, sample.dirY),
});

function addChequer({ ground }: StillLayers, line: Sample): void {
  const columns = 2 * Math.round(line.halfWidthM);
  const sideM = (2 * line.halfWidthM) / columns;
  for (let square = 0; square < 3 * columns; square++) {
    const [column, row] = [square % columns, Math.floor(square / columns)];
    const corners = [0, 1, 1, 0].map((right, corner) =>
      offsetFrom(placeOf(line), (column + right) * sideM - line.halfWidthM, (row + (corner >> 1) - 1.5) * sideM),
    );
    addFlat(ground, corners, Depth.marking, (column + row) % 2 ? INK : CREAM);
  }
}

function addRoadLogo({ ground }: StillLayers, { track, look }: Site): void {
  const sample = track.samples[7];
  for (const { corners } of logo(Math.min(1.5 * sample.halfWidthM, 20), 0)) {
    const points = [0, 3, 6, 9].map((at) => offsetFrom(placeOf(sample), corners[at], 1.4 * corners[at + 1]));
    addFlat(ground, points, Depth.line - 0.01, mix(CREAM, look.surfaces.road, 0.35));
  }
}

function addGantry({ solids }: StillLayers, { look }: Site, line: Sample): void {
  const [left, right] = [-line.leftM - 0.9, line.rightM + 0.9];
  const shine = look.dark ? GLOWING : 0;
  const bays = 2 * Math.round((right - left) / 3.2);
  const bayM = (right - left) / bays;
  const beam = Array.from({ length: bays }, (_, bay) =>
    box([left + (bay + 0.5) * bayM, 0, GANTRY_HEIGHT_M - 0.7], [bayM, 0.8, 0.7], bay % 2 ? INK : CREAM | shine),
  );
  const signs = [-1, 1].flatMap((side) =>
    moved(banner(6.4, 1.6, CREAM | shine, GLOWING | INK), [side * 7.4, 0, GANTRY_HEIGHT_M]),
  );
  const model = [
    ...[left, right].flatMap((x) => [
      ...box([x, 0, 0], [1.6, 1.8, 1.2], CREAM),
      ...box([x, 0, 1.2], [1.1, 1.3, GANTRY_HEIGHT_M - 0.8], PAINT, CREAM),
    ]),
    ...beam.flat(),
    ...box([0, 0, GANTRY_HEIGHT_M - 0.5], [LAMPS * LAMP_GAP_M + 0.6, 2.8, 0.7], INK),
    ...(Math.min(-left, right) > 11 ? signs : []),
  ];
  stamp(solids, model, { ...placeOf(line), paint: look.festive[0] }, look.light);
}

function animateLamps({ look }: Site, line: Sample, shot: Shot, { solids, sprites }: MovingLayers): void {
  const clockMs = raceClockMs(shot.scene.frame.current, shot.tick);
  const go = clockMs >= 0 && clockMs < GREEN_MS;
  for (let lamp = 0; lamp < LAMPS; lamp++) {
    const lit = go || (clockMs < 0 && clockMs >= (lamp - LAMPS) * 1000);
    const paint = go ? GREEN : lit ? RED : 0x3c3450;
    const at = { ...offsetFrom(placeOf(line), (lamp - 1) * LAMP_GAP_M, 0), z: GANTRY_HEIGHT_M + 0.2 };
    stamp(solids, go ? ARROW : LAMP, { ...placeOf(line), ...at, paint, rise: lit ? 1 : 0.3 }, look.light);
    if (lit) addBillboard(sprites, 'glow', { ...at, z: at.z + 1.4 }, shot.camera.axes, 3.6, lightColour(paint, 0.5));
  }
}

function slotPatch({ look }: Site, slot: GridSlot): Patch {
  const colour = mix(CREAM, look.surfaces.road, 0.3);
  const corners = [
    [-1.6, 1.6],
    [-1.6, 2.8],
    [1.6, 2.8],
    [1.6, 1.6],
  ].map(([right, ahead]) => offsetFrom(slot, right, ahead));
  const build = ({ ground }: StillLayers): void => {
    for (let side = 0; side < 3; side++)
      addStroke(ground, corners[side], corners[side + 1], 0.24, Depth.line - 0.02, colour);
  };
  return { x: slot.x, y: slot.y, radiusM: 4, build };
}

export function startPatches(site: Site): Patch[] {
  const [line] = site.track.samples;
  const gantry: Patch = {
    x: line.x,
    y: line.y,
    radiusM: Math.max(line.leftM, line.rightM) + 14,
    build: (layers) => {
      addChequer(layers, line);
      addRoadLogo(layers, site);
      addGantry(layers, site, line);
    },
    animate: (shot, layers) => animateLamps(site, line, shot, layers),
  };
  return [gantry, ...site.track.grid.slice(0, MARKED_SLOTS).map((slot) => slotPatch(site, slot))];
}

function addStand({ solids }: StillLayers, { look }: Site, front: ReturnType<typeof placeOf>): void {
  const random = createRandom(front.x, front.y);
  stamp(solids, GRANDSTAND, { ...front, paint: pick(random, look.festive) }, look.light);
  for (let row = 0; row < STAND.rows - 1; row++) {
    for (let rightM = 0.8 - STAND.lengthM / 2; rightM < STAND.lengthM / 2; rightM += 1.1) {
      const seat = { ...offsetFrom(front, rightM, -(row + 0.5) * STAND.rowM), z: (row + 1) * STAND.stepM };
      if (random() < 0.8)
        stamp(solids, SPECTATOR, { ...seat, heading: random(), paint: pick(random, SHIRTS) }, look.light);
    }
  }
}

/** Grandstands on both sides of the start, wherever there is room for them. */
export function standPatches(site: Site): Patch[] {
  const { samples } = site.track;
  return [-24, -15, -6, 6].flatMap((index) =>
    [-1, 1].flatMap((side): Patch[] => {
      const sample = samples[modulo(index, samples.length)];
      const wallM = side < 0 ? sample.leftM : sample.rightM;
      const front = { ...beside(sample, side * (wallM + 3)), heading: placeOf(sample).heading - (side * Math.PI) / 2 };
      const corners = [-1, 0, 1].flatMap((end) =>
        [0, -7].map((backM) => offsetFrom(front, (end * STAND.lengthM) / 2, backM)),
      );
      if (corners.some((corner) => site.clearanceM(corner) < 1 || site.isWet(corner))) return [];
      return [{ ...offsetFrom(front, 0, -3), radiusM: 13, build: (layers) => addStand(layers, site, front) }];
    }),
  );
}
