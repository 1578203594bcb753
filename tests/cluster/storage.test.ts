import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startLink } from '../support/link.ts';
import { drive, join as joinRoom, room, startRace } from '../support/players.ts';
import { type Postgres, startPostgres } from '../support/postgres.ts';
import { tempFolder, until } from '../support/process.ts';
import { OVAL } from '../support/races.ts';
import { buildSaver } from '../support/savers.ts';
import { hairpin, startServer } from '../support/server.ts';
import { describeProcesses, expectWhole, killRepeatedly } from '../support/storage-processes.ts';
import { describeQueries } from '../support/storage-queries.ts';

const folder = tempFolder('storage');
let postgres: Postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove().finally(folder.remove));

const sqliteHome = async () => ({ dataDir: mkdtempSync(join(folder.path, 'data-')) });
const postgresHome = async () => ({ ...(await sqliteHome()), databaseUrl: await postgres.createDatabase() });

describe('queries on PostgreSQL', () => describeQueries(postgresHome));
describe('processes on PostgreSQL', () => describeProcesses(postgresHome));

describe('faults', () => {
  let saver: Awaited<ReturnType<typeof buildSaver>>;
  beforeAll(async () => {
    saver = await buildSaver();
  });
  afterAll(() => saver.remove());

  test.concurrent.each([
    ['SQLite', sqliteHome],
    ['PostgreSQL', postgresHome],
  ])(
    'on %s, 50 SIGKILLs lose no result that was shown as saved, and leave none without its replay',
    async (_, newHome) => {
      await killRepeatedly(saver, await newHome(), 50);
    },
  );

  /** Between `breakIt` and `mend` the process must say that it is retrying, and afterwards go on saving. */
  async function expectRecovery(home, breakIt, mend) {
    const program = saver.start(home, 10_000);
    try {
      await program.printed(/^saved/m);
      await breakIt(program.child.pid);
      await program.printed(/^retrying/m);
      await program.printed(/races cannot be saved/);
      const savedBefore = program.savedIds().length;
      await mend(program.child.pid);
      await until('saving to go on', () => program.savedIds().length > savedBefore + 3);
      await program.printed(/being saved again/);
    } finally {
      await program.kill();
    }
    expect(program.output.stdout).not.toMatch(/^lost/m);
    await expectWhole(home, program.savedIds());
  }

  test.concurrent('a connection that goes silent in mid-write is given up, and leaves no half of a race', async () => {
    const home = await postgresHome();
    const link = await startLink(postgres.port, { roundTripMs: 2 });
    const databaseUrl = home.databaseUrl.replace(`:${postgres.port}/`, `:${link.port}/`);
    await expectRecovery(
      { ...home, databaseUrl },
      () => sleep(20).then(link.silence),
      () => {},
    ).finally(link.close);
  });

  test('races wait while PostgreSQL is away, and are saved when it is back', async () => {
    await expectRecovery(await postgresHome(), postgres.stop, postgres.start);
  });

  test('races wait while no file can be written, and are saved once there is room', async () => {
    const limitFiles = (bytes) => (pid) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
    await expectRecovery(await sqliteHome(), limitFiles(0), limitFiles('unlimited'));
  });

  test('a server that starts without PostgreSQL races, tells the players and the host, and saves once it comes', async () => {
    const home = await postgresHome();
    await postgres.stop();
    const server = await startServer({ env: { DATABASE_URL: home.databaseUrl } });
    onTestFinished(server.stop);
    await fetch(`${server.url}api/tracks`, { method: 'POST', body: JSON.stringify(OVAL.file) });
    const player = await startRace(drive(await joinRoom(server.url, room('public', { track: OVAL.hash, laps: 1 }))));
    await until('the player to be told', () => player.state.saveStatus === 'retrying', 100_000);
    expect(player.state.results[0].finishMs).toBeGreaterThan(0);
    expect(await (await server.admin('api/admin/storage')).json()).toMatchObject({ ok: false, queued: 1 });
    expect((await fetch(`${server.url}api/boards`)).status).toBe(503);

    await postgres.start();
    const id = await until('the race to be saved', () => player.state.replayId);
    expect((await hairpin(['replay', 'verify', `${server.url}#/replay/${id}`])).status).toBe(0);
  });
});
