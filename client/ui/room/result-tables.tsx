import type { VNode } from 'preact';
import type { SaveStatus } from '#shared/protocol/state.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import type { SeriesRow } from '../../net/room-snapshot.ts';
import type { Session } from '../../net/session.ts';
import { formatGap, formatTime } from '../format.ts';
import { Icon } from '../parts/icon.tsx';
import { DriverName } from '../parts/layout.tsx';
import { paths } from '../routes.ts';
import type { InRoom } from './room-screen.tsx';

/** The last race's keyframe stays in the state, even for someone who joins after it. */
export function presetAt({ connection }: Session, seat: number): number {
  return connection.client.confirmed.world?.vehicles[seat]?.preset ?? 0;
}

export function ResultTable({ session }: InRoom): VNode {
  const { results, entrants, settings } = session.room.value;
  const fastestMs = Math.min(...results.map(({ bestLapMs }) => bestLapMs || Infinity));
  const timeOf = (finishMs: number, index: number): string => {
    if (!finishMs) return 'DNF';
    // A time trial is ranked by best lap, so its times are no gaps.
    return index === 0 || settings.mode === 'time-trial'
      ? formatTime(finishMs)
      : formatGap(finishMs - results[0].finishMs);
  };
  return (
    <table class="result-table" aria-label="Results">
      <thead>
        <tr>
          <th class="rank">#</th>
          <th>Driver</th>
          <th class="optional">Vehicle</th>
          <th class="number">Time</th>
          <th class="number">Best lap</th>
          {settings.series > 1 && <th class="number points optional">Points</th>}
        </tr>
      </thead>
      <tbody>
        {results.map(({ seat, finishMs, bestLapMs, points }, index) => (
          <tr key={seat} aria-current={seat === session.me?.seat}>
            <td class="display">{index + 1}</td>
            <td>
              <DriverName {...entrants[seat]} />
            </td>
            <td class="optional muted">{HANDLING.presets[presetAt(session, seat)].name}</td>
            <td class="number">{timeOf(finishMs, index)}</td>
            <td class={`number ${bestLapMs === fastestMs ? 'fastest' : ''}`}>
              {bestLapMs ? formatTime(bestLapMs) : '–'}
            </td>
            {settings.series > 1 && <td class="number optional">+{points}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Equal points share a place. */
export function seriesPlace(series: readonly SeriesRow[], { points }: SeriesRow): number {
  return series.findIndex((row) => row.points === points) + 1;
}

export function SeriesTable({ session }: InRoom): VNode {
  const { series, seriesRaces, settings } = session.room.value;
  const title =
    seriesRaces >= settings.series ? 'Final standings' : `Series after ${seriesRaces} of ${settings.series}`;
  return (
    <table class="result-table" aria-label="Series">
      <thead>
        <tr>
          <th class="rank">#</th>
          <th>{title}</th>
          <th class="number">Points</th>
        </tr>
      </thead>
      <tbody>
        {series.map((row) => (
          <tr key={row.id} aria-current={row.id === session.connection.playerId}>
            <td class="display">{seriesPlace(series, row)}</td>
            <td>
              <DriverName name={row.name} colour={row.colour} />
            </td>
            <td class="number">{row.points}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const UNSAVED: Partial<Record<SaveStatus, string>> = {
  saving: 'Saving the race…',
  retrying: 'Not saved yet. The server keeps trying.',
  lost: 'The server could not save this race.',
};

export function ReplayLink({ session }: InRoom): VNode {
  const { saveStatus, replayId } = session.room.value;
  return (
    <p role="status" class={`save-status ${saveStatus === 'saving' ? 'muted' : 'warn'}`}>
      {saveStatus === 'saved' ? (
        // In a tab of its own, so that watching it does not leave the room.
        <a class="button small" href={paths.replay(replayId)} target="_blank" rel="noopener">
          <Icon name="play" /> Replay
        </a>
      ) : (
        UNSAVED[saveStatus]
      )}
    </p>
  );
}
