import type { Point } from '#shared/math/geometry.ts';
import { clamp } from '#shared/math/scalar.ts';
import type { Prop } from '#shared/track/format.ts';
import type { SceneryItem } from '#shared/track/scenery.ts';
import { CHUNK_M } from '#shared/track/tiles.ts';
import { lightColour, mix } from '../colour.ts';
import { addDecal } from '../glyphs.ts';
import type { StillLayers } from '../layers.ts';
import { sceneryModel } from '../models/scenery.ts';
import { stamp } from '../models/stamp.ts';
import { hashed, smoothNoise } from '../noise.ts';
import { addFlat, addWater, Depth, GRAINS, type Patch, type Site } from './patch.ts';

const FACETS = 5;
const FACET_M = CHUNK_M / FACETS;
/** A tall thing, or its shadow, shows from this many of its radii away. */
const ITEM_REACH = 2.4;
export const CHUNK_RADIUS_M = CHUNK_M * Math.SQRT1_2 + 14;
/** Of the scenery that would stand in the sea, this share becomes boats. */
const BOAT_SHARE = 0.1;
const MAX_PROP_HEIGHT_SCALE_M = 2.5;

function facetCorner(column: number, row: number): Point {
  const jitter = (seed: number): number => 0.6 * (hashed(column, row, seed) - 0.5);
  return { x: (column + jitter(1)) * FACET_M, y: (row + jitter(2)) * FACET_M };
}

/** Uneven triangles, each of one shade. */
function addFacets({ ground }: StillLayers, { track, look }: Site, chunkX: number, chunkY: number): void {
  const surface = track.file.ground;
  for (let index = 0; index < FACETS * FACETS; index++) {
    const [column, row] = [chunkX * FACETS + (index % FACETS), chunkY * FACETS + Math.floor(index / FACETS)];
    const [from, to] = [facetCorner(column, row), facetCorner(column + 1, row + 1)];
    for (const half of [0, 1]) {
      const corner = facetCorner(column + half, row + 1 - half);
      const share = 0.12 + 0.62 * smoothNoise(corner.x / 30, corner.y / 30) + 0.14 * hashed(column, row, 3 + half);
      addFlat(ground, [from, corner, to], Depth.base, mix(look.surfaces[surface], look.mottle, share), GRAINS[surface]);
    }
  }
}

function addSea({ water }: StillLayers, { look }: Site, chunkX: number, chunkY: number): void {
  const corners = [0, 1, 1, 0].map((right, corner) => ({
    x: (chunkX + right) * CHUNK_M,
    y: (chunkY + (corner >> 1)) * CHUNK_M,
  }));
  addWater(water, corners, Depth.base, [look.surfaces.water, look.surfaces.water], false);
}

function addItem({ solids, lights }: StillLayers, site: Site, item: SceneryItem): void {
  const { look } = site;
  const { x, y, kind, radiusM, variant } = item;
  const clearanceM = site.clearanceM(item);
  const pastShoreM = clearanceM - (look.shoreM ?? Infinity);
  if (pastShoreM > 5 && variant < BOAT_SHARE) {
    const boat = sceneryModel('boat', variant / BOAT_SHARE, look);
    stamp(solids, boat, { x, y, heading: item.heading, scale: Math.min(radiusM, 4) }, look.light);
  }
  if (pastShoreM > -0.7 * radiusM) return;
  if (kind === 'building' && look.dark)
    addDecal(
      lights,
      'glow',
      item,
      0,
      3.4 * radiusM,
      3.4 * radiusM,
      lightColour(look.festive[Math.floor(variant * look.festive.length)], 0.3),
    );
  // Buildings keep to a street plan, and stay low where they would hide the track.
  const heading =
    kind === 'building' || kind === 'container' ? (Math.round(item.heading) * Math.PI) / 2 + 0.35 : item.heading;
  const rise = kind === 'building' ? clamp(clearanceM / radiusM - 0.6, 0.6, 1) : 1;
  stamp(solids, sceneryModel(kind, variant, look), { x, y, heading, scale: radiusM, rise }, look.light);
}

/** A square of the ground, or of the sea. */
export function groundPatch(site: Site, chunkX: number, chunkY: number): Patch {
  return {
    x: (chunkX + 0.5) * CHUNK_M,
    y: (chunkY + 0.5) * CHUNK_M,
    radiusM: CHUNK_M * Math.SQRT1_2 + FACET_M / 2,
    build: (layers) => (site.look.shoreM ? addSea : addFacets)(layers, site, chunkX, chunkY),
  };
}

export function sceneryPatch(site: Site, item: SceneryItem): Patch {
  return {
    x: item.x,
    y: item.y,
    radiusM: ITEM_REACH * item.radiusM + 2,
    build: (layers) => addItem(layers, site, item),
  };
}

export function propPatch({ look }: Site, { kind, x, y, radius }: Prop): Patch {
  const variant = hashed(Math.round(x), Math.round(y));
  const rise = Math.min(1, MAX_PROP_HEIGHT_SCALE_M / radius);
  // A tree is solid to the edge of its crown, which is narrower than its model's radius.
  const place = { x, y, heading: 7 * variant, scale: kind === 'tree' ? 1.15 * radius : radius, rise };
  return {
    x,
    y,
    radiusM: radius + 5,
    build: ({ solids }) => stamp(solids, sceneryModel(kind, variant, look), place, look.light),
  };
}
