import type { RoomListing } from '#shared/protocol/messages.ts';
import type { TrackSummary as Summary } from '#shared/track/summary.ts';

/** Only a track that the server lists has an id. */
export type TrackSummary = Summary & { id?: string; builtIn?: boolean };

const NO_ANSWER = 'The server is not answering.';

/** Of a path below `api/`. Rejects with a sentence for the player. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => undefined);
  if (response?.ok) return response;
  const body = await response?.json().catch(() => undefined);
  throw new Error(body?.error ?? NO_ANSWER);
}

export async function getJson<Body>(path: string, init?: RequestInit): Promise<Body> {
  const response = await request(path, init);
  return response.json().catch(() => Promise.reject(new Error(NO_ANSWER)));
}

export const fetchTracks = (): Promise<TrackSummary[]> => getJson('tracks');

export const fetchRooms = (): Promise<RoomListing[]> => getJson('rooms');

/** The address by which others reach this server, if the page was opened on its own machine. */
export const fetchLanUrl = (): Promise<{ url: string | null }> => getJson('lan-url');

/** Has the server check a track file and keep it for a room's use. */
export function bringTrack(file: File): Promise<TrackSummary> {
  const query = new URLSearchParams({ name: file.name.replace(/\.\w+$/, '') });
  return getJson(`tracks?${query}`, { method: 'POST', body: file });
}
