import { Status, type World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { raceDistanceM } from './progress.ts';
import { isMode } from './setup.ts';

export interface Standing {
  readonly seat: number;
  /** Counts from 1. */
  readonly place: number;
  /** A `Status`. One that is still `racing` when the race is over did not finish. */
  readonly status: number;
  readonly preset: number;
  readonly lapsDone: number;
  readonly distanceM: number;
  /** 0 unless it has finished. */
  readonly finishMs: number;
  /** 0 until it has completed a lap. */
  readonly bestLapMs: number;
}

type Unplaced = Omit<Standing, 'place'>;

/** Lower times first, and no time last. */
function compareTimes(a: number, b: number): number {
  return a === 0 || b === 0 ? b - a : a - b;
}

function compareInRace(a: Unplaced, b: Unplaced): number {
  const hasLeft = (standing: Unplaced): number => Number(standing.status === Status.left);
  return (
    compareTimes(a.finishMs, b.finishMs) ||
    (a.finishMs === 0 ? hasLeft(a) - hasLeft(b) || b.distanceM - a.distanceM : 0)
  );
}

function compareInTrial(a: Unplaced, b: Unplaced): number {
  return compareTimes(a.bestLapMs, b.bestLapMs) || compareInRace(a, b);
}

/**
 * Everyone who started, best first: finishers by time, then the rest by distance, then those who left. A time trial
 * goes by best lap. Once the race is over, these are its results.
 */
export function standings(world: World, track: Track): Standing[] {
  const unplaced = world.vehicles.flatMap((vehicle, seat): Unplaced[] => {
    const { status, preset, lapsDone, finishMs, bestLapMs } = vehicle;
    if (status === Status.absent) return [];
    const distanceM = finishMs > 0 ? lapsDone * track.lengthM : raceDistanceM(vehicle, track);
    return [{ seat, status, preset, lapsDone, distanceM, finishMs, bestLapMs }];
  });
  unplaced.sort(isMode(world, 'time-trial') ? compareInTrial : compareInRace);
  return unplaced.map((standing, index) => ({ place: index + 1, ...standing }));
}
