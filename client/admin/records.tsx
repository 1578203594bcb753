import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BoardSummary, Entry, Page } from '#shared/replay/records.ts';
import { formatTime } from '../ui/format.ts';
import { Button } from '../ui/parts/controls.tsx';
import { Panel } from '../ui/parts/layout.tsx';
import { route } from '../ui/routes.ts';
import { act, useAnswer } from './api.ts';
import { BanButton } from './bans.tsx';
import { Confirm, Problem, Table } from './parts.tsx';

function usePages<Item>(path: string): { items?: Item[]; error?: string; pager: VNode } {
  const [cursors, setCursors] = useState<string[]>([]);
  const { answer, error } = useAnswer<Page<Item>>(cursors.length > 0 ? `${path}?cursor=${cursors.at(-1)}` : path);
  const next = answer?.next;
  const pager = (
    <div class="row">
      <Button
        look="small"
        icon="back"
        label="Previous page"
        disabled={cursors.length === 0}
        onClick={() => setCursors(cursors.slice(0, -1))}
      />
      <Button
        look="small"
        icon="next"
        label="Next page"
        disabled={!next}
        onClick={() => next && setCursors([...cursors, next])}
      />
    </div>
  );
  return { items: answer?.items, error, pager };
}

function Boards(): VNode {
  const { items, error, pager } = usePages<BoardSummary>('boards');
  return (
    <Panel title="Leaderboards" actions={pager}>
      <Problem text={error} />
      <Table
        rows={items}
        keyOf={({ id }) => id}
        empty="No one has set a lap yet."
        columns={{
          Track: ({ trackName }) => trackName,
          Vehicle: ({ vehicleName }) => vehicleName,
          Rules: ({ current }) => (current ? 'current' : 'older'),
          Leader: ({ leader }) => leader.name,
          Lap: ({ leader }) => formatTime(leader.lapMs),
        }}
        actions={({ id }) => (
          <a class="button small" href={`#/records/${id}`}>
            Entries
          </a>
        )}
      />
    </Panel>
  );
}

function Entries({ boardId }: { boardId: string }): VNode {
  const { items, error, pager } = usePages<Entry>(`boards/${boardId}`);
  return (
    <Panel title="Entries" actions={pager}>
      <Problem text={error} />
      <Table
        rows={error ? [] : items}
        keyOf={({ playerId }) => playerId}
        empty=""
        columns={{
          Rank: ({ rank }) => rank,
          Name: ({ name }) => name,
          Lap: ({ lapMs, raceId }) => <a href={`./#/replay/${raceId}`}>{formatTime(lapMs)}</a>,
          Set: ({ setAt }) => new Date(setAt).toLocaleString(),
        }}
        actions={({ playerId, name }) => (
          <>
            <Confirm
              verb="Remove entry"
              warning={`${name} leaves this board until they set another lap.`}
              onConfirm={() => act('The entry is removed.', 'DELETE', `boards/${boardId}/entries/${playerId}`)}
            />
            <Confirm
              verb="Erase player"
              warning={`${name} loses every lap, and their name is taken out of every result and replay.`}
              onConfirm={() => act("The player's data is erased.", 'DELETE', `players/${playerId}`)}
            />
            <BanButton name={name} playerId={playerId} />
          </>
        )}
      />
    </Panel>
  );
}

export function Records(): VNode {
  const [boardId] = route.value.args;
  return boardId ? <Entries key={boardId} boardId={boardId} /> : <Boards />;
}
