import { z } from 'zod';
import { TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { UsageError } from '../cli/output.ts';
import { MetricName } from '../metrics/names.ts';
import type { Plan, Target } from './plan.ts';
import { type Answer, ask, parseJson } from './request.ts';
import { plainLine } from './tally.ts';

const trackList = z.array(z.object({ id: z.string(), hash: z.string(), seats: z.number() }));
type TrackList = z.infer<typeof trackList>;

/** Gives the server's tracks. Throws one clear line unless a Hairpin server is there and takes the token. */
export async function checkTarget(target: Target): Promise<TrackList> {
  const { url, token } = target;
  const get = (path: string): Promise<Answer> =>
    ask(target, path).catch((error) => {
      throw new Error(`cannot reach ${url} (${plainLine(error.message)}).`);
    });
  // Health and metrics also answer outside a path prefix, so only the game's own API proves that the path is right.
  const { status, text } = await get('api/tracks');
  const tracks = trackList.safeParse(parseJson(text)).data;
  if (status === 429) throw new Error(`${url} is refusing requests from this address. Wait a minute.`);
  if (!tracks)
    throw new Error(`no Hairpin server answers at ${url} (status ${status}). Give the address that players open.`);
  if (!token) return tracks;
  const metrics = await get('metrics');
  if (metrics.status === 401) throw new Error(`${url} refused the admin token. Check --token or HAIRPIN_ADMIN_TOKEN.`);
  if (!metrics.text.includes(MetricName.tickLateness)) {
    throw new Error(`${url}metrics gave no figures (status ${metrics.status}). Does a proxy block it?`);
  }
  return tracks;
}

/** The hash of the track that the plan names by its id. Players who found no place on the grid would only watch. */
export function chooseTrack(tracks: TrackList, { track, roomSize }: Plan): string {
  const roomy = tracks.filter(({ seats }) => seats >= roomSize);
  if (roomy.length === 0) throw new UsageError(`none of the server's tracks has a grid for ${roomSize}.`);
  if (track === TRACK_BY_VOTE) return track;
  const named = roomy.find(({ id }) => id === track);
  if (named) return named.hash;
  const ids = plainLine(roomy.map(({ id }) => id).join(', '));
  throw new UsageError(`the server has no track "${track}" with a grid for ${roomSize}. It has: ${ids}.`);
}
