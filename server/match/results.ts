import { ResultState, type RoomState, SeriesRowState } from '#shared/protocol/state.ts';
import { standings } from '#shared/race/standings.ts';
import type { Race } from './race.ts';

const POINTS_BY_PLACE = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1];

/** Publishes a race's results, and adds its finishers' points to the series. */
export function publishResults(race: Race, state: RoomState): void {
  standings(race.world, race.track).forEach(({ seat, finishMs, bestLapMs, lapsDone }, index) => {
    const points = finishMs > 0 ? (POINTS_BY_PLACE[index] ?? 0) : 0;
    state.results.push(new ResultState({ seat, finishMs, bestLapMs, lapsDone, points }));
    const { name, colour, member } = race.starters[seat];
    const key = member?.id ?? name;
    const row = state.series.get(key) ?? new SeriesRowState({ name, colour, points: 0 });
    state.series.set(key, row.assign({ name, colour, points: row.points + points }));
  });
  state.seriesRaces++;
}

export function resetSeries(state: RoomState): void {
  state.seriesRaces = 0;
  state.series.clear();
}
