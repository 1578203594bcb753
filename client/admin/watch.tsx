import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Connection } from '#shared/netcode/connection.ts';
import { NO_SEAT } from '#shared/protocol/state.ts';
import { Drive } from '../ui/drive.tsx';
import { BASE_URL } from '../ui/routes.ts';
import type { RaceSource } from '../view/source.ts';
import { authorization } from './api.ts';

/** The admin joins as a spectator like any other, whom the room's players can see. */
const VISIT = { profile: { name: 'Admin', colour: 0xffffff, vehicle: '' }, spectate: true };

function sourceOf(connection: Connection): RaceSource {
  return {
    ownSeat: NO_SEAT,
    get entrants(): RaceSource['entrants'] {
      return connection.state.entrants;
    },
    frame: (nowMs) => connection.client.frame(nowMs),
  };
}

function statusOf({ status, state }: Connection): string {
  if (status !== 'connected') return status === 'closed' ? 'The room has closed.' : 'Reconnecting…';
  return state.stage === 'race' ? '' : 'Waiting for the next race.';
}

export function Watch({ code }: { code: string }): VNode {
  const [source, setSource] = useState<RaceSource>();
  const [status, setStatus] = useState('Joining…');
  useEffect(() => {
    const onChange = (connection: Connection): void => setStatus(statusOf(connection));
    const opening = Connection.open(BASE_URL, { ...VISIT, code }, { headers: authorization(), onChange });
    opening.then(
      (connection) => setSource(sourceOf(connection)),
      (error) => setStatus(error.message),
    );
    return () => void opening.then((connection) => connection.leave()).catch(() => {});
  }, [code]);
  return (
    <main>
      {source && <Drive source={source} />}
      <div class="watching row">
        <a class="button small" href="#/">
          Stop watching {code}
        </a>
        <span role="status">{status}</span>
      </div>
    </main>
  );
}
