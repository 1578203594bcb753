import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { MAX_IMPORT_BYTES, refuseLargeFile } from '#shared/import/limits.ts';
import { readTrack } from '#shared/import/read-track.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { TrackError } from '#shared/track/kinds.ts';

/** Reads no more than the importer would take, also from a pipe. */
export async function readBytes(path: string): Promise<Uint8Array> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) throw new TrackError(`There is no file ${path}.`);
  if (stats.isDirectory()) throw new TrackError(`${path} is a folder, not a file.`);
  refuseLargeFile(stats.size);
  return buffer(createReadStream(path, { end: MAX_IMPORT_BYTES }));
}

/** The built-in track of that id, or else the track file at that path. */
export async function findTrack(idOrPath: string): Promise<TrackFile> {
  return Object.hasOwn(BUILTIN_TRACKS, idOrPath) ? BUILTIN_TRACKS[idOrPath] : readTrack(await readBytes(idOrPath));
}

/** Writes all or nothing, since a server may be scanning the folder. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const isDevice = (await stat(path).catch(() => undefined))?.isFile() === false;
  if (isDevice) return writeFile(path, content);
  const draft = join(dirname(path), `.${randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, content, { flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
