import { IDENTITY_HEADER } from '#shared/replay/records.ts';
import { BASE_URL } from '../ui/routes.ts';
import { getIdentity } from './identity.ts';

/** Rejects with a message for the player. */
export async function request(path: string): Promise<Response> {
  const response = await fetch(new URL(`api/${path}`, BASE_URL), {
    headers: { [IDENTITY_HEADER]: getIdentity() },
  }).catch(() => {
    throw new Error('The server cannot be reached. Check your connection.');
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server could not answer (status ${response.status}).`);
}

export async function getJson<Answer>(path: string): Promise<Answer> {
  return (await request(path)).json();
}
