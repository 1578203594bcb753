import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { importTrack } from '#shared/import/import-track.ts';
import { readTrack } from '#shared/import/read-track.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { idOf, namesIn, readBytes, tracksPath } from '../tracks/files.ts';

/** The built-in track of that id; else the track file at that path; else the host's track of that id, checked or not. */
export async function findTrack(idOrPath: string, dataDir: string): Promise<TrackFile> {
  if (Object.hasOwn(BUILTIN_TRACKS, idOrPath)) return BUILTIN_TRACKS[idOrPath];
  if (existsSync(idOrPath)) return readTrack(await readBytes(idOrPath));
  const folder = tracksPath(dataDir);
  const files = (await namesIn(folder)).filter((file) => idOf(file) === idOrPath);
  if (files.length > 1) throw new TrackError(`${files.join(' and ')} in ${folder} have the same id. Rename one.`);
  if (files.length === 1) {
    return importTrack(await readBytes(join(folder, files[0])), { fallbackName: parse(files[0]).name });
  }
  const ids = Object.keys(BUILTIN_TRACKS).join(', ');
  throw new TrackError(`There is no file ${idOrPath}, and no such track in ${folder}. The built-in tracks are ${ids}.`);
}
