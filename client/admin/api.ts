import { signal } from '@preact/signals';
import { useLoad } from '../ui/use-load.ts';

const TOKEN_KEY = 'hairpin-admin-token';

/** Kept only for this tab, and sent only in a header, so that no other site can act with it. */
export const token = signal(sessionStorage.getItem(TOKEN_KEY) ?? '');
/** How the last action went. */
export const outcome = signal<{ ok: boolean; text: string } | undefined>(undefined);
/** Counts actions, so that whatever is on show is read again after each. */
const actions = signal(0);

export const authorization = (value = token.value): Record<string, string> => ({ Authorization: `Bearer ${value}` });

export function setToken(value: string): void {
  sessionStorage.setItem(TOKEN_KEY, value);
  token.value = value;
}

/** `path` is under `api/`. A file is sent as it is, and any other body as JSON. */
export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const init = { method, headers: authorization(), body: body instanceof File ? body : JSON.stringify(body) };
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error('The server does not answer.');
  });
  if (response.status === 401) setToken('');
  const answer = await response.json().catch(() => undefined);
  if (!response.ok) throw new Error(answer?.error ?? `The server answered with status ${response.status}.`);
  return answer;
}

/** Makes a change under `api/admin/`, says how it went, and gives whether it worked. */
export async function act(done: string, method: string, path: string, body?: object): Promise<boolean> {
  outcome.value = await request(method, `admin/${path}`, body).then(
    () => ({ ok: true, text: done }),
    (error) => ({ ok: false, text: error.message }),
  );
  actions.value++;
  return outcome.value.ok;
}

/** The answer at `path`, kept fresh. The last good one stays while there is an error. */
export function useAnswer<Answer>(path: string, refreshMs = 5000): { answer?: Answer; error?: string } {
  const { value, error } = useLoad(() => request<Answer>('GET', path), { inputs: [path, actions.value], refreshMs });
  return { answer: value, error };
}
