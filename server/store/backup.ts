import { existsSync, rmSync } from 'node:fs';
import { access, chmod, constants, copyFile, mkdtemp, open, rename } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Kysely, sql } from 'kysely';
import { cannot } from '../files.ts';
import { packTracks, unpackTracks } from './backup-tracks.ts';
import { connect, migrationsRun, openDatabase } from './database.ts';
import { FOREIGN_DATABASE, type Home, type Location, locate } from './location.ts';
import { MIGRATIONS } from './migrations.ts';
import { compare } from './paging.ts';
import { type Database, PRIMARY_KEYS, write } from './tables.ts';

// A backup is always a SQLite database, whichever kind it was taken from, and restores into either kind.

export interface Contents {
  races: number;
  replays: number;
  bests: number;
  bans: number;
}

type AnyDatabase = Kysely<Record<string, Record<string, unknown>>>;

const ROWS_AT_ONCE = 500;
const REPLAYS_AT_ONCE = 8;

async function using<T>(opening: Promise<Database>, work: (db: Database) => Promise<T>): Promise<T> {
  const db = await opening;
  return work(db).finally(() => db.destroy());
}

async function inTemporaryFolder<T>(parent: string, work: (file: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(parent, '.hairpin-backup-')).catch(cannot(`write in ${parent}`));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  return work(join(folder, 'copy.sqlite')).finally(() => {
    process.off('exit', remove);
    remove();
  });
}

async function count(db: Database): Promise<Contents> {
  const rows = async (table: keyof Contents): Promise<number> => {
    const query = db.selectFrom(table).select((eb) => eb.fn.countAll<number>().as('rows'));
    return (await query.executeTakeFirstOrThrow()).rows;
  };
  return {
    races: await rows('races'),
    replays: await rows('replays'),
    bests: await rows('bests'),
    bans: await rows('bans'),
  };
}

async function copyTable(from: AnyDatabase, to: AnyDatabase, table: string, key: string[]): Promise<void> {
  const isReplays = table === 'replays';
  const all = from.selectFrom(table).selectAll();
  const ordered = key
    .reduce((query, column) => query.orderBy(column), all)
    .limit(isReplays ? REPLAYS_AT_ONCE : ROWS_AT_ONCE);
  for (let rows = await ordered.execute(); rows.length > 0; ) {
    const values = isReplays ? rows.map((row) => ({ ...row, file: Buffer.from(row.file as Uint8Array) })) : rows;
    await to.insertInto(table).values(values).execute();
    // SQLite answers at once, so Ctrl-C would otherwise wait for the whole copy.
    await setImmediate();
    const lastKey = key.map((column) => rows[rows.length - 1][column]);
    rows = await ordered.where(compare(key, '>', lastKey)).execute();
  }
}

/** Into a database that holds no records. */
async function copyAll(from: Database, trx: Database): Promise<Contents> {
  if (Object.values(await count(trx)).some(Boolean)) {
    throw new Error('The database already holds records. Restore into an empty data folder or database.');
  }
  await trx.deleteFrom('totals').execute();
  for (const [table, key] of Object.entries(PRIMARY_KEYS)) {
    await copyTable(from as unknown as AnyDatabase, trx as unknown as AnyDatabase, table, key);
  }
  return count(trx);
}

/** It also tells a database of ours from any other file. */
async function schemaVersion(location: Location, name: string): Promise<number> {
  return using(connect(location), migrationsRun).catch(({ message, code }) => {
    const isForeign =
      message === FOREIGN_DATABASE || /no such table|not a database|relation .* does not exist/.test(message);
    throw new Error(isForeign ? `${name} holds no Hairpin records.` : `${name} cannot be read: ${message || code}`);
  });
}

/** A rejection handler for SQLite's own errors, which do not say which file they mean. */
const naming =
  (source: string, target: string) =>
  (error: Error & { code?: string }): never => {
    if (error.code?.startsWith('SQLITE_CORRUPT')) throw new Error(`${source} is damaged: ${error.message}.`);
    if (error.code === 'SQLITE_FULL') throw new Error(`The disk has too little room for ${target}.`);
    throw error;
  };

/** The server's own database is only read, so a backup by a newer Hairpin does not migrate it. */
async function snapshot(source: Database, location: Location, migrations: number, file: string): Promise<void> {
  if ('file' in location) {
    await sql`vacuum into ${file}`.execute(source);
    return;
  }
  if (migrations !== Object.keys(MIGRATIONS).length) {
    throw new Error('Back a PostgreSQL database up with the version of Hairpin that serves from it.');
  }
  await using(openDatabase({ file }), async (copy) => {
    // One file, with no log beside it.
    await sql`pragma journal_mode = delete`.execute(copy);
    const reading = source.transaction().setIsolationLevel('repeatable read').setAccessMode('read only');
    await reading.execute((from) => write(copy, (trx) => copyAll(from, trx)));
  });
}

async function checkReadable(file: string): Promise<void> {
  await access(file, constants.R_OK).catch((error) => {
    if (error.code !== 'ENOENT') cannot(`read ${file}`)(error);
    throw new Error(`There is no database at ${file}. Name the server's folder with --data-dir.`);
  });
}

/** Writes one instant of a database that may be in use. `out` appears whole or not at all, and is never overwritten. */
export async function backUp(home: Home, out: string): Promise<Contents & { tracks: number }> {
  const location = locate(home);
  if ('file' in location) await checkReadable(location.file);
  if (existsSync(out)) throw new Error(`${out} already exists.`);
  const name = 'file' in location ? location.file : 'The database';
  const migrations = await schemaVersion(location, name);
  return inTemporaryFolder(dirname(out), async (file) => {
    await using(connect(location), (source) => snapshot(source, location, migrations, file));
    const contents = await using(connect({ file }), async (db) => ({
      ...(await count(db)),
      tracks: await packTracks(db, home),
    }));
    const handle = await open(file, 'r+');
    // It holds the links of private races, and banned addresses.
    await handle.chmod(0o600);
    await handle.sync().finally(() => handle.close());
    await rename(file, out);
    return contents;
  }).catch(naming(name, out));
}

/** The database of a server that was killed has its latest races in the log beside it. */
async function copyWithLog(backup: string, file: string): Promise<void> {
  for (const suffix of existsSync(`${backup}-wal`) ? ['', '-wal'] : ['']) {
    await copyFile(backup + suffix, file + suffix).catch((error) =>
      cannot(error.code === 'ENOSPC' ? `copy ${backup} to ${tmpdir()} (set TMPDIR)` : `read ${backup}`)(error),
    );
    await chmod(file + suffix, 0o600);
  }
}

/** The records are committed last, so a restore that fails can be run again. */
export async function restore(backup: string, home: Home): Promise<Contents & { tracks: number }> {
  const fill = (from: Database, to: Database): Promise<Contents & { tracks: number }> =>
    write(to, async (trx) => ({ ...(await copyAll(from, trx)), tracks: await unpackTracks(from, home) }));
  // An older backup must be migrated, so the work is done on a copy.
  return inTemporaryFolder(tmpdir(), async (file) => {
    await copyWithLog(backup, file);
    await schemaVersion({ file }, backup);
    return using(openDatabase({ file }), (from) => using(openDatabase(locate(home)), (to) => fill(from, to)));
  }).catch(naming(backup, `what ${backup} holds`));
}
