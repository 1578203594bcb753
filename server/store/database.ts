import { access, constants, mkdir, writeFile } from 'node:fs/promises';
import { Socket } from 'node:net';
import { dirname } from 'node:path';
import { CamelCasePlugin, type Dialect, Kysely, Migrator, PostgresDialect, SqliteDialect, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { cannot, reasonOf } from '../files.ts';
import { FOREIGN_DATABASE, type Location, NEWER_DATABASE } from './location.ts';
import { MIGRATIONS } from './migrations.ts';
import type { Database } from './tables.ts';

/** How long to wait for a connection, or for another process's lock. */
const WAIT_MS = 5000;
/** A connection to PostgreSQL that is this quiet has failed. One that is merely idle is closed sooner. */
const SILENCE_MS = 15_000;

async function sqlite(file: string): Promise<Dialect> {
  const { default: Sqlite } = await import('libsql');
  await mkdir(dirname(file), { recursive: true, mode: 0o700 }).catch(cannot(`make ${dirname(file)}`));
  // It holds the links of private races, and banned addresses. SQLite would let every user read a file that it made.
  await writeFile(file, '', { flag: 'wx', mode: 0o600 }).catch(
    (error) => error.code === 'EEXIST' || cannot(`make ${file}`)(error),
  );
  const database = new Sqlite(file, { timeout: WAIT_MS });
  // A statement's native memory is freed only when it is collected, so each is made once.
  const prepare = database.prepare.bind(database);
  const statements = new LRUCache<string, ReturnType<typeof prepare>>({
    max: 200,
    memoMethod: (text) => prepare(text),
  });
  database.prepare = ((text: string) => statements.memo(text)) as typeof prepare;
  // A commit is on the disk before it returns, so that what was shown as saved outlasts a power cut too.
  database.exec('pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = on');
  return new SqliteDialect({ database });
}

function impatientSocket(): Socket {
  const socket = new Socket();
  return socket.setTimeout(SILENCE_MS, () => socket.destroy(new Error('PostgreSQL has stopped answering.')));
}

async function postgres(url: string): Promise<Dialect> {
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 4,
    keepAlive: true,
    connectionTimeoutMillis: WAIT_MS,
    idleTimeoutMillis: SILENCE_MS / 2,
    // pg's own `query_timeout` would put a connection back in the pool with half a transaction open.
    stream: impatientSocket,
    // A machine that vanishes in mid-write must not hold the writers' lock for ever.
    idle_in_transaction_session_timeout: SILENCE_MS,
  });
  // A lost connection fails its next query. Unheard, its error event would end the thread.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return new PostgresDialect({ pool });
}

export async function connect(location: Location): Promise<Database> {
  const dialect = 'url' in location ? await postgres(location.url) : await sqlite(location.file);
  return new Kysely({ dialect, plugins: [new CamelCasePlugin()] });
}

/** Other programs use Kysely too, under migrations of their own. */
export async function migrationsRun(db: Database): Promise<number> {
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  if (rows.length > 0 && !rows.some(({ name }) => name in MIGRATIONS)) throw new Error(FOREIGN_DATABASE);
  return rows.length;
}

async function runMigrations(db: Database): Promise<void> {
  const provider = { getMigrations: async () => MIGRATIONS };
  const { error } = await new Migrator({ db: db.withoutPlugins(), provider }).migrateToLatest();
  if (!error) return;
  if (/(table|relation) \S+ already exists/.test(String(error))) throw new Error(FOREIGN_DATABASE);
  if (!/previously executed migration .* is missing/.test(String(error))) throw error;
  await migrationsRun(db);
  throw new Error(NEWER_DATABASE);
}

/** SQLite would say only that it cannot open the file. */
async function checkWritable(file: string): Promise<void> {
  for (const path of [dirname(file), file]) {
    await access(path, constants.R_OK | constants.W_OK).catch((error) => {
      if (error.code !== 'ENOENT') throw new Error(`${path} cannot be written to: ${reasonOf(error)}.`);
    });
  }
}

/** SQLite does not wait for another process that is making the same switch, so we do. */
async function useWriteAheadLog(db: Database): Promise<void> {
  for (const deadline = Date.now() + WAIT_MS; ; await new Promise((resolve) => setTimeout(resolve, 20))) {
    try {
      await sql`pragma journal_mode = wal`.execute(db);
      return;
    } catch (error) {
      if (Object(error).code !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
    }
  }
}

/** Safe for any number of processes at once, and if one of them is killed. */
async function migrate(db: Database, location: Location): Promise<void> {
  if ('url' in location) return runMigrations(db);
  await useWriteAheadLog(db);
  // On SQLite, Kysely takes no lock and opens no transaction.
  await sql`begin immediate`.execute(db);
  await runMigrations(db);
  await sql`commit`.execute(db);
}

/** Connects and brings the tables up to date. */
export async function openDatabase(location: Location): Promise<Database> {
  if ('file' in location) await checkWritable(location.file);
  const db = await connect(location);
  try {
    await migrate(db, location);
    return db;
  } catch (error) {
    // libsql keeps a connection, and so its lock, until the statements made on it are collected.
    if ('file' in location) await sql`rollback`.execute(db).catch(() => {});
    await db.destroy();
    throw error;
  }
}
