import type { Point } from '#shared/math/geometry.ts';
import { between, createRandom } from '#shared/math/random.ts';
import { clamp, lerp } from '#shared/math/scalar.ts';
import { scatterInRectangle } from '#shared/math/scatter.ts';
import { RAD_PER_DEG } from '#shared/math/trig.ts';
import type { Zone } from '#shared/track/format.ts';
import type { Surface } from '#shared/track/kinds.ts';
import type { Track } from '#shared/track/track.ts';
import { zoneTest } from '#shared/track/zones.ts';
import type { Shot } from '../../view/shot.ts';
import { INK, lightColour, mix, vertexColour, WHITE } from '../colour.ts';
import { addDecal } from '../glyphs.ts';
import type { MovingLayers, StillLayers } from '../layers.ts';
import { GLOWING, loft, NO_FACE, panel, type Vector } from '../models/shapes.ts';
import { offsetFrom, stamp } from '../models/stamp.ts';
import { addFlat, addStroke, addWater, Depth, GRAINS, type Patch, type Site, stacked } from './patch.ts';
import { shallows } from './road.ts';

export const RAMP_HEIGHT_M = 1;
const BOOST_LIGHT = 0x38f0ff;
const OUTLINE_STEP_M = 3;
/** Lifts motifs over their zone, and not over the next. */
const SUBLAYER = 0.00003;

/** On a whole track. */
const MAX_MOTIFS = 3000;

/** Lines strewn over a zone, so that its surface can be told without its colour or its grain. */
const MOTIFS: Partial<Record<Surface, { areaM2: number; turns?: boolean; path: readonly [number, number][] }>> = {
  ice: {
    areaM2: 70,
    turns: true,
    path: [
      [-5, -1],
      [-2, 0.3],
      [0, 0],
      [0.8, 2.6],
      [0, 0],
      [2.5, -1.6],
      [6, -1.2],
    ],
  },
  sand: {
    areaM2: 16,
    path: [
      [-1.8, 0],
      [-0.9, 0.3],
      [0.9, -0.3],
      [1.8, 0],
    ],
  },
  snow: {
    areaM2: 20,
    path: [
      [-1.2, 0],
      [-0.5, 0.5],
      [0.5, 0.5],
      [1.2, 0],
    ],
  },
  grass: {
    areaM2: 9,
    path: [
      [-0.4, 0.6],
      [0, 0],
      [0, 0.8],
      [0, 0],
      [0.4, 0.6],
    ],
  },
};

function placed(zone: Zone): Point & { heading: number } {
  return { x: zone.x, y: zone.y, heading: zone.headingDeg * RAD_PER_DEG };
}

function outline(zone: Zone, marginM: number): Point[] {
  const [across, along] = [zone.width / 2 + marginM, zone.length / 2 + marginM];
  if (zone.shape === 'rectangle') {
    const corners = [-1, 1, 1, -1].map((right, corner) =>
      offsetFrom(placed(zone), right * across, corner < 2 ? along : -along),
    );
    return corners.flatMap((from, side) => {
      const to = corners[(side + 1) % 4];
      const steps = Math.ceil((side % 2 ? zone.length : zone.width) / OUTLINE_STEP_M);
      return Array.from({ length: steps }, (_, step) => ({
        x: lerp(from.x, to.x, step / steps),
        y: lerp(from.y, to.y, step / steps),
      }));
    });
  }
  const sides = 16 + Math.ceil((1.6 * (zone.width + zone.length)) / OUTLINE_STEP_M);
  return Array.from({ length: sides }, (_, side) => {
    const angle = (2 * Math.PI * side) / sides;
    return offsetFrom(placed(zone), across * Math.sin(angle), along * Math.cos(angle));
  });
}

/** The quads between two outlines, each starting with its corners on the outer one. */
function rim(outer: readonly Point[], inner: readonly Point[]): Point[][] {
  return outer.map((point, side) => {
    const next = (side + 1) % outer.length;
    return [point, outer[next], inner[next], inner[side]];
  });
}

const fan = (zone: Zone, edge: readonly Point[]): Point[][] =>
  rim(
    edge,
    edge.map(() => zone),
  );

function addPond({ ground, water }: StillLayers, site: Site, zone: Zone, depth: number): void {
  const { look } = site;
  const others = site.track.file.zones
    .filter((other) => other !== zone && other.surface === 'water')
    .map((other) => zoneTest(other));
  const inland = ([point]: readonly Point[]): boolean =>
    site.clearanceM(point) < (look.shoreM ?? Infinity) && !others.some((holds) => holds(point.x, point.y));
  const colours = [shallows(look.surfaces.water), look.surfaces.water] as const;
  const [shore, deep] = [outline(zone, 0), outline(zone, -Math.min(3, zone.width / 3, zone.length / 3))];

  for (const quad of rim(outline(zone, 0.9), shore).filter(inland))
    addFlat(ground, quad, Depth.zone + 0.01, look.verge, GRAINS.sand);
  for (const quad of rim(shore, deep)) addWater(water, quad, depth, colours, inland(quad));
  for (const quad of fan(zone, deep)) addWater(water, quad, depth, colours, false);
}

