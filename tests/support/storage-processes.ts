import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { restore } from '#server/store/backup.ts';
import { openDatabase } from '#server/store/database.ts';
import { type Home, locate } from '#server/store/location.ts';
import { OPERATIONS as ops } from '#server/store/operations.ts';
import { openStore } from '#server/store/store.ts';
import { createRandom } from '#shared/math/random.ts';
import { unpackReplay } from '#shared/replay/container.ts';
import { CURRENT_RULES } from '#shared/replay/rules.ts';
import { until } from './process.ts';
import { buildSaver } from './savers.ts';
import { hairpin } from './server.ts';

const fixture = (name: string) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

async function inspect<T>(home: Home, read: (db: Awaited<ReturnType<typeof openDatabase>>) => Promise<T>) {
  const db = await openDatabase(locate(home));
  return read(db).finally(() => db.destroy());
}

/** Every race that was shown as saved is there, and every race that is there is whole. Gives how many there are. */
export function expectWhole(home: Home, savedIds: string[]) {
  return inspect(home, async (db) => {
    const ids = new Set((await db.selectFrom('races').select('id').execute()).map(({ id }) => id));
    expect(savedIds.filter((id) => !ids.has(id))).toEqual([]);
    let bytes = 0;
    for (const id of ids) {
      const file = await ops.readReplayFile(db, id);
      expect((await unpackReplay(file)).header.results).toHaveLength(2);
      bytes += file.length;
    }
    expect(await ops.storedReplayBytes(db)).toBe(bytes);
    expect(await db.selectFrom('racePlayers').select('seat').execute()).toHaveLength(2 * ids.size);
    return ids.size;
  });
}

/** Kills a process that is saving races, at a random moment, `kills` times over. */
export async function killRepeatedly(saver: Awaited<ReturnType<typeof buildSaver>>, home: Home, kills: number) {
  const random = createRandom(kills);
  const savedIds: string[] = [];
  const killOne = async (kill: number) => {
    const program = saver.start(home, 10_000);
    // Some die while they start or migrate, and most in the thick of writing.
    if (kill % 10 === 0) await sleep(100 + 400 * random());
    else await program.printed(/^saved/m).then(() => sleep(40 * random()));
    await program.kill();
    expect(program.child.signalCode).toBe('SIGKILL');
    savedIds.push(...program.savedIds());
  };
  for (let kill = 0; kill < kills; kill += 2) await Promise.all([killOne(kill), killOne(kill + 1)]);
  expect(savedIds.length).toBeGreaterThanOrEqual(Math.floor(0.75 * kills));
  await expectWhole(home, savedIds);
}

/** What every database must do across processes. `newHome` gives an empty one. */
export function describeProcesses(newHome: () => Promise<Home>) {
  let saver: Awaited<ReturnType<typeof buildSaver>>;
  beforeAll(async () => {
    saver = await buildSaver();
  });
  afterAll(() => saver.remove());

  const backup = (home: Home, ...args: string[]) =>
    hairpin(['backup', ...args, '--json'], { HAIRPIN_DATA_DIR: home.dataDir, DATABASE_URL: home.databaseUrl ?? '' });

  test('two processes migrate one empty database at once, and both save to it', async () => {
    const home = await newHome();
    const programs = [saver.start(home, 10), saver.start(home, 10)];
    expect(await Promise.all(programs.map(({ exited }) => exited))).toEqual([0, 0]);
    expect(programs.map(({ output }) => output.stderr)).toEqual(['', '']);
    expect(
      await expectWhole(
        home,
        programs.flatMap((program) => program.savedIds()),
      ),
    ).toBe(20);
  });

  test('a backup taken while races are being saved restores, with the tracks of the data folder', async () => {
    const [home, fresh] = [await newHome(), await newHome()];
    const file = join(home.dataDir, 'my backup.sqlite');
    mkdirSync(join(home.dataDir, 'tracks'));
    writeFileSync(join(home.dataDir, 'tracks', 'ring.json'), 'a track');
    const program = saver.start(home, 10_000);
    await until('races to be saved', () => program.savedIds().length >= 10);
    const savedBefore = program.savedIds();
    const taken = await backup(home, file).finally(program.kill);
    expect(taken).toMatchObject({ status: 0, stderr: '' });

    // A restore that cannot write the tracks leaves no records in the way of the next.
    writeFileSync(join(fresh.dataDir, 'tracks'), '');
    await expect(restore(file, fresh)).rejects.toThrow(/Cannot write .*ring\.json/);
    rmSync(join(fresh.dataDir, 'tracks'));

    const restored = await backup(fresh, '--restore', file);
    expect(JSON.parse(restored.stdout)).toEqual(JSON.parse(taken.stdout));
    expect(await expectWhole(fresh, savedBefore)).toBe(JSON.parse(taken.stdout).races);
    expect(readFileSync(join(fresh.dataDir, 'tracks', 'ring.json'), 'utf8')).toBe('a track');
    await expect(restore(file, fresh)).rejects.toThrow('already holds records');
    expect(await backup(home, file)).toMatchObject({ status: 1, stderr: expect.stringContaining('already exists') });
  });

  test('a file that is no backup is refused before anything is written', async () => {
    const home = await newHome();
    await expect(restore(fixture('format-1.hairpin'), home)).rejects.toThrow('holds no Hairpin records');
    expect(existsSync(join(home.dataDir, 'hairpin.sqlite'))).toBe(false);
  });

  test('the checked-in database of format 1 opens, with its boards, races, replay and ban', async () => {
    const home = await newHome();
    const { raceId, results, board } = JSON.parse(readFileSync(fixture('format-1.json'), 'utf8'));
    await restore(fixture('format-1.sqlite'), home);
    const store = await openStore({ ...home, log: pino({ enabled: false }) });
    try {
      expect(await store.db.readRace(raceId)).toMatchObject({ results });
      expect(await store.db.readBoard(CURRENT_RULES, { id: board.id, limit: 10 })).toMatchObject({
        items: board.items,
      });
      expect(Buffer.from(await store.db.readReplayFile(raceId))).toEqual(readFileSync(fixture('format-1.hairpin')));
      expect(await store.db.listBans()).toMatchObject([{ kind: 'address', subject: '192.0.2.1' }]);
      expect(await store.health()).toMatchObject({ ok: true, queued: 0 });
    } finally {
      await store.close();
    }
  });

  test.each([
    ['its own migrations', "update kysely_migration set name = '001-users'"],
    ['a table of the same name', 'delete from kysely_migration'],
  ])("another program's database, with %s, is refused", async (_, change) => {
    const home = await newHome();
    await inspect(home, (db) => sql.raw(change).execute(db));
    await expect(openStore({ ...home, log: pino({ enabled: false }) })).rejects.toThrow("another program's tables");
  });

  test('a database that a newer version has migrated is refused', async () => {
    const home = await newHome();
    await inspect(home, (db) => sql`insert into kysely_migration values ('9999-future', '2999-01-01')`.execute(db));
    await expect(openStore({ ...home, log: pino({ enabled: false }) })).rejects.toThrow('written by a newer Hairpin');
  });
}
