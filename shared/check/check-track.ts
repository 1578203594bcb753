import { centreLineLengthM } from '../track/centre-line.ts';
import { compileTrack } from '../track/compile.ts';
import { parseTrack, type TrackFile } from '../track/format.ts';
import { TrackError } from '../track/kinds.ts';
import type { Track } from '../track/track.ts';
import { findMissableGates, findShortcuts, findUnfairRespawns } from './fairness.ts';
import { findCrampedGrid, findOverlaps, findTightCorners } from './layout.ts';
import type { Problem } from './problem.ts';
import { driveTestLaps, type TestLap } from './test-laps.ts';

const INSPECTIONS = [
  findOverlaps,
  findTightCorners,
  findCrampedGrid,
  findMissableGates,
  findShortcuts,
  findUnfairRespawns,
];
const MAX_PROBLEMS_OF_A_KIND = 20;

export interface Report {
  ok: boolean;
  lengthM: number;
  /** How many vehicles the grid holds. */
  seats: number;
  problems: Problem[];
  /** The bots' best lap in each class. They drive only a track that has no other problem. */
  laps: TestLap[];
  /** Absent where the track cannot be built at all. */
  track?: Track;
}

/** Finds all that would spoil a race on a track. */
export function checkTrack(file: TrackFile): Report {
  const lengthM = Math.round(centreLineLengthM(file.points));
  let track: Track;
  try {
    track = compileTrack(parseTrack(file));
  } catch (error) {
    if (!(error instanceof TrackError)) throw error;
    return { ok: false, lengthM, seats: 0, problems: [{ kind: 'invalid', message: error.message }], laps: [] };
  }
  const flaws = INSPECTIONS.flatMap((inspect) => inspect(track).slice(0, MAX_PROBLEMS_OF_A_KIND));
  const { laps, problems } = flaws.length > 0 ? { laps: [], problems: flaws } : driveTestLaps(track);
  return { ok: problems.length === 0, lengthM, seats: track.grid.length, problems, laps, track };
}
