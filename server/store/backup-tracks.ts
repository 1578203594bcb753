import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sql } from 'kysely';
import { writeWhole } from '../files.ts';
import { tracksPath } from '../tracks/files.ts';
import type { Home } from './location.ts';
import type { Database } from './tables.ts';

// The host's own tracks are files in the data folder. A backup carries them in a table that only backups have.

/** Returns how many there were. */
export async function packTracks(backup: Database, { dataDir }: Home): Promise<number> {
  const folder = tracksPath(dataDir);
  await sql`drop table if exists track_files`.execute(backup);
  await sql`create table track_files (name text primary key, content blob not null)`.execute(backup);
  let count = 0;
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    const path = join(folder, name);
    if (!existsSync(path) || !(await stat(path)).isFile()) continue;
    await sql`insert into track_files values (${name}, ${await readFile(path)})`.execute(backup);
    count++;
  }
  return count;
}

/** Returns how many it wrote. A file that is already there is left alone. */
export async function unpackTracks(backup: Database, { dataDir }: Home): Promise<number> {
  const folder = tracksPath(dataDir);
  // A plain copy of a server's database restores too.
  await sql`create table if not exists track_files (name text, content blob)`.execute(backup);
  const { rows } = await sql<{ name: string; content: ArrayBuffer }>`select * from track_files`.execute(backup);
  const missing = rows.filter(({ name }) => !existsSync(join(folder, basename(name))));
  for (const { name, content } of missing) await writeWhole(join(folder, basename(name)), new Uint8Array(content));
  return missing.length;
}
