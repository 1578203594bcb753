import '../editor/no-eval.ts';
import { receiveReplay } from '#shared/replay/container.ts';
import { type GhostLap, ghostOf } from '#shared/replay/ghost.ts';
import { boardIdOf } from '#shared/replay/hashes.ts';
import type { LapLink, Page, PersonalBest } from '#shared/replay/records.ts';
import { openReplay, type Replay } from '#shared/replay/replay.ts';
import { CURRENT_RULES } from '#shared/replay/rules.ts';
import { request } from '../net/api.ts';
import { asPlayer, getRecords } from './api.ts';

export interface LoadedReplay {
  replay: Replay;
  file: Blob;
}

export async function readReplay(stream: ReadableStream<Uint8Array>): Promise<LoadedReplay> {
  const bytes = await receiveReplay(stream);
  return { replay: await openReplay(bytes), file: new Blob([bytes]) };
}

export async function fetchReplay(raceId: string): Promise<LoadedReplay> {
  const { body } = await request(`replays/${encodeURIComponent(raceId)}`, asPlayer());
  return readReplay(body as ReadableStream<Uint8Array>);
}

export async function fetchGhost({ raceId, seat, lap }: LapLink, trackHash: string): Promise<GhostLap> {
  const { replay } = await fetchReplay(raceId);
  if (replay.track.hash !== trackHash) throw new Error('That ghost drove another track.');
  return ghostOf(replay, seat, lap);
}

/** The ghost of the player's best lap, if they have one whose replay is still kept. */
export async function fetchOwnGhost(trackHash: string, vehicle: string): Promise<GhostLap | undefined> {
  const board = boardIdOf({ trackHash, vehicle, ...CURRENT_RULES });
  const [best] = (await getRecords<Page<PersonalBest>>(`me/bests?board=${board}`)).items;
  return best?.hasReplay ? fetchGhost(best, trackHash) : undefined;
}
