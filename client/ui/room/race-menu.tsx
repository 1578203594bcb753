import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { Dialog } from '../parts/layout.tsx';
import { paths } from '../routes.ts';
import { SettingsDialog } from '../screens/settings-dialog.tsx';
import { InviteDialog } from './invite-dialog.tsx';
import { PlayerList } from './player-list.tsx';
import type { InRoom } from './room-screen.tsx';

export function RaceMenu({ session, onClose }: InRoom & { onClose: () => void }): VNode {
  const { kind, players } = session.room.value;
  const [open, setOpen] = useState<'settings' | 'invite'>();
  if (open === 'settings') return <SettingsDialog onClose={onClose} />;
  if (open === 'invite') return <InviteDialog session={session} onClose={onClose} />;
  const alone = players.length === 1;
  return (
    <Dialog title="Menu" class="race-menu" onClose={onClose}>
      <p class="muted">The race goes on while this is open.</p>
      <div class="menu-buttons">
        <Button look="primary" icon="play" autofocus onClick={onClose}>
          Back to the race
        </Button>
        {session.isOwner && alone && (
          <Button icon="again" onClick={() => session.send({ type: 'start' })}>
            Restart
          </Button>
        )}
        {kind !== 'solo' && (
          <Button icon="link" onClick={() => setOpen('invite')}>
            Invite
          </Button>
        )}
        <Button icon="settings" onClick={() => setOpen('settings')}>
          Settings
        </Button>
        {document.fullscreenEnabled && !document.fullscreenElement && (
          <Button icon="expand" onClick={() => document.documentElement.requestFullscreen().then(onClose, onClose)}>
            Full screen
          </Button>
        )}
        <a class="button danger" href={paths.title}>
          <Icon name="close" /> Leave
        </a>
      </div>
      {!alone && <PlayerList session={session} />}
    </Dialog>
  );
}
