import type { RaceEvent } from '../race/events.ts';
import { standings } from '../race/standings.ts';
import type { Handling } from '../sim/handling.ts';
import { Status, type World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import type { Lap, ReplayHeader, Result } from './format.ts';
import type { NamedResult } from './records.ts';

const OUTCOME_OF: Record<number, Result['outcome']> = {
  [Status.finished]: 'finished',
  [Status.out]: 'out',
  [Status.left]: 'left',
};

export function resultsOf(world: World, track: Track, handling: Handling): Result[] {
  return standings(world, track).map(({ seat, place, status, preset, lapsDone, finishMs, bestLapMs }) => ({
    seat,
    place,
    vehicle: handling.presets[preset].id,
    outcome: finishMs > 0 ? 'finished' : (OUTCOME_OF[status] ?? 'unfinished'),
    lapsDone,
    finishMs,
    bestLapMs,
  }));
}

export function namedResults({ results, roster }: ReplayHeader): NamedResult[] {
  return results.map((result) => ({ ...result, ...roster[result.seat] }));
}

export function collectLaps(events: readonly RaceEvent[], laps: Lap[]): void {
  for (const event of events) {
    if (event.kind !== 'lap') continue;
    const { seat, lap, startMs, lapMs, touched } = event;
    laps.push({ seat, lap, startMs, lapMs, touched });
  }
}
