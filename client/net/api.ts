import type { RoomListing } from '#shared/protocol/messages.ts';
import type { TrackSummary as Summary } from '#shared/track/summary.ts';

/** Only a track that the server lists has an id. */
export type TrackSummary = Summary & { id?: string; builtIn?: boolean };

/** Rejects with a sentence for the player. */
async function request<Body>(path: string, init?: RequestInit): Promise<Body> {
  const response = await fetch(path, init).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body) return body;
  throw new Error(body?.error ?? 'The server is not answering.');
}

export const fetchTracks = (): Promise<TrackSummary[]> => request('api/tracks');

export const fetchRooms = (): Promise<RoomListing[]> => request('api/rooms');

/** The address by which others reach this server, if the page was opened on its own machine. */
export const fetchLanUrl = (): Promise<{ url: string | null }> => request('api/lan-url');

/** Has the server check a track file and keep it for a room's use. */
export function bringTrack(file: File): Promise<TrackSummary> {
  const query = new URLSearchParams({ name: file.name.replace(/\.\w+$/, '') });
  return request(`api/tracks?${query}`, { method: 'POST', body: file });
}
