import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { Button } from '../parts/controls.tsx';
import { Garage } from '../parts/garage.tsx';
import { Icon } from '../parts/icon.tsx';
import { Dialog, Panel } from '../parts/layout.tsx';
import { paths } from '../routes.ts';
import { SettingsDialog } from '../screens/settings-dialog.tsx';
import { ChatPanel } from './chat.tsx';
import { InviteDialog } from './invite-dialog.tsx';
import { PlayerList } from './player-list.tsx';
import { ReplayLink, ResultTable, SeriesTable } from './result-tables.tsx';
import type { InRoom } from './room-screen.tsx';
import { RuleSummary, RulesDialog } from './rules.tsx';
import { StartBar } from './start-bar.tsx';
import { TrackVote, useRoomTracks } from './track-vote.tsx';

export function Lobby({ session }: InRoom): VNode {
  const { me, isOwner } = session;
  const room = session.room.value;
  const { kind, players, settings, results } = room;
  const tracks = useRoomTracks(session);
  const [open, setOpen] = useState<'invite' | 'rules' | 'settings' | 'results'>();
  const onClose = (): void => setOpen(undefined);
  const spectate = (
    <Button
      look="small"
      icon="eye"
      aria-pressed={me?.spectating}
      onClick={() => session.send({ type: 'spectate', spectating: !me?.spectating })}
    >
      Spectate
    </Button>
  );
  const changeRules = isOwner && (
    <Button look="small" icon="pencil" onClick={() => setOpen('rules')}>
      Room settings
    </Button>
  );
  return (
    <main class="lobby">
      <header>
        <a class="button square" href={paths.title} aria-label="Leave the room">
          <Icon name="back" />
        </a>
        <h1>
          <small>{kind} room </small>
          <span data-testid="code">{session.connection.code}</span>
        </h1>
        <Button icon="link" onClick={() => setOpen('invite')}>
          Invite
        </Button>
        <span class="grow" />
        {results.length > 0 && <Button icon="trophy" label="Last race" onClick={() => setOpen('results')} />}
        <Button icon="settings" label="Settings" onClick={() => setOpen('settings')} />
      </header>
      <Panel title={`Players · ${players.length}`} class="people" actions={spectate}>
        <PlayerList session={session} />
        {players.length === 1 && (
          <div class="empty">
            <p class="muted">No one else is here yet.</p>
            <Button look="small" icon="link" onClick={() => setOpen('invite')}>
              Send a link
            </Button>
          </div>
        )}
      </Panel>
      <Panel
        title={settings.track === TRACK_BY_VOTE ? 'Vote for a track' : 'Next race'}
        class="next-race"
        actions={changeRules}
      >
        <TrackVote session={session} tracks={tracks} />
        <RuleSummary session={session} />
      </Panel>
      <Garage classes={settings.classes} />
      <ChatPanel session={session} />
      <StartBar session={session} action="Ready" />
      {open === 'invite' && <InviteDialog {...{ session, onClose }} />}
      {open === 'rules' && isOwner && <RulesDialog {...{ session, tracks, onClose }} />}
      {open === 'settings' && <SettingsDialog onClose={onClose} />}
      {open === 'results' && (
        <Dialog title="Last race" class="wide" onClose={onClose}>
          <ResultTable session={session} />
          {settings.series > 1 && <SeriesTable session={session} />}
          <ReplayLink session={session} />
        </Dialog>
      )}
    </main>
  );
}
