import type { VNode } from 'preact';
import type { BoardSummary, Page } from '#shared/replay/records.ts';
import { HANDLING, type Preset } from '#shared/sim/handling.ts';
import type { TrackSummary } from '../net/api.ts';
import { formatTime } from '../ui/format.ts';
import { Icon } from '../ui/parts/icon.tsx';
import { DriverName } from '../ui/parts/layout.tsx';
import { TrackCard } from '../ui/parts/track-card.tsx';
import { navigate, paths } from '../ui/routes.ts';
import { useTracks } from '../ui/use-tracks.ts';
import { links } from './links.ts';
import { ListEnd, usePages } from './lists.tsx';
import { RecordsPage, VehicleIcon } from './parts.tsx';

const VACANT_COLOUR = 0x8a90ad;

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

function Leader({ id, vehicle, vehicleName, leader }: BoardSummary): VNode {
  return (
    <a href={links.board(id)}>
      <VehicleIcon vehicle={vehicle} colour={leader.colour} />
      <span class="label">{vehicleName}</span>
      <DriverName {...leader} />
      <b>{formatTime(leader.lapMs)}</b>
    </a>
  );
}

function Vacancy({ trackHash, preset }: { trackHash: string; preset: Preset }): VNode {
  return (
    <a class="vacant" href={paths.timeTrial(trackHash, { vehicle: preset.id })}>
      <VehicleIcon vehicle={preset.id} colour={VACANT_COLOUR} />
      <span class="label">{preset.name}</span>
      <span class="muted">Set the first lap</span>
      <Icon name="next" />
    </a>
  );
}

/** A track that can be raced has a row for every vehicle. */
function TrackRecords({ name, track, boards }: Group): VNode {
  const sorted = inGarageOrder(boards);
  const [first] = sorted;
  const rows = track
    ? HANDLING.presets.map((preset) => {
        const board = boards.find(({ vehicle }) => vehicle === preset.id);
        return (
          <li key={preset.id}>{board ? <Leader {...board} /> : <Vacancy trackHash={track.hash} preset={preset} />}</li>
        );
      })
    : sorted.map((board) => (
        <li key={board.id}>
          <Leader {...board} />
        </li>
      ));
  return (
    <section class="panel track-records">
      {track ? (
        <TrackCard
          track={track}
          onClick={() => navigate(first ? links.board(first.id) : paths.timeTrial(track.hash))}
        />
      ) : (
        <h2>{name}</h2>
      )}
      {first && !first.current && (
        <small class="muted">
          Rules {first.rulesVersion}, handling {first.handlingHash.slice(0, 6)}
        </small>
      )}
      <ul class="leaders">{rows}</ul>
    </section>
  );
}

export function BoardsPage({ older }: { older: boolean }): VNode {
  const boards = usePages<Page<BoardSummary>>(`boards?limit=100&current=${!older}`);
  const { tracks } = useTracks();
  const groups = boards.value ? groupBoards(boards.value.items, older ? [] : tracks) : [];
  return (
    <RecordsPage title={older ? 'Older boards' : 'Leaderboards'} back={older ? paths.boards : undefined}>
      <p class="muted">
        {older
          ? 'These laps were driven under earlier rules or handling, so they do not compare with today’s.'
          : 'Best laps as the server timed them, from public races and time trials. A lap counts if no vehicle or shell touched you. '}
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
