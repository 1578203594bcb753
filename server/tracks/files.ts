import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { MAX_IMPORT_BYTES, refuseLargeFile } from '#shared/import/limits.ts';
import { readTrack } from '#shared/import/read-track.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { reasonOf } from '../files.ts';

/** Reads no more than the importer would take, also from a pipe. */
export async function readBytes(path: string): Promise<Uint8Array> {
  const refuse = (error: unknown): never => {
    throw new TrackError(`Cannot read ${path}: ${reasonOf(error)}.`);
  };
  refuseLargeFile((await stat(path).catch(refuse)).size);
  return buffer(createReadStream(path, { end: MAX_IMPORT_BYTES })).catch(refuse);
}

/** The built-in track of that id, or else the track file at that path. */
export async function findTrack(idOrPath: string): Promise<TrackFile> {
  if (Object.hasOwn(BUILTIN_TRACKS, idOrPath)) return BUILTIN_TRACKS[idOrPath];
  if (existsSync(idOrPath)) return readTrack(await readBytes(idOrPath));
  const ids = Object.keys(BUILTIN_TRACKS).join(', ');
  throw new TrackError(`There is no file ${idOrPath}, and no such built-in track. Those are ${ids}.`);
}
