import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, describe, expect, test } from 'vitest';
import { restore } from '#server/store/backup.ts';
import { openDatabase } from '#server/store/database.ts';
import { locate } from '#server/store/location.ts';
import { OPERATIONS as ops } from '#server/store/operations.ts';
import { openStore } from '#server/store/store.ts';
import { tempFolder } from '../support/process.ts';
import { raceOf, recordBotRace } from '../support/races.ts';
import { describeProcesses } from '../support/storage-processes.ts';
import { describeQueries } from '../support/storage-queries.ts';

const folder = tempFolder('storage');
const newHome = async () => ({ dataDir: mkdtempSync(join(folder.path, 'data-')) });
afterAll(folder.remove);

describe('queries on SQLite', () => describeQueries(newHome));
describe('processes on SQLite', () => describeProcesses(newHome));

test('a full database refuses a race whole, and takes it once there is room', async () => {
  const db = await openDatabase(locate(await newHome()));
  const race = raceOf(recordBotRace().recording, { ann: [30_000] });
  await sql`pragma max_page_count = 1`.execute(db);
  await expect(ops.saveRace(db, race, Infinity)).rejects.toThrow('full');
  expect(await ops.readRace(db, race.id)).toBeUndefined();
  await sql`pragma max_page_count = 10000`.execute(db);
  await ops.saveRace(db, race, Infinity);
  expect(await ops.readRace(db, race.id)).toMatchObject({ hasReplay: true });
  await db.destroy();
});

test("restoring from a server's own file takes the races that are still in its log", async () => {
  const home = await newHome();
  const db = await openDatabase(locate(home));
  await sql`pragma wal_checkpoint`.execute(db);
  await ops.saveRace(db, raceOf(recordBotRace().recording, { ann: [30_000] }), Infinity);
  expect(await restore(join(home.dataDir, 'hairpin.sqlite'), await newHome())).toMatchObject({ races: 1 });
  await db.destroy();
});

test('a file that is no database stops the start, by name', async () => {
  const home = await newHome();
  writeFileSync(
    join(home.dataDir, 'hairpin.sqlite'),
    'some other text, long enough to be taken for a header'.repeat(9),
  );
  await expect(openStore({ ...home, log: pino({ enabled: false }) })).rejects.toThrow(
    /hairpin\.sqlite: .*not a database\. Restore a backup/,
  );
});
