import type { VNode } from 'preact';
import type { NamedResult, Page, RaceSummary } from '#shared/replay/records.ts';
import type { Mode } from '#shared/sim/world.ts';
import { formatTime, plural } from '../ui/format.ts';
import { MODE_NAMES } from '../ui/names.ts';
import { Icon } from '../ui/parts/icon.tsx';
import { DriverName } from '../ui/parts/layout.tsx';
import { paths } from '../ui/routes.ts';
import { useLoad } from '../ui/use-load.ts';
import { getRecords } from './api.ts';
import { links } from './links.ts';
import { ListEnd, usePages } from './lists.tsx';
import { ColumnHeads, Place, RecordsPage, RowLink, vehicleName, When } from './parts.tsx';

const OUTCOME_NAMES = { finished: '', unfinished: 'DNF', out: 'Out', left: 'Left' };

const lapTime = (ms: number): string => (ms > 0 ? formatTime(ms) : '–');
const raceTime = ({ finishMs, outcome }: NamedResult): string =>
  finishMs > 0 ? formatTime(finishMs) : OUTCOME_NAMES[outcome];

function describe({ mode, laps, starters, private: isPrivate }: RaceSummary): string {
  const parts = [
    MODE_NAMES[mode as Mode] ?? mode,
    plural(laps, 'lap'),
    starters > 1 && `${starters} drivers`,
    isPrivate && 'unlisted',
  ];
  return parts.filter(Boolean).join(' · ');
}

function RaceRow(race: RaceSummary): VNode {
  const { id, trackName, results, own, endedAt, hasReplay, mode } = race;
  const shown = own ?? results[0];
  return (
    <tr>
      <td class="main-cell">
        <a class="display" href={links.race(id)}>
          <bdi>{trackName}</bdi>
        </a>
        <small class="muted">{describe(race)}</small>
      </td>
      <td class={own ? '' : 'main-cell'}>{own ? <Place place={own.place} /> : shown && <DriverName {...shown} />}</td>
      <td class="number roomy">
        {shown && (mode === 'time-trial' ? `Lap ${lapTime(shown.bestLapMs)}` : raceTime(shown))}
      </td>
      <td class="roomy">
        <When at={endedAt} />
      </td>
      <td class="number">
        {hasReplay && <RowLink href={links.driver(id, shown?.seat ?? 0)} icon="play" text="Watch" />}
      </td>
    </tr>
  );
}

/** With `own`, the player's races in place of everyone's. */
export function RaceList({ own }: { own?: boolean }): VNode {
  const races = usePages<Page<RaceSummary>>(own ? 'me/races' : 'races');
  const items = races.value?.items ?? [];
  return (
    <>
      {items.length > 0 && (
        <table class="records-table" aria-label="Races">
          <ColumnHeads>
            <th>Track</th>
            <th>{own ? 'Place' : 'Winner'}</th>
            <th class="number roomy">Time</th>
            <th class="roomy">Ended</th>
          </ColumnHeads>
          <tbody>
            {items.map((race) => (
              <RaceRow key={race.id} {...race} />
            ))}
          </tbody>
        </table>
      )}
      <ListEnd
        of={races}
        empty={items.length === 0 && 'No races yet. Each one shows here, with its replay, as it ends.'}
      />
    </>
  );
}

export function RacesPage(): VNode {
  return (
    <RecordsPage title="Recent races">
      <div class="panel">
        <RaceList />
      </div>
    </RecordsPage>
  );
}

/** With `raceId`, each row links to the replay. */
export function ResultTable({ results, raceId }: { results: NamedResult[]; raceId?: string }): VNode {
  return (
    <table class="records-table" aria-label="Results">
      <ColumnHeads>
        <th>#</th>
        <th>Driver</th>
        <th class="roomy">Vehicle</th>
        <th class="number">Time</th>
        <th class="number roomy">Best lap</th>
      </ColumnHeads>
      <tbody>
        {results.map((result) => (
          <tr key={result.seat}>
            <td>
              <Place place={result.place} />
            </td>
            <td class="main-cell">
              <DriverName {...result} />
            </td>
            <td class="roomy muted">{vehicleName(result.vehicle)}</td>
            <td class="number lap-time">{raceTime(result)}</td>
            <td class="number roomy">{lapTime(result.bestLapMs)}</td>
            <td class="number">
              {raceId && <RowLink href={links.driver(raceId, result.seat)} icon="eye" text="Follow" />}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function RacePage({ id }: { id: string }): VNode {
  const loading = useLoad(() => getRecords<RaceSummary>(`races/${id}`));
  const race = loading.value;
  return (
    <RecordsPage title={race?.trackName ?? 'Race'} back={race?.private ? links.records : links.races}>
      {race && (
        <div class="row spread">
          <p class="muted">
            {describe(race)} · <When at={race.endedAt} />
          </p>
          {race.hasReplay ? (
            <a class="button primary" href={paths.replay(id)}>
              <Icon name="play" /> Watch the replay
            </a>
          ) : (
            <p class="muted">Its replay has been removed to make room for newer ones.</p>
          )}
        </div>
      )}
      <div class="panel">
        {race && <ResultTable results={race.results} raceId={race.hasReplay ? id : undefined} />}
        <ListEnd of={loading} />
      </div>
    </RecordsPage>
  );
}
