import { signal } from '@preact/signals';

/** Every page lives in the hash, so the game works under any path prefix. */
export const paths = {
  title: '#/',
  quickRace: '#/quick',
  rooms: '#/rooms',
  timeTrials: '#/trials',
  /** Makes the room that the route's `state` describes. */
  newRoom: '#/new',
  room: (code: string): string => `#/room/${encodeURIComponent(code)}`,
  /** Offers to make a room on a track that the server knows. */
  host: (trackHash = ''): string => `#/host/${trackHash}`,
  /** `ghost` names a lap to race against, in the words of the records pages. */
  timeTrial: (trackHash: string, options: { ghost?: string; vehicle?: string } = {}): string =>
    `#/trial/${trackHash}?${new URLSearchParams(Object.entries(options).filter(([, value]) => value))}`,
  boards: '#/boards',
  replay: (id: string): string => `#/replay/${encodeURIComponent(id)}`,
  editor: '#/editor',
} as const;

/** `#/replay/abc?t=5` is page `replay`, with `abc` in `args` and `t` in `query`. */
export interface Route {
  page: string;
  args: string[];
  query: URLSearchParams;
  state: unknown;
}

function readRoute(): Route {
  const [path, query] = location.hash.replace(/^#\/?/, '').split('?');
  const [page, ...args] = path.split('/');
  return { page, args, query: new URLSearchParams(query), state: history.state };
}

export const route = signal(readRoute());

addEventListener('hashchange', () => {
  route.value = readRoute();
});

/** With `replace`, the Back button skips the page that is being left. */
export function navigate(path: string, { replace, state }: { replace?: boolean; state?: unknown } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](state, '', path);
  route.value = readRoute();
}

/** The game's address, ending in a slash. */
export const BASE_URL = new URL('.', location.href).href;
