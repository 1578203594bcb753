import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { MAX_IMPORT_BYTES, refuseLargeFile } from '#shared/import/limits.ts';
import { toId } from '#shared/import/track-text.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { cannot, reasonOf } from '../files.ts';

/** Hidden files, and what editors and Windows leave behind. */
const IGNORED = /^[.#]|~$|^(thumbs\.db|desktop\.ini)$|\.(md|bak|tmp|part|swp)$/i;

export const tracksPath = (dataDir: string): string => join(dataDir, 'tracks');

export const idOf = (file: string): string => toId(parse(file).name);

/** The sorted names in a folder that need not exist yet. */
export async function namesIn(path: string): Promise<string[]> {
  const names = await readdir(path).catch((error) => (error.code === 'ENOENT' ? [] : cannot(`read ${path}`)(error)));
  return names.filter((name) => !IGNORED.test(name)).sort();
}

/** Reads no more than the importer would take, also from a pipe. */
export async function readBytes(path: string): Promise<Uint8Array> {
  const refuse = (error: unknown): never => {
    throw new TrackError(`Cannot read ${path}: ${reasonOf(error)}.`);
  };
  refuseLargeFile((await stat(path).catch(refuse)).size);
  return buffer(createReadStream(path, { end: MAX_IMPORT_BYTES })).catch(refuse);
}
