import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { playSound } from '../../audio/sounds.ts';
import { Button } from '../parts/controls.tsx';
import { Garage } from '../parts/garage.tsx';
import { Icon } from '../parts/icon.tsx';
import { Dialog } from '../parts/layout.tsx';
import { paths } from '../routes.ts';
import { TrialTracks } from '../screens/time-trial-dialog.tsx';
import { useTracks } from '../use-tracks.ts';
import { ChatPanel } from './chat.tsx';
import { Podium, type SeriesView } from './podium.tsx';
import { ReplayLink, ResultTable, SeriesTable } from './result-tables.tsx';
import type { InRoom } from './room-screen.tsx';
import { StartBar } from './start-bar.tsx';
import { TrackVote } from './track-vote.tsx';

/** The last to finish is still pressing Space or tapping a pedal when the buttons appear. */
const BUTTONS_INERT_MS = 1000;

/** What can be changed before a next race that starts without a lobby. */
function NextRaceDialog({ session, onClose }: InRoom & { onClose: () => void }): VNode {
  const { kind, settings } = session.room.value;
  const { tracks } = useTracks();
  return (
    <Dialog title="Next race" class="wide" onClose={onClose}>
      <div class="next-choices">
        <Garage classes={settings.classes} />
        {kind === 'solo' ? <TrialTracks tracks={tracks} /> : <TrackVote session={session} tracks={tracks} />}
      </div>
    </Dialog>
  );
}

function Tables({
  session,
  showsSeries,
  setShowsSeries,
}: SeriesView & { setShowsSeries: (shows: boolean) => void }): VNode {
  const { settings, seriesRaces } = session.room.value;
  const panel = useRef<HTMLElement>(null);
  // In a large field, the player's own row is far down.
  useEffect(
    () => void panel.current?.querySelector('tr[aria-current="true"]')?.scrollIntoView({ block: 'nearest' }),
    [showsSeries],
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
  const { kind, players, raceNumber, settings, seriesRaces } = session.room.value;
  const midSeries = seriesRaces < settings.series;
  const [showsSeries, setShowsSeries] = useState(settings.series > 1 && !midSeries);
  const [open, setOpen] = useState<'next' | 'chat'>();
  const [inert, setInert] = useState(true);
  const onClose = (): void => setOpen(undefined);
  const hasLobby = kind === 'public' || kind === 'private';
  const hasCompany = players.length > 1;
  const prepare = (): void => {
    if (hasLobby) session.closedResults.value = raceNumber;
    else setOpen('next');
  };
  const action = kind === 'solo' ? 'Try again' : midSeries ? 'Next race' : 'Race again';
  useEffect(() => {
    playSound('fanfare');
    const timer = setTimeout(() => setInert(false), BUTTONS_INERT_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <main class="results">
      <Podium {...{ session, showsSeries }} />
      <Tables {...{ session, showsSeries, setShowsSeries }} />
      {hasCompany && open !== 'chat' && <ChatPanel session={session} />}
      <div class="row afterwards" inert={inert}>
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
      <StartBar {...{ session, action, inert }} />
      {open === 'next' && <NextRaceDialog {...{ session, onClose }} />}
      {open === 'chat' && (
        <Dialog title="Chat" onClose={onClose}>
          <ChatPanel session={session} />
        </Dialog>
      )}
    </main>
  );
}
