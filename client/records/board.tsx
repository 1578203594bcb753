import type { VNode } from 'preact';
import type { BoardPage as Answer, Board, BoardSummary, Entry, Page } from '#shared/replay/records.ts';
import { formatGap, formatTime } from '../ui/format.ts';
import { Icon } from '../ui/parts/icon.tsx';
import { DriverName } from '../ui/parts/layout.tsx';
import { paths } from '../ui/routes.ts';
import { useTracks } from '../ui/use-tracks.ts';
import { inGarageOrder } from './boards.tsx';
import { links } from './links.ts';
import { ListEnd, usePages } from './lists.tsx';
import { ColumnHeads, LapLinks, Place, RecordsPage, When } from './parts.tsx';

/** Enough of a player's id to tell two of the same name apart. */
const TAG_DIGITS = 4;

function VehicleTabs({ board }: { board: Board }): VNode {
  const { value } = usePages<Page<BoardSummary>>(`boards?limit=100&track=${board.trackHash}&current=${board.current}`);
  const siblings = value?.items.filter(
    ({ handlingHash, rulesVersion }) => handlingHash === board.handlingHash && rulesVersion === board.rulesVersion,
  );
  return (
    <nav class="row vehicle-tabs" aria-label="Vehicles">
      {(siblings ? inGarageOrder(siblings) : [board]).map(({ id, vehicleName }) => (
        <a key={id} class="button" href={links.board(id)} aria-current={id === board.id ? 'page' : undefined}>
          {vehicleName}
        </a>
      ))}
    </nav>
  );
}

function Entries({ board, items, own, raceable }: Answer & { raceable: boolean }): VNode {
  const isOwn = ({ playerId }: Entry): boolean => playerId === own?.playerId;
  // The player's own entry shows however far down it is.
  const entries = own && !items.some(isOwn) ? [...items, own] : items;
  return (
    <table class="records-table" aria-label="Best laps">
      <ColumnHeads>
        <th>#</th>
        <th>Driver</th>
        <th class="number">Lap</th>
        <th class="number roomy">Gap</th>
        <th class="roomy">Set</th>
      </ColumnHeads>
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.playerId} aria-current={isOwn(entry)}>
            <td>
              <Place place={entry.rank} />
            </td>
            <td class="main-cell">
              <span>
                <DriverName {...entry} />
                <small class="muted roomy">#{entry.playerId.slice(0, TAG_DIGITS)}</small>
              </span>
            </td>
            <td class="number lap-time">{formatTime(entry.lapMs)}</td>
            <td class="number roomy muted">{entry.rank === 1 ? '' : formatGap(entry.lapMs - items[0].lapMs)}</td>
            <td class="roomy">
              <When at={entry.setAt} />
            </td>
            <LapLinks {...{ board, entry, raceable }} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function BoardPage({ id }: { id: string }): VNode {
  const entries = usePages<Answer>(`boards/${id}`);
  const { tracks } = useTracks();
  const board = entries.value?.board;
  const raceable = Boolean(board?.current) && tracks.some(({ hash }) => hash === board?.trackHash);
  return (
    <RecordsPage
      title={board?.trackName ?? 'Leaderboard'}
      back={board?.current === false ? links.olderBoards : paths.boards}
    >
      {board && (
        <div class="row spread">
          <VehicleTabs board={board} />
          {!board.current && <span class="badge warn">Earlier rules or handling</span>}
          {raceable && (
            <a class="button primary" href={paths.timeTrial(board.trackHash, { vehicle: board.vehicle })}>
              <Icon name="clock" /> Time trial
            </a>
          )}
        </div>
      )}
      <div class="panel">
        {entries.value && <Entries {...entries.value} raceable={raceable} />}
        <ListEnd of={entries} />
      </div>
    </RecordsPage>
  );
}
