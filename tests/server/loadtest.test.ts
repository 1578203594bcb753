import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { freePort, runProgram, startProgram, tempFolder, until } from '../support/process.ts';
import { HAIRPIN, hairpin, startServer, type TestServer } from '../support/server.ts';

/** The machine may be busy, so no test here depends on a timing. */
const LENIENT = ['--max-tick-lateness=60000', '--max-patch-gap=60000', '--max-late-keys=100'];

const folder = tempFolder('loadtest');
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ args: ['--base-path=/games/race/', '--max-players-per-address=4'] });
});
afterAll(() => server.stop().then(folder.remove));

const metric = async (name, from = server) =>
  Number((await (await from.admin('metrics')).text()).match(new RegExp(`^${name} (.*)$`, 'm'))[1]);

describe.concurrent('hairpin loadtest', () => {
  test('races on a server of its own, through latency, churn and a burst, and reports', async () => {
    const report = join(folder.path, 'report.html');
    const load = [
      '--players=12',
      '--room-size=6',
      '--duration=5',
      '--latency=100',
      '--jitter=10',
      '--burst=6',
      '--churn=200',
    ];
    // Were these read, the server would not start.
    const env = { REDIS_URL: `redis://127.0.0.1:${await freePort()}`, HAIRPIN_PORT: 'none' };
    const { status, stdout } = await hairpin(['loadtest', ...load, ...LENIENT, '--json', `--report=${report}`], env);
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({ desyncs: 0, errors: 0, errorMessages: {} });
    expect([result.passed, status]).toEqual(result.generatorSaturated ? [false, 1] : [true, 0]);
    expect(result.joins).toBeGreaterThanOrEqual(18);
    expect(result.pingP50Ms).toBeGreaterThan(85);
    for (const name of ['keyframesChecked', 'keyChangesPerRacerSecond', 'rivalErrorP95M', 'ticks', 'serverMemoryMb']) {
      expect(result[name], name).toBeGreaterThan(0);
    }
    expect(readFileSync(report, 'utf8').match(/<svg/g)).toHaveLength(12);
    await expect(fetch(result.url)).rejects.toThrow();
  });

  test('under a path prefix, the token lifts limits, rooms stay unlisted, and Ctrl-C gives what there is', async () => {
    const args = ['loadtest', `${server.url}#/room/ABCDEF`, '--players=8', '--duration=600', '--json'];
    const tester = startProgram(process.execPath, [HAIRPIN, ...args], { env: { HAIRPIN_ADMIN_TOKEN: server.token } });
    await until('a race', async () => (await metric('hairpin_key_changes_total')) > 100);
    expect(await metric('hairpin_players')).toBe(8);
    expect(await (await fetch(`${server.url}api/rooms`)).json()).toEqual([]);
    tester.child.kill('SIGINT');
    expect(await tester.exited).toBe(1);
    const result = JSON.parse(tester.output.stdout);
    expect(result).toMatchObject({
      interrupted: true,
      passed: false,
      players: 8,
      errors: 0,
      playersByNode: { main: 8 },
    });
    await until('the room to close', async () => (await metric('hairpin_rooms')) === 0);
  });

  test('fails, with the reason, when players are refused or the server freezes', async () => {
    const small = await startServer({ args: ['--max-players-per-address=3'] });
    try {
      const testing = hairpin(['loadtest', small.url, '--players=4', '--duration=6']);
      await until('a race', async () => (await metric('hairpin_key_changes_total', small)) > 0);
      small.child.kill('SIGSTOP');
      const { status, stdout } = await testing;
      expect(status).toBe(1);
      expect(stdout).toMatch(/1 × A join was refused: .*address/);
      expect(stdout).toContain('A room went silent');
      expect(stdout).toContain('Without the admin token');
      expect(stdout).toMatch(/\nFailed with 3 players.*errors/);
    } finally {
      await small.stop();
    }
  });

  test('says in one line what is wrong with the target or the options', async () => {
    const cases = [
      [[`127.0.0.1:${await freePort()}`], 1, /cannot reach .*ECONNREFUSED/],
      [[server.url, '--token=wrong'], 1, /refused the admin token/],
      [[new URL(server.url).origin], 1, /no Hairpin server answers/],
      [[server.url, '--track=nowhere'], 2, /no track "nowhere"/],
      [[server.url, '--ramp'], 2, /needs --token/],
    ];
    for (const [args, expected, message] of cases) {
      const { status, stdout, stderr } = await hairpin(['loadtest', ...args]);
      expect([status, stdout, stderr.trim().split('\n')]).toEqual([expected, '', [expect.stringMatching(message)]]);
    }
  });

  test('does not blame the server when it runs out of sockets itself', async ({ onTestFinished }) => {
    const other = await startServer();
    onTestFinished(other.stop);
    const command = [
      process.execPath,
      HAIRPIN,
      'loadtest',
      other.url,
      '--players=260',
      '--join-rate=1000',
      '--duration=1',
      '--json',
    ];
    const env = { HAIRPIN_ADMIN_TOKEN: other.token };
    const { status, stdout } = await runProgram('sh', ['-c', 'ulimit -n 256 && exec "$@"', 'sh', ...command], { env });
    expect(JSON.parse(stdout)).toMatchObject({ outcome: 'inconclusive', generatorSaturated: true, errors: 0 });
    expect(status).toBe(1);
  });
});
