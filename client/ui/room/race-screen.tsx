import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { NO_SEAT } from '#shared/protocol/state.ts';
import { Status } from '#shared/sim/world.ts';
import { isTyping } from '../../input/driver-input.ts';
import { MENU_EVENT } from '../../input/menu-input.ts';
import { GhostGap, useGhost } from '../../records/use-ghost.tsx';
import { Drive } from '../drive.tsx';
import { Button } from '../parts/controls.tsx';
import { navigate, paths, route } from '../routes.ts';
import { RaceChat } from './chat.tsx';
import { LinkStatus } from './link-status.tsx';
import { RaceMenu } from './race-menu.tsx';
import type { InRoom } from './room-screen.tsx';

type Open = 'menu' | 'chat' | undefined;

function useShortcuts(enabled: boolean, open: (what: Open) => void): void {
  useEffect(() => {
    if (!enabled) return;
    const listeners = new AbortController();
    const onKey = (event: KeyboardEvent): void => {
      const onButton = event.target instanceof Element && event.target.matches(':is(a, button):focus-visible');
      const what = event.code === 'Escape' ? 'menu' : event.code === 'Enter' && !onButton ? 'chat' : undefined;
      if (!what || event.repeat || isTyping(event.target)) return;
      event.preventDefault();
      open(what);
    };
    addEventListener('keydown', onKey, listeners);
    addEventListener(MENU_EVENT, () => open('menu'), listeners);
    return () => listeners.abort();
  }, [enabled]);
}

function WatcherNote({ session }: InRoom): VNode | undefined {
  const { me } = session;
  if (me?.seat !== NO_SEAT && !me?.spectating) return undefined;
  return (
    <div class="watcher-note pill">
      {session.spectatingNote ?? 'A race is on. You are in for the next.'}
      {me.spectating && (
        <Button look="primary small" onClick={() => session.send({ type: 'ready', ready: true })}>
          Race next time
        </Button>
      )}
    </div>
  );
}

/** Someone who has finished need not wait for bots. */
function SkipAhead({ session }: InRoom): VNode | undefined {
  const { kind, players } = session.room.value;
  if (kind !== 'quick' || players.length > 1) return undefined;
  // This room closes as it is left, so Back must not lead to it.
  return (
    <Button look="small watcher-note" icon="flag" onClick={() => navigate(paths.quickRace, { replace: true })}>
      Skip to a new race
    </Button>
  );
}

export function RaceScreen({ session }: InRoom): VNode {
  const { stage, kind, results, raceNumber, trackHash } = session.room.value;
  const link = route.value.query.get('ghost') ?? undefined;
  const ghost = useGhost(kind === 'solo' ? { trackHash, vehicle: session.me?.vehicle ?? '', link } : undefined);
  const racing = stage === 'race';
  const [open, setOpen] = useState<Open>();
  const [finished, setFinished] = useState(false);
  const drawn = useMemo(() => ({ frames: 0 }), []);
  const hasChat = kind !== 'solo';
  useShortcuts(racing, (what) => setOpen(what === 'chat' && !hasChat ? undefined : what));
  useEffect(() => setOpen((was) => (was === 'menu' ? undefined : was)), [racing, raceNumber]);
  return (
    <div role={racing ? 'main' : undefined}>
      <Drive
        source={session}
        onKeys={racing ? (keys) => session.connection.setKeys(keys) : undefined}
        onScene={(scene) => {
          drawn.frames++;
          setFinished(scene.frame.confirmed.vehicles[session.ownSeat]?.status === Status.finished);
          ghost.watch(scene, session.ownSeat);
        }}
        ghost={ghost.pose}
        timing={<GhostGap ghost={ghost} />}
        hideHud={results.length > 0}
        muted={!racing}
      />
      {racing && (
        <>
          <div class="race-buttons">
            <Button icon="menu" label="Menu" onClick={() => setOpen('menu')} />
            {hasChat && <Button icon="chat" label="Chat" onClick={() => setOpen('chat')} />}
          </div>
          <WatcherNote session={session} />
          {finished && <SkipAhead session={session} />}
          <LinkStatus session={session} drawn={drawn} />
          {open === 'menu' && <RaceMenu session={session} onClose={() => setOpen(undefined)} />}
        </>
      )}
      {hasChat && (racing || open === 'chat') && (
        <RaceChat session={session} typing={open === 'chat'} onDone={() => setOpen(undefined)} />
      )}
    </div>
  );
}
