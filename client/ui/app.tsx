import type { VNode } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { setMusicPlaying } from '../audio/music.ts';
import { fault, reportFault } from './fault.ts';
import { lazy } from './lazy.tsx';
import { RoomScreen } from './room/room-screen.tsx';
import { useVisit } from './room/use-visit.ts';
import { navigate, paths, route } from './routes.ts';
import { Backdrop } from './screens/backdrop.tsx';
import { FailureScreen } from './screens/failure-screen.tsx';
import { Title } from './screens/title.tsx';
import { Toast } from './toasts.tsx';

const Records = lazy(() => import('../records/pages.tsx'));
const Editor = lazy(() => import('../editor/editor.tsx'));

const ROOM_PAGES = ['quick', 'room', 'new', 'trial'];
const RECORD_PAGES = ['boards', 'replay', 'races', 'records', 'identity'];

function Joining(): VNode {
  return (
    <main class="centred">
      <div class="card stack">
        <h1 class="loading">Joining</h1>
        <a class="button" href={paths.title}>
          Cancel
        </a>
      </div>
    </main>
  );
}

/** The title screen and rooms, which share their backdrop and their music. */
function Game(): VNode {
  const inRoom = ROOM_PAGES.includes(route.value.page);
  const { session, failure } = useVisit(inRoom ? route.value : undefined);
  useEffect(() => {
    // The renderer loads behind the menus, so that no countdown waits for it.
    import('../draw/show.ts').catch(reportFault);
    setMusicPlaying(true);
    return () => setMusicPlaying(false);
  }, []);
  const retry = (password?: string): void =>
    navigate(location.hash, { replace: true, state: { ...history.state, ...(password && { password }) } });
  return (
    <>
      {!session?.showsRace && <Backdrop starts={!inRoom || session !== undefined} />}
      {!inRoom && <Title />}
      {inRoom && !session && !failure && <Joining />}
      {session && <RoomScreen session={session} />}
      {failure && <FailureScreen failure={failure} onRetry={retry} />}
      <Toast />
    </>
  );
}

export function App(): VNode {
  useErrorBoundary(reportFault);
  const { page } = route.value;
  if (fault.value) return <FailureScreen failure={fault.value} />;
  if (RECORD_PAGES.includes(page)) return <Records />;
  return page === 'editor' ? <Editor /> : <Game />;
}
