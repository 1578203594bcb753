import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { playSound } from '../../audio/sounds.ts';
import type { Session } from '../../net/session.ts';
import { Icon } from '../parts/icon.tsx';
import { Lobby } from './lobby.tsx';
import { RaceScreen } from './race-screen.tsx';
import { Results } from './results.tsx';
import '../styles/room-parts.css';
import '../styles/lobby.css';
import '../styles/race.css';
import '../styles/results.css';

export interface InRoom {
  session: Session;
}

const TICKING_MS = 500;

function Reconnecting({ session }: InRoom): VNode {
  const [nowMs, setNowMs] = useState(performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNowMs(performance.now()), TICKING_MS);
    return () => clearInterval(timer);
  }, []);
  const leftS = Math.max(0, Math.round((session.connection.seatHeldUntilMs - nowMs) / 1000));
  return (
    <div class="card reconnecting">
      <p class="loading display" role="alert">
        Reconnecting
      </p>
      <p class="muted">The link to the server was lost. Your seat is held for another {leftS} s.</p>
    </div>
  );
}

/** Sounds when a count goes up. */
function useChime(sound: 'chat' | 'join', count: number): void {
  const last = useRef(count);
  useEffect(() => {
    if (count > last.current) playSound(sound);
    last.current = count;
  }, [count]);
}

export function RoomScreen({ session }: InRoom): VNode {
  const { results, notice, draining, chat, players } = session.room.value;
  useChime('chat', chat.at(-1)?.number ?? 0);
  useChime('join', players.length);
  const banner = notice || (draining && 'The server is restarting, and starts no more races.');
  const { showsRace } = session;
  return (
    <>
      {showsRace ? <RaceScreen session={session} /> : <Lobby session={session} />}
      {showsRace && results.length > 0 && <Results session={session} />}
      {banner && (
        <p class="banner" role="status">
          <Icon name="warning" /> <bdi>{banner}</bdi>
        </p>
      )}
      {session.status.value === 'reconnecting' && <Reconnecting session={session} />}
    </>
  );
}
