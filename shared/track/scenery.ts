import { boundsAround, type Point } from '../math/geometry.ts';
import { between, createRandom, pick } from '../math/random.ts';
import { magnitude } from '../math/scalar.ts';
import { scatterInBell, scatterInRectangle } from '../math/scatter.ts';
import { SpatialHash } from '../math/spatial-hash.ts';
import { TAU } from '../math/trig.ts';
import type { Theme } from './kinds.ts';
import { CHUNK_M } from './tiles.ts';
import type { Sample, Track } from './track.ts';
import { zoneTest } from './zones.ts';

/** The smallest and largest radius of each kind. */
const RADII_M = {
  tree: [2.5, 4.5],
  pine: [2, 3.5],
  palm: [2.5, 3.5],
  bush: [1, 2],
  flowers: [0.8, 1.6],
  cactus: [0.9, 1.6],
  rock: [1, 3.5],
  tent: [2.5, 3.5],
  container: [3, 4],
  building: [4.5, 7.5],
} as const;
export type SceneryKind = keyof typeof RADII_M;

/** A kind that is listed twice is twice as common. */
const KINDS: Record<Theme, readonly SceneryKind[]> = {
  meadow: ['tree', 'tree', 'tree', 'tree', 'bush', 'bush', 'flowers', 'flowers', 'flowers', 'flowers', 'tent'],
  forest: ['tree', 'tree', 'tree', 'tree', 'tree', 'pine', 'pine', 'pine', 'bush', 'rock'],
  desert: ['cactus', 'cactus', 'cactus', 'rock', 'rock', 'bush'],
  alpine: ['pine', 'pine', 'pine', 'pine', 'pine', 'rock'],
  harbour: ['container', 'container', 'palm', 'palm', 'palm', 'building', 'building', 'tent'],
  night: ['building', 'building', 'building', 'building', 'tree'],
};

/** Decoration beyond the walls. Nothing touches it. */
export interface SceneryItem extends Point {
  readonly kind: SceneryKind;
  readonly radiusM: number;
  readonly heading: number;
  /** In [0, 1), for choosing among shades and shapes. */
  readonly variant: number;
}

const CLUMPS_PER_CHUNK = 12;
const CLUMP_RADIUS_M = 12;
const ITEMS_PER_CLUMP = 4;
const WALL_CLEARANCE_M = 2.5;

/**
 * Gives the scenery of the square from (`chunkX`, `chunkY`) x `CHUNK_M`, made when asked for and the same every time.
 * An item overhangs its square by no more than a third of its radius.
 */
export function createScenery(track: Track): (chunkX: number, chunkY: number) => SceneryItem[] {
  const { theme, scenery, zones } = track.file;
  const reachOf = (sample: Sample): number => Math.max(sample.leftM, sample.rightM) + WALL_CLEARANCE_M;
  const samples = new SpatialHash<Sample>(CHUNK_M);
  for (const sample of track.samples) samples.add(sample, boundsAround(sample, reachOf(sample)));
  const zoneTests = zones.map((zone) => zoneTest(zone, 4));

  const isClear = ({ x, y, radiusM }: SceneryItem): boolean => {
    let clear = !zoneTests.some((contains) => contains(x, y));
    samples.forEachNear(boundsAround({ x, y }, radiusM), (sample) => {
      clear &&= magnitude(sample.x - x, sample.y - y) > reachOf(sample) + radiusM;
    });
    return clear;
  };

  return (chunkX, chunkY) => {
    const random = createRandom(scenery.seed, chunkX, chunkY);
    const items: SceneryItem[] = [];
    for (let clump = 0; clump < CLUMPS_PER_CHUNK; clump++) {
      if (random() >= scenery.density) continue;
      const centre = scatterInRectangle(random, CHUNK_M, CHUNK_M);
      const kind = pick(random, KINDS[theme]);
      for (let count = 0; count < ITEMS_PER_CLUMP; count++) {
        const spread = scatterInBell(random, CLUMP_RADIUS_M, 2);
        const radiusM = between(random, RADII_M[kind][0], RADII_M[kind][1]);
        const [dx, dy] = [centre.x + spread.x, centre.y + spread.y];
        const [x, y] = [(chunkX + 0.5) * CHUNK_M + dx, (chunkY + 0.5) * CHUNK_M + dy];
        const item = { kind, x, y, radiusM, heading: random() * TAU, variant: random() };
        const fits = Math.max(Math.abs(dx), Math.abs(dy)) + 0.7 * radiusM <= CHUNK_M / 2;
        const crowds = items.some((other) => magnitude(other.x - x, other.y - y) < 0.85 * (other.radiusM + radiusM));
        if (fits && !crowds && isClear(item)) items.push(item);
      }
    }
    return items;
  };
}
