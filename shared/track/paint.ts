import { type Bounds, boundsAround, boundsOfSegment, distanceToSegment, type Point } from '../math/geometry.ts';
import { segmentsOfLoop } from './crossings.ts';
import type { TrackFile } from './format.ts';
import { SURFACES } from './kinds.ts';
import {
  BARRIER_REACH_M,
  CELL_M,
  CELLS_PER_CHUNK,
  CHUNK_M,
  type Chunk,
  cellIndex,
  chunkKey,
  NO_BARRIERS,
  type TileGrid,
  tileIndex,
} from './tiles.ts';
import { type Barrier, type Sample, WALL_RADIUS_M } from './track.ts';
import { zoneBounds, zoneTest } from './zones.ts';

type Loops = readonly (readonly Point[])[];

const ROAD = SURFACES.indexOf('road');
const CELL_RADIUS_M = CELL_M * Math.SQRT1_2;

/** Visits the first tile of each square of `size` tiles that `bounds` touches. */
function forEachSquare(bounds: Bounds, size: number, visit: (tileX: number, tileY: number) => void): void {
  for (let tileY = Math.floor(bounds.minY / size) * size; tileY <= bounds.maxY; tileY += size) {
    for (let tileX = Math.floor(bounds.minX / size) * size; tileX <= bounds.maxX; tileX += size) visit(tileX, tileY);
  }
}

function blankChunks(file: TrackFile, samples: readonly Sample[]): TileGrid {
  const tiles = new Map<number, Chunk>();
  for (const sample of samples) {
    forEachSquare(boundsAround(sample, Math.max(sample.leftM, sample.rightM) + CELL_M), CHUNK_M, (tileX, tileY) => {
      const key = chunkKey(tileX, tileY);
      if (tiles.has(key)) return;
      const surfaces = new Uint8Array(CHUNK_M * CHUNK_M).fill(SURFACES.indexOf(file.ground));
      tiles.set(key, { surfaces, barriers: Array.from({ length: CELLS_PER_CHUNK }, () => NO_BARRIERS) });
    });
  }
  return tiles;
}

/** Fills the tiles whose centres are inside the road's edges, row by row, so that what is drawn is what is driven. */
function paintRoad(tiles: TileGrid, roadEdges: Loops): void {
  const edgesByRow = new Map<number, number[]>();
  for (const { ax, ay, bx, by } of roadEdges.flatMap(segmentsOfLoop)) {
    for (let row = Math.round(Math.min(ay, by)); row < Math.round(Math.max(ay, by)); row++) {
      const edges = edgesByRow.get(row) ?? [];
      edges.push(Math.round(ax + ((row + 0.5 - ay) * (bx - ax)) / (by - ay)));
      edgesByRow.set(row, edges);
    }
  }
  for (const [tileY, edges] of edgesByRow) {
    edges.sort((a, b) => a - b);
    for (let pair = 0; pair < edges.length; pair += 2) {
      for (let tileX = edges[pair]; tileX < edges[pair + 1]; ) {
        const run = Math.min(edges[pair + 1] - tileX, CHUNK_M - (tileX & (CHUNK_M - 1)));
        const first = tileIndex(tileX, tileY);
        tiles.get(chunkKey(tileX, tileY))?.surfaces.fill(ROAD, first, first + run);
        tileX += run;
      }
    }
  }
}

function paintZones(tiles: TileGrid, file: TrackFile): void {
  for (const zone of file.zones) {
    const contains = zoneTest(zone);
    const surface = SURFACES.indexOf(zone.surface);
    forEachSquare(zoneBounds(zone), CHUNK_M, (left, top) => {
      const surfaces = tiles.get(chunkKey(left, top))?.surfaces;
      for (let tile = 0; surfaces && tile < surfaces.length; tile++) {
        if (contains(left + (tile % CHUNK_M) + 0.5, top + Math.floor(tile / CHUNK_M) + 0.5)) surfaces[tile] = surface;
      }
    });
  }
}

function listBarrier(tiles: TileGrid, barrier: Barrier): void {
  const reachM = barrier.radiusM + BARRIER_REACH_M;
  forEachSquare(boundsOfSegment(barrier, reachM), CELL_M, (tileX, tileY) => {
    if (distanceToSegment(barrier, tileX + CELL_M / 2, tileY + CELL_M / 2) > reachM + CELL_RADIUS_M) return;
    const cells = tiles.get(chunkKey(tileX, tileY))?.barriers;
    const cell = cellIndex(tileX, tileY);
    if (cells) cells[cell] = cells[cell].concat(barrier);
  });
}

export function paintTiles(file: TrackFile, samples: readonly Sample[], roadEdges: Loops, walls: Loops): TileGrid {
  const tiles = blankChunks(file, samples);
  paintRoad(tiles, roadEdges);
  paintZones(tiles, file);
  for (const { ax, ay, bx, by } of walls.flatMap(segmentsOfLoop))
    listBarrier(tiles, { ax, ay, bx, by, radiusM: WALL_RADIUS_M });
  for (const { x, y, radius } of file.props) listBarrier(tiles, { ax: x, ay: y, bx: x, by: y, radiusM: radius });
  return tiles;
}
