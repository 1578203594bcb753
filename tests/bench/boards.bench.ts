import { sql } from 'kysely';
import { openDatabase } from '#server/store/database.ts';
import { type Home, locate } from '#server/store/location.ts';
import { saveRace } from '#server/store/save.ts';
import { IDENTITY_HEADER } from '#shared/replay/records.ts';
import { startPostgres } from '../support/postgres.ts';
import { tempFolder } from '../support/process.ts';
import { identityOf, raceOf, recordBotRace } from '../support/races.ts';
import { startServer } from '../support/server.ts';
import { atMost, note, percentile, type Row, setting, wallMs } from './harness.ts';

const REQUESTS = 200;
const LAPS_AT_ONCE = 50_000;
const FASTEST_MS = 20_000;
const SPREAD_MS = 30_000;

/** The worst case: every lap is another player's best, and all are on one board. Gives that board's id. */
async function fill(home: Home, laps: number): Promise<string> {
  const db = await openDatabase(locate(home));
  const race = raceOf(recordBotRace({ presets: [0] }).recording, { slowest: [FASTEST_MS + SPREAD_MS] });
  await saveRace(db, race, Infinity);
  const { id } = await db.selectFrom('boards').select('id').executeTakeFirstOrThrow();
  for (let first = 1; first < laps; first += LAPS_AT_ONCE) {
    const last = Math.min(laps, first + LAPS_AT_ONCE) - 1;
    await sql`
    with recursive lap (n) as (select cast(${sql.lit(first)} as bigint) union all select n + 1 from lap where n < ${sql.lit(last)})
    insert into bests
    select 'player-' || (n * 7919 % 1000003) || '-' || n, ${id}, 0, ${sql.lit(FASTEST_MS)} + n * 104729 % ${sql.lit(SPREAD_MS)},
      1700000000000 + n, 'Driver ' || n, 0, ${race.id}, 0, 1
    from lap`.execute(db);
  }
  // PostgreSQL does this by itself as a table grows.
  if (home.databaseUrl) await sql`vacuum analyze`.execute(db);
  await db.destroy();
  return id;
}

async function measure(engine: string, home: Home): Promise<Row[]> {
  const laps = setting('laps', 1_000_000);
  note(`  filling ${engine} with ${laps} laps`);
  const id = await fill(home, laps);
  const server = await startServer({ dataDir: home.dataDir, env: { DATABASE_URL: home.databaseUrl ?? '' } });
  const row = async (what: string, pathOf: (request: number) => string, headers = {}): Promise<Row> => {
    const timesMs: number[] = [];
    for (let request = 0; request < REQUESTS; request++) {
      const read = async (): Promise<void> => {
        const response = await fetch(`${server.url}api/${pathOf(request)}`, { headers });
        if (!(await response.json()).items?.length) throw new Error(`${pathOf(request)} gave no items.`);
      };
      timesMs.push(await wallMs(read));
    }
    return atMost(20, { figure: `${engine}: ${what} over HTTP, p95`, unit: 'ms', ours: percentile(timesMs, 0.95) });
  };
  const depth = (request: number): number => FASTEST_MS + Math.floor((request * SPREAD_MS) / REQUESTS);
  try {
    return [
      await row('first page', () => `boards/${id}`),
      await row('page of 100 at any depth', (request) => `boards/${id}?limit=100&cursor=1.${depth(request)}.0.a`),
      await row("page with the last driver's own entry", () => `boards/${id}`, {
        [IDENTITY_HEADER]: identityOf('slowest'),
      }),
      await row('list of boards', () => 'boards'),
    ];
  } finally {
    await server.stop();
  }
}

/** Leaderboard pages from a million laps. `postgres=1` measures a PostgreSQL server as well. */
export default async function boards(): Promise<Row[]> {
  const folder = tempFolder('bench');
  const postgres = setting('postgres', 0) ? await startPostgres() : undefined;
  try {
    const rows = await measure('SQLite', { dataDir: folder.path });
    return postgres
      ? [...rows, ...(await measure('PostgreSQL', { dataDir: folder.path, databaseUrl: postgres.url }))]
      : rows;
  } finally {
    await postgres?.remove();
    folder.remove();
  }
}
