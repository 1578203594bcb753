import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Session } from '../../net/session.ts';

import { Button } from '../parts/controls.tsx';
import { profile } from '../preferences.ts';
import type { InRoom } from './room-screen.tsx';

function waitingFor({ room, contenders, spectatingNote }: Session): string {
  const { startsInS, kind, draining } = room.value;
  const readyCount = contenders.filter(({ ready }) => ready).length;
  if (kind === 'solo' || draining) return '';
  if (spectatingNote) return spectatingNote;
  const parts = [
    startsInS !== undefined && `Next race in ${startsInS} s`,
    contenders.length > 1 && `${readyCount} of ${contenders.length} ready`,
  ];
  return parts.filter(Boolean).join(' · ');
}

interface Props extends InRoom {
  action: string;
  /** It takes the focus only once this is over. */
  inert?: boolean;
}

/** Says what the next race is waiting for, and lets the player say that they are ready for it. */
export function StartBar({ session, action, inert }: Props): VNode {
  const { me, isOwner, room } = session;
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const options = { preventScroll: true, focusVisible: false };
    if (document.activeElement === document.body) bar.current?.querySelector<HTMLElement>('.large')?.focus(options);
  }, [inert]);
  const send: Session['send'] = (command) => {
    // A vehicle that was chosen a moment ago must reach the server before the start does.
    session.send({ type: 'profile', profile: profile() });
    session.send(command);
  };
  return (
    <div ref={bar} class="start-bar" inert={inert}>
      <p class="muted grow">{waitingFor(session)}</p>
      {isOwner && session.contenders.some(({ id }) => id !== me?.id) && (
        <Button onClick={() => send({ type: 'start' })}>Start now</Button>
      )}
      <Button
        look={me?.ready ? 'large ready' : 'large primary'}
        icon={me?.ready ? 'check' : 'flag'}
        disabled={room.value.draining}
        onClick={() => send({ type: 'ready', ready: !me?.ready })}
      >
        {me?.ready ? 'You are ready' : action}
      </Button>
    </div>
  );
}
