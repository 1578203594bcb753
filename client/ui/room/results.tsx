import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { playSound } from '../../audio/sounds.ts';
import { fetchTracks } from '../../net/api.ts';
import type { Session } from '../../net/session.ts';
import { formatTime, ordinalSuffix } from '../format.ts';
import { Button } from '../parts/controls.tsx';
import { Garage } from '../parts/garage.tsx';
import { Icon } from '../parts/icon.tsx';
import { Dialog, DriverName } from '../parts/layout.tsx';
import { Portrait } from '../parts/portrait.tsx';
import { paths } from '../routes.ts';
import { TrialTracks } from '../screens/time-trial-dialog.tsx';
import { useFetched } from '../use-fetched.ts';
import { ChatPanel } from './chat.tsx';
import { presetAt, ReplayLink, ResultTable, SeriesTable } from './result-tables.tsx';
import type { InRoom } from './room-screen.tsx';
import { StartBar } from './start-bar.tsx';
import { TrackVote } from './track-vote.tsx';

function headline({ room, me }: Session): string {
  const { results } = room.value;
  const place = results.findIndex(({ seat }) => seat === me?.seat) + 1;
  const own = results[place - 1];
  if (!own) return 'Race over';
  if (!own.finishMs) return 'Did not finish';
  if (results.length === 1) return `Best lap ${formatTime(own.bestLapMs)}`;
  return place === 1 ? 'You win!' : `You finished ${place}${ordinalSuffix(place)}`;
}

function Podium({ session }: InRoom): VNode {
  const { results, entrants } = session.room.value;
  const finishers = results.filter(({ finishMs }) => finishMs > 0).slice(0, 3);
  return (
    <ol class="podium" aria-label="Podium">
      {finishers.map(({ seat }, index) => (
        <li key={seat}>
          <Portrait preset={presetAt(session, seat)} colour={entrants[seat].colour} />
          <div>
            <b class="display">{index + 1}</b>
            <DriverName {...entrants[seat]} />
          </div>
        </li>
      ))}
    </ol>
  );
}

/** What can be changed before a next race that starts without a lobby. */
function NextRaceDialog({ session, onClose }: InRoom & { onClose: () => void }): VNode {
  const { kind, settings } = session.room.value;
  const { value: tracks = [] } = useFetched(fetchTracks);
  return (
    <Dialog title="Next race" class="wide" onClose={onClose}>
      <div class="next-choices">
        <Garage classes={settings.classes} />
        {kind === 'solo' ? <TrialTracks tracks={tracks} /> : <TrackVote session={session} tracks={tracks} />}
      </div>
    </Dialog>
  );
}

function Tables({ session }: InRoom): VNode {
  const { settings, seriesRaces } = session.room.value;
  const [showsSeries, setShowsSeries] = useState(false);
  const panel = useRef<HTMLElement>(null);
  // In a large field, the player's own row is far down.
  useEffect(
    () => void panel.current?.querySelector('tr[aria-current="true"]')?.scrollIntoView({ block: 'nearest' }),
    [],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section ref={panel} class="panel tables" aria-label="Classification" tabIndex={0}>
      {settings.series > 1 && (
        <div class="row">
          <Button look="small" aria-pressed={!showsSeries} onClick={() => setShowsSeries(false)}>
            Race {seriesRaces} of {settings.series}
          </Button>
          <Button look="small" aria-pressed={showsSeries} onClick={() => setShowsSeries(true)}>
            {seriesRaces < settings.series ? 'Points table' : 'Final standings'}
          </Button>
        </div>
      )}
      {showsSeries ? <SeriesTable session={session} /> : <ResultTable session={session} />}
    </section>
  );
}

export function Results({ session }: InRoom): VNode {
  const { kind, trackHash, players, raceNumber } = session.room.value;
  const [open, setOpen] = useState<'next' | 'chat'>();
  const onClose = (): void => setOpen(undefined);
  const hasLobby = kind === 'public' || kind === 'private';
  const hasCompany = players.length > 1;
  const prepare = (): void => {
    if (hasLobby) session.closedResults.value = raceNumber;
    else setOpen('next');
  };
  useEffect(() => playSound('fanfare'), []);
  return (
    <main class="results">
      <header>
        <p class="label">
          <bdi>{session.connection.tracks.peek(trackHash)?.file.name}</bdi>
        </p>
        <h1>{headline(session)}</h1>
      </header>
      <Podium session={session} />
      <Tables session={session} />
      {hasCompany && open !== 'chat' && <ChatPanel session={session} />}
      <div class="row afterwards">
        <a class="button small" href={paths.title}>
          <Icon name="back" /> Leave
        </a>
        <Button look="small" icon={hasLobby ? 'people' : 'pencil'} onClick={prepare}>
          {hasLobby ? 'Lobby' : 'Vehicle, track'}
        </Button>
        {hasCompany && <Button look="small chat-opener" icon="chat" label="Chat" onClick={() => setOpen('chat')} />}
        {kind === 'solo' && (
          <a class="button small" href={paths.boards}>
            <Icon name="trophy" /> Boards
          </a>
        )}
        <ReplayLink session={session} />
      </div>
      <StartBar session={session} action={kind === 'solo' ? 'Try again' : 'Race again'} />
      {open === 'next' && <NextRaceDialog {...{ session, onClose }} />}
      {open === 'chat' && (
        <Dialog title="Chat" onClose={onClose}>
          <ChatPanel session={session} />
        </Dialog>
      )}
    </main>
  );
}
