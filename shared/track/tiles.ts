import { distanceToSegment } from '../math/geometry.ts';
import { SURFACES, type Surface } from './kinds.ts';
import type { Barrier, Track } from './track.ts';

/** A tile is a square metre, and a chunk is this many tiles a side. */
export const CHUNK_M = 32;
const CHUNK_SHIFT = 5;
/** Tiles share their list of nearby barriers in square cells of this many a side. */
export const CELL_M = 4;
const CELL_SHIFT = 2;
export const CELLS_PER_CHUNK = (CHUNK_M / CELL_M) * (CHUNK_M / CELL_M);
/** A cell lists every barrier whose surface is this near to it: more than half of any vehicle's length. */
export const BARRIER_REACH_M = 3.5;

export interface Chunk {
  /** By tile, an index into `SURFACES`. */
  readonly surfaces: Uint8Array;
  /** By cell. */
  readonly barriers: (readonly Barrier[])[];
}

/** Holds only the chunks that can be driven on, so neither its size nor a look-up depends on the track's extent. */
export type TileGrid = ReadonlyMap<number, Chunk>;

export const NO_BARRIERS: readonly Barrier[] = [];

// These three take a tile's whole coordinates.

export function chunkKey(tileX: number, tileY: number): number {
  return ((tileY >> CHUNK_SHIFT) << 14) + (tileX >> CHUNK_SHIFT);
}

export function tileIndex(tileX: number, tileY: number): number {
  return (tileY & (CHUNK_M - 1)) * CHUNK_M + (tileX & (CHUNK_M - 1));
}

export function cellIndex(tileX: number, tileY: number): number {
  return ((tileY & (CHUNK_M - 1)) >> CELL_SHIFT) * (CHUNK_M / CELL_M) + ((tileX & (CHUNK_M - 1)) >> CELL_SHIFT);
}

export function surfaceAt(track: Pick<Track, 'tiles' | 'file'>, x: number, y: number): Surface {
  const tileX = Math.floor(x) | 0;
  const tileY = Math.floor(y) | 0;
  const chunk = track.tiles.get(chunkKey(tileX, tileY));
  return chunk ? SURFACES[chunk.surfaces[tileIndex(tileX, tileY)]] : track.file.ground;
}

/** At least every wall and prop within `BARRIER_REACH_M` of the point. */
export function barriersNear(track: Pick<Track, 'tiles'>, x: number, y: number): readonly Barrier[] {
  const tileX = Math.floor(x) | 0;
  const tileY = Math.floor(y) | 0;
  return track.tiles.get(chunkKey(tileX, tileY))?.barriers[cellIndex(tileX, tileY)] ?? NO_BARRIERS;
}

/** The distance from a point to the nearest wall or prop, up to `BARRIER_REACH_M`; negative inside one. */
export function clearanceAt(track: Pick<Track, 'tiles'>, x: number, y: number): number {
  let clearanceM = BARRIER_REACH_M;
  for (const barrier of barriersNear(track, x, y)) {
    clearanceM = Math.min(clearanceM, distanceToSegment(barrier, x, y) - barrier.radiusM);
  }
  return clearanceM;
}
