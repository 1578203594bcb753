import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  type AdminRoom,
  MAX_NOTICE_CHARACTERS,
  type NodeStatus,
  type Overview,
  type StorageStatus,
} from '#shared/protocol/admin.ts';
import { plural } from '../ui/format.ts';
import { Button, Field } from '../ui/parts/controls.tsx';
import { Panel } from '../ui/parts/layout.tsx';
import { act, useAnswer } from './api.ts';
import { Confirm, megabytes, Problem, Table, withFields } from './parts.tsx';
import { Players } from './players.tsx';

const MAX_SHOWN_ROOMS = 100;

function Storage(): VNode | null {
  const { answer: storage } = useAnswer<StorageStatus>('admin/storage');
  if (!storage) return null;
  const { engine, problem, queued, lost, replayBytes = 0, replayCapBytes } = storage;
  return (
    <>
      {problem ? (
        <Problem text={`The database cannot be used: ${problem} (${plural(queued, 'race')} waiting)`} />
      ) : (
        <p class="muted">
          Replays take {megabytes(replayBytes)} of {megabytes(replayCapBytes)}, in {engine}.
        </p>
      )}
      {lost > 0 && <Problem text={`${plural(lost, 'race')} could not be saved.`} />}
    </>
  );
}

function Processes({ nodes }: { nodes: NodeStatus[] | undefined }): VNode {
  return (
    <Panel title="Load">
      <Table
        rows={nodes}
        keyOf={({ processId }) => processId}
        empty=""
        columns={{
          Process: ({ name }) => name,
          State: ({ state }) => <span class={state === 'open' ? 'good' : 'warn'}>{state}</span>,
          Busy: ({ load }) => (
            <>
              <meter value={load} low={0.6} high={0.8} optimum={0} aria-label="Busy" />
              {Math.round(load * 100)}%
            </>
          ),
          Rooms: ({ rooms }) => rooms,
          Players: ({ players }) => players,
          Memory: ({ memoryBytes }) => megabytes(memoryBytes),
          Up: ({ uptimeS }) => `${Math.floor(uptimeS / 3600)} h ${Math.floor(uptimeS / 60) % 60} min`,
        }}
      />
      <Storage />
    </Panel>
  );
}

function Announcement({ notice }: { notice: string | undefined }): VNode {
  const announce = ({ text }: Record<string, string>): unknown =>
    act(text ? 'Announced.' : 'The announcement is withdrawn.', 'PUT', 'announcement', { text });
  return (
    <Panel title="Announcement">
      <form class="row" onSubmit={withFields(announce)}>
        <div class="grow">
          <Field label="Shown in every room until you withdraw it">
            <input name="text" maxLength={MAX_NOTICE_CHARACTERS} required />
          </Field>
        </div>
        <Button type="submit">Announce</Button>
      </form>
      {notice && (
        <div class="row spread">
          <bdi class="warn grow">{notice}</bdi>
          <Button look="small" onClick={() => announce({ text: '' })}>
            Withdraw
          </Button>
        </div>
      )}
    </Panel>
  );
}

function Rooms({ rooms }: { rooms: AdminRoom[] | undefined }): VNode {
  const [search, setSearch] = useState('');
  const [opened, setOpened] = useState('');
  const found = rooms
    ?.filter(({ code, ownerName, trackName }) => `${code} ${ownerName} ${trackName}`.toLowerCase().includes(search))
    .sort((a, b) => Number(a.isLoadTest) - Number(b.isLoadTest) || a.code.localeCompare(b.code));
  const searchBox = (
    <input
      type="search"
      aria-label="Find a room"
      placeholder="Code, owner or track"
      onInput={({ currentTarget }) => setSearch(currentTarget.value.trim().toLowerCase())}
    />
  );
  return (
    <Panel title="Rooms" actions={<div>{searchBox}</div>}>
      <Table
        rows={found?.slice(0, MAX_SHOWN_ROOMS)}
        keyOf={({ code }) => code}
        empty={search ? 'No room matches.' : 'No room is open.'}
        columns={{
          Code: ({ code }) => code,
          Kind: ({ kind, isLoadTest, hasPassword }) =>
            isLoadTest ? 'load test' : kind + (hasPassword ? ', password' : ''),
          Owner: ({ ownerName }) => ownerName,
          Track: ({ trackName }) => trackName,
          Stage: ({ stage }) => stage,
          Players: ({ players }) => players,
          Process: ({ node }) => node,
        }}
        actions={({ code }) => (
          <>
            <Button look="small" onClick={() => setOpened(code)}>
              Players
            </Button>
            <a class="button small" href={`#/watch/${code}`}>
              Watch
            </a>
            <Confirm
              verb="Close room"
              warning={`Everyone in room ${code} is sent away, and its race ends.`}
              onConfirm={() => act(`Room ${code} is closed.`, 'DELETE', `rooms/${code}`)}
            />
          </>
        )}
      />
      {found && found.length > MAX_SHOWN_ROOMS && <p class="muted">And {found.length - MAX_SHOWN_ROOMS} more.</p>}
      {opened && <Players code={opened} onClose={() => setOpened('')} />}
    </Panel>
  );
}

export function Live(): VNode {
  const { answer, error } = useAnswer<Overview>('admin/overview', 2000);
  return (
    <>
      <Problem text={error} />
      <Processes nodes={answer?.nodes} />
      <Announcement notice={answer?.nodes.find(({ notice }) => notice)?.notice} />
      <Rooms rooms={answer?.rooms} />
    </>
  );
}
