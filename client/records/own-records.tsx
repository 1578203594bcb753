import type { VNode } from 'preact';
import type { Page, PersonalBest } from '#shared/replay/records.ts';
import { formatTime } from '../ui/format.ts';
import { Panel } from '../ui/parts/layout.tsx';
import { useTracks } from '../ui/use-tracks.ts';
import { links } from './links.ts';
import { ListEnd, usePages } from './lists.tsx';
import { ColumnHeads, LapLinks, Place, RecordsPage, When } from './parts.tsx';
import { RaceList } from './races.tsx';

function BestRow({ best, raceable }: { best: PersonalBest; raceable: boolean }): VNode {
  const { board } = best;
  const notes = [board.vehicleName, best.private && 'unlisted', !board.current && 'earlier rules'];
  return (
    <tr>
      <td class="main-cell">
        <a class="display" href={best.private ? links.race(best.raceId) : links.board(board.id)}>
          <bdi>{board.trackName}</bdi>
        </a>
        <small class="muted">{notes.filter(Boolean).join(' · ')}</small>
      </td>
      <td>
        <Place place={best.rank} />
      </td>
      <td class="number lap-time">{formatTime(best.lapMs)}</td>
      <td class="roomy">
        <When at={best.setAt} />
      </td>
      <LapLinks board={board} entry={best} raceable={raceable && board.current} />
    </tr>
  );
}

function Bests(): VNode {
  const bests = usePages<Page<PersonalBest>>('me/bests');
  const hashes = useTracks().tracks.map(({ hash }) => hash);
  const items = bests.value?.items ?? [];
  return (
    <>
      {items.length > 0 && (
        <table class="records-table" aria-label="Personal bests">
          <ColumnHeads>
            <th>Track</th>
            <th>Rank</th>
            <th class="number">Lap</th>
            <th class="roomy">Set</th>
          </ColumnHeads>
          <tbody>
            {items.map((best) => (
              <BestRow key={best.board.id} best={best} raceable={hashes.includes(best.board.trackHash)} />
            ))}
          </tbody>
        </table>
      )}
      <ListEnd
        of={bests}
        empty={items.length === 0 && 'Drive a lap on which no vehicle or shell touches you, and it shows here.'}
      />
    </>
  );
}

export function OwnRecordsPage(): VNode {
  return (
    <RecordsPage title="My records">
      <p class="muted">
        They belong to this browser, whatever name you race by. <a href={links.identity}>Move them to another device</a>
      </p>
      <Panel title="Personal bests">
        <Bests />
      </Panel>
      <Panel title="My races">
        <RaceList own />
      </Panel>
    </RecordsPage>
  );
}
