import { fetchTracks, type TrackSummary } from '../net/api.ts';
import { useLoad } from './use-load.ts';

const RETRY_MS = 3000;

/** Shown at once on the next screen, until the server has answered again. */
let lastTracks: TrackSummary[] = [];

/** The tracks that the server lists. There are none until it has first answered. */
export function useTracks(): { tracks: TrackSummary[]; error?: string } {
  const { value, error } = useLoad(fetchTracks, { retryMs: RETRY_MS });
  lastTracks = value ?? lastTracks;
  return { tracks: lastTracks, error };
}
