import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { importTrack } from '#shared/import/import-track.ts';
import { readTrack } from '#shared/import/read-track.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { idOf, namesIn, readBytes, tracksPath } from '../tracks/files.ts';

export interface FoundTrack {
  file: TrackFile;
  /** Where in the host's folder an id led. */
  hostPath?: string;
}

/** The built-in track of that id; else the track file at that path; else the host's track of that id, checked or not. */
export async function findTrack(idOrPath: string, dataDir: string): Promise<FoundTrack> {
  if (Object.hasOwn(BUILTIN_TRACKS, idOrPath)) return { file: BUILTIN_TRACKS[idOrPath] };
  if (existsSync(idOrPath)) return { file: readTrack(await readBytes(idOrPath)) };
  const folder = tracksPath(dataDir);
  const files = (await namesIn(folder)).filter((file) => idOf(file) === idOrPath);
  if (files.length > 1) throw new TrackError(`${files.join(' and ')} in ${folder} have the same id. Rename one.`);
  if (files.length === 1) {
    const hostPath = join(folder, files[0]);
    return { file: importTrack(await readBytes(hostPath), { fallbackName: parse(hostPath).name }), hostPath };
  }
  const ids = Object.keys(BUILTIN_TRACKS).join(', ');
  throw new TrackError(`There is no file ${idOrPath}, and no such track in ${folder}. The built-in tracks are ${ids}.`);
}
