import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { writeWhole } from '../files.ts';
import { workerFile } from './job-queue.ts';
import type { VettedTrack } from './jobs.ts';

/** Where a passed check is kept, so that a start does not have bots drive every track again. */
export interface CheckNote {
  path: string;
  isReadOnly: boolean;
}

/** The note's result if this very build made it of these very bytes, and otherwise that of `check`. */
export async function remembered(note: CheckNote, bytes: Uint8Array, check: () => VettedTrack): Promise<VettedTrack> {
  // The worker's file names the rest of its code by content hashes.
  const build = await readFile(workerFile());
  const key = createHash('sha256').update(build).update(bytes).digest('hex');
  const known = await readFile(note.path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (known?.key === key) return known.track;
  const track = check();
  // Without its note, a track is only checked again.
  if (!note.isReadOnly) await writeWhole(note.path, JSON.stringify({ key, track })).catch(() => {});
  return track;
}