function addMotifs({ ground }: StillLayers, { track }: Site, zone: Zone, depth: number, colour: number): void {
  const motif = MOTIFS[zone.surface];
  if (!motif) return;
  const random = createRandom(zone.x, zone.y);
  const inside = zoneTest(zone);
  for (
    let left = Math.min((zone.width * zone.length) / motif.areaM2, MAX_MOTIFS / track.file.zones.length);
    left > 0;
    left--
  ) {
    const { x, y } = scatterInRectangle(random, zone.width, zone.length);
    const place = { ...offsetFrom(placed(zone), x, y), heading: motif.turns ? 7 * random() : 0.4 };
    const scale = between(random, 0.5, 1.2);
    const points = motif.path.map(([right, ahead]) => offsetFrom(place, right * scale, ahead * scale));
    if (!points.every((point) => inside(point.x, point.y))) continue;
    for (let to = 1; to < points.length; to++) addStroke(ground, points[to - 1], points[to], 0.14, depth, colour);
  }
}

function addGround(layers: StillLayers, site: Site, zone: Zone, depth: number): void {
  const { look } = site;
  const { surface } = zone;
  const colour = look.surfaces[surface];
  const edge = { ice: WHITE, boost: BOOST_LIGHT }[surface as string] ?? mix(colour, INK, 0.14);
  const inner = outline(zone, -0.35);
  for (const quad of rim(outline(zone, 0), inner)) addFlat(layers.ground, quad, depth, edge, GRAINS[surface]);
  const middle = surface === 'ice' ? mix(colour, look.surfaces.water, 0.25) : colour;
  for (const quad of fan(zone, inner))
    addFlat(layers.ground, quad, depth, [colour, colour, middle, middle], GRAINS[surface]);
  addMotifs(layers, site, zone, depth - SUBLAYER, surface === 'ice' ? mix(colour, WHITE, 0.6) : edge);
}

/** Of the ramp under a point. */
export function deckHeightM({ file }: Track, { x, y }: Point): number {
  const ramp = file.zones.findLast((zone) => zone.surface === 'ramp' && zoneTest(zone, 1)(x, y));
  if (!ramp) return 0;
  const { heading } = placed(ramp);
  const aheadM = (x - ramp.x) * Math.sin(heading) - (y - ramp.y) * Math.cos(heading);
  return RAMP_HEIGHT_M * clamp(0.6 + aheadM / ramp.length, 0, 1);
}

function addRamp({ solids }: StillLayers, { look }: Site, zone: Zone): void {
  const { width, length } = zone;
  const onDeck = (x: number, share: number, liftM = 0): Vector => [
    x,
    (share - 0.5) * length,
    share * RAMP_HEIGHT_M + liftM,
  ];
  const cut = (x: number): Vector[] => [onDeck(x, 0), onDeck(x, 1), [x, length / 2, 0]];
  const shine = look.dark ? GLOWING : 0;
  const skin = [look.surfaces.ramp | shine, 0x8a5632, NO_FACE];
  const model = loft([cut(-width / 2), cut(width / 2)], (_ring, side) => skin[side], [0x8a5632, 0x8a5632]);
  const arrows = Math.max(1, Math.round(width / 6));
  for (let arrow = 0; arrow < arrows; arrow++) {
    const x = ((arrow + 0.5) / arrows - 0.5) * width;
    for (const [side, base] of [
      [-1, 0.08],
      [1, 0.08],
      [-1, 0.5],
      [1, 0.5],
    ]) {
      const tip = x + (0.4 * side * width) / arrows;
      model.push(
        ...panel(
          [
            onDeck(tip, base, 0.03),
            onDeck(x, base + 0.24, 0.03),
            onDeck(x, base + 0.42, 0.03),
            onDeck(tip, base + 0.18, 0.03),
          ],
          INK,
        ),
      );
    }
  }
  stamp(solids, model, placed(zone), look.light);
}

/** Arrows with a light that runs along them. */
function animateBoost(zone: Zone, { scene, reducedMotion }: Shot, { decals }: MovingLayers): void {
  const place = placed(zone);
  const fit = zone.shape === 'ellipse' ? 0.65 : 0.85;
  const arrows = Math.max(1, Math.round(zone.length / 2.6));
  const gapM = (fit * zone.length) / arrows;
  addDecal(decals, 'glow', zone, place.heading, zone.width + 7, zone.length + 7, lightColour(BOOST_LIGHT, 0.22));
  for (let arrow = 0; arrow < arrows; arrow++) {
    const lit = reducedMotion ? 0.6 : 0.5 + 0.5 * Math.sin(1.6 * arrow - scene.timeMs / 110);
    const at = offsetFrom(place, 0, (arrow + 0.5 - arrows / 2) * gapM);
    addDecal(
      decals,
      'chevron',
      at,
      place.heading,
      0.9 * fit * zone.width,
      gapM,
      vertexColour(mix(0x18b8f0, WHITE, lit)),
    );
  }
}

export function zonePatches(site: Site): Patch[] {
  return site.track.file.zones.map((zone, index, zones): Patch => {
    const depth = stacked(Depth.zone, index, zones.length);
    return {
      x: zone.x,
      y: zone.y,
      radiusM: Math.hypot(zone.width, zone.length) / 2 + 4,
      build: (layers) => {
        if (zone.surface === 'water') addPond(layers, site, zone, depth);
        else if (zone.surface === 'ramp') addRamp(layers, site, zone);
        else addGround(layers, site, zone, depth);
      },
      animate: zone.surface === 'boost' ? (shot, layers) => animateBoost(zone, shot, layers) : undefined,
    };
  });
}
