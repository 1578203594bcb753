import type { VNode } from 'preact';
import type { BoardSummary, Page } from '#shared/replay/records.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import type { TrackSummary } from '../net/api.ts';
import { formatTime } from '../ui/format.ts';
import { DriverName } from '../ui/parts/layout.tsx';
import { TrackCard } from '../ui/parts/track-card.tsx';
import { navigate, paths } from '../ui/routes.ts';
import { links } from './links.ts';
import { RecordsPage, useTracks, VehicleIcon } from './parts.tsx';
import { ListEnd, usePages } from './use-request.tsx';

/** The boards of one track under one set of rules. */
interface Group {
  name: string;
  track?: TrackSummary;
  boards: BoardSummary[];
}

const garageOrder = ({ vehicle }: BoardSummary): number => HANDLING.presets.findIndex(({ id }) => id === vehicle);

export const inGarageOrder = (boards: BoardSummary[]): BoardSummary[] =>
  boards.toSorted((a, b) => garageOrder(a) - garageOrder(b));

/** Every track of `tracks` gets a group, even with no laps. */
function groupBoards(boards: BoardSummary[], tracks: TrackSummary[]): [string, Group][] {
  const groups = new Map<string, Group>(tracks.map((track) => [track.hash, { name: track.name, track, boards: [] }]));
  for (const board of boards) {
    const key = board.current ? board.trackHash : [board.trackHash, board.handlingHash, board.rulesVersion].join();
    const group = groups.get(key) ?? { name: board.trackName, boards: [] };
    groups.set(key, group);
    group.boards.push(board);
  }
  return [...groups];
}

function TrackRecords({ name, track, boards }: Group): VNode {
  const [first] = boards;
  const open = (): void =>
    navigate(first ? links.board(inGarageOrder(boards)[0].id) : paths.timeTrial(track?.hash ?? ''));
  return (
    <section class="panel track-records">
      {track ? <TrackCard track={track} onClick={open} /> : <h2>{name}</h2>}
      {first && !first.current && (
        <small class="muted">
          Rules {first.rulesVersion}, handling {first.handlingHash.slice(0, 6)}
        </small>
      )}
      <ul class="leaders">
        {inGarageOrder(boards).map(({ id, vehicle, vehicleName, leader }) => (
          <li key={id}>
            <a href={links.board(id)}>
              <VehicleIcon vehicle={vehicle} colour={leader.colour} />
              <span class="label">{vehicleName}</span>
              <DriverName {...leader} />
              <b>{formatTime(leader.lapMs)}</b>
            </a>
          </li>
        ))}
      </ul>
      {!first && track && (
        <div class="row spread">
          <span class="muted">No laps yet.</span>
          <a class="button small" href={paths.timeTrial(track.hash)}>
            Set the first
          </a>
        </div>
      )}
    </section>
  );
}

export function BoardsPage({ older }: { older: boolean }): VNode {
  const boards = usePages<Page<BoardSummary>>(`boards?limit=100&current=${!older}`);
  const tracks = useTracks();
  const groups = boards.value ? groupBoards(boards.value.items, older ? [] : tracks) : [];
  return (
    <RecordsPage title={older ? 'Older boards' : 'Leaderboards'} back={older ? paths.boards : undefined}>
      <p class="muted">
        {older
          ? 'These laps were driven under earlier rules or handling, so they do not compare with today’s.'
          : 'Best laps as the server timed them, from public races and time trials. A lap counts only if nothing hit you. '}
        {!older && <a href={links.olderBoards}>Older boards</a>}
      </p>
      <div class="records-grid">
        {groups.map(([key, group]) => (
          <TrackRecords key={key} {...group} />
        ))}
      </div>
      <ListEnd of={boards} empty={older && groups.length === 0 && 'There are none.'} />
    </RecordsPage>
  );
}
