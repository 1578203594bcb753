import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { TrackError } from '#shared/track/kinds.ts';
import { writeWhole } from '../files.ts';
import { workerFile } from './job-queue.ts';
import type { VettedTrack } from './jobs.ts';

/** Where a check's result is kept, so that a start does not have bots drive every track again. */
export interface CheckNote {
  path: string;
  isReadOnly: boolean;
}

type Outcome = { track: VettedTrack } | { refusal: string };

function outcomeOf(check: () => VettedTrack): Outcome {
  try {
    return { track: check() };
  } catch (error) {
    if (error instanceof TrackError) return { refusal: error.message };
    throw error;
  }
}

/** The note's result if this very build made it of these very bytes, and otherwise that of `check`. */
export async function remembered(note: CheckNote, bytes: Uint8Array, check: () => VettedTrack): Promise<VettedTrack> {
  // The worker's file names the rest of its code by content hashes.
  const build = await readFile(workerFile());
  const key = createHash('sha256').update(build).update(bytes).digest('hex');
  const known = await readFile(note.path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  const isKnown = known?.key === key;
  const outcome: Outcome = isKnown ? known : outcomeOf(check);
  // Without its note, a track is only checked again.
  if (!isKnown && !note.isReadOnly) await writeWhole(note.path, JSON.stringify({ key, ...outcome })).catch(() => {});
  if ('refusal' in outcome) throw new TrackError(outcome.refusal);
  return outcome.track;
}
