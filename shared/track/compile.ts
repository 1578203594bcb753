import { boundsOf, type Point } from '../math/geometry.ts';
import { sampleCentreLine } from './centre-line.ts';
import { findCrossings } from './crossings.ts';
import type { TrackFile } from './format.ts';
import { placeGates } from './gates.ts';
import { trackHash } from './hash.ts';
import { offsetLoop } from './offset-loop.ts';
import { outlineOf } from './outline.ts';
import { paintTiles } from './paint.ts';
import { findRacingLine } from './racing-line.ts';
import { placeWalls, refuseScribbles } from './runoff.ts';
import { findRespawnSetbacks, layOutGrid } from './spots.ts';
import { type Sample, type Track, WALL_RADIUS_M } from './track.ts';

function roadEdgesOf(samples: readonly Omit<Sample, 'leftM' | 'rightM'>[]): Point[][] {
  return outlineOf(
    offsetLoop(samples, (sample) => -sample.halfWidthM),
    offsetLoop(samples, (sample) => sample.halfWidthM),
  );
}

function wallsOf(samples: readonly Sample[]): Point[][] {
  return outlineOf(
    offsetLoop(samples, (sample) => -sample.leftM),
    offsetLoop(samples, (sample) => sample.rightM),
  );
}

/**
 * Derives all that a race needs from a file that `parseTrack` has passed, with the same bits on every engine.
 * Throws a `TrackError` for a line that is too tangled to be a track.
 */
export function compileTrack(file: TrackFile): Track {
  const centre = sampleCentreLine(file.points, file.runoff);
  const { lengthM, spacingM } = centre;
  refuseScribbles(centre);
  const crossings = findCrossings(centre.samples);
  const samples = placeWalls(centre, crossings);
  const roadEdges = roadEdgesOf(samples);
  const walls = wallsOf(samples);

  const ground = { file, samples, spacingM, tiles: paintTiles(file, samples, roadEdges, walls) };
  const line = findRacingLine(ground);
  const respawnSetback = findRespawnSetbacks({ ...ground, line });
  return {
    ...ground,
    hash: trackHash(file),
    lengthM,
    bounds: boundsOf(walls.flat(), WALL_RADIUS_M),
    crossings,
    roadEdges,
    walls,
    gates: placeGates(ground),
    grid: layOutGrid({ ...ground, respawnSetback }),
    line,
    respawnSetback,
  };
}
