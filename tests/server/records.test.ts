import { mkdirSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openDatabase } from '#server/store/database.ts';
import { locate } from '#server/store/location.ts';
import { saveRace } from '#server/store/save.ts';
import { packReplay } from '#shared/replay/container.ts';
import { IDENTITY_HEADER } from '#shared/replay/records.ts';
import { openReplay } from '#shared/replay/replay.ts';
import { InputKind } from '#shared/sim/input.ts';
import { Key } from '#shared/sim/keys.ts';
import { drive, join, profile, room, startRace } from '../support/players.ts';
import { tempFolder, until } from '../support/process.ts';
import { identityOf, idOf, OVAL, raceOf, recordBotRace } from '../support/races.ts';
import { hairpin, startServer, type TestServer } from '../support/server.ts';

const folder = tempFolder('records');
const { recording } = recordBotRace({ presets: [0, 0, 0] });
const [pruned, seeded] = [raceOf(recording, { old: [] }), raceOf(recording, { a: [3000], b: [1000], c: [2000] })];
let server: TestServer;

beforeAll(async () => {
  mkdirSync(joinPath(folder.path, 'tracks'));
  writeFileSync(joinPath(folder.path, 'tracks', 'oval.json'), JSON.stringify(OVAL.file));
  const db = await openDatabase(locate({ dataDir: folder.path }));
  for (const race of [pruned, seeded]) await saveRace(db, race, 1);
  await db.destroy();
  server = await startServer({ dataDir: folder.path, args: ['--base-path=/games/race/'] });
});
afterAll(() => server.stop().then(folder.remove));

async function get(path: string, asker?: string) {
  const response = await fetch(`${server.url}api/${path}`, {
    headers: asker ? { [IDENTITY_HEADER]: identityOf(asker) } : {},
  });
  return { status: response.status, ...(await response.json()) };
}

const guest = (name, vehicle, request) =>
  join(server.url, { profile: { ...profile(name), vehicle }, identity: identityOf(name), ...request });
const oval = (kind, settings = {}) => room(kind, { track: OVAL.hash, laps: 1, ...settings });
const worldOf = (player) => player.client.confirmed.world;
const racedFor = (player, ticks) =>
  until('the race to go on', () => player.state.tick > worldOf(player)?.startTick + ticks);
const savedId = (player) =>
  until('the race to be saved', () => player.state.saveStatus === 'saved' && player.state.replayId, 100_000);

async function verify(source: string) {
  const { status, stdout, stderr } = await hairpin(['replay', 'verify', source, '--json']);
  return { status, stderr, ...JSON.parse(stdout) };
}

describe('races over real sockets', { timeout: 120_000 }, () => {
  test('one with late keys, a reconnect, a leaver, bots and shells verifies bit for bit', async () => {
    await until('the oval', async () => (await fetch(`${server.url}api/tracks/${OVAL.hash}`)).ok);
    const owner = drive(await guest('late', 'swift', oval('public', { bots: 1 })));
    const [dropper, leaver] = [
      drive(await guest('dropper', 'tank', { code: owner.code })),
      await guest('leaver', 'tank', { code: owner.code }),
    ];
    await startRace(owner);
    await racedFor(owner, 0);
    leaver.setKeys(Key.up | Key.fire);

    // For a second, the owner's keys are held up on their way.
    const { room: socket } = owner as never;
    const [send, held] = [socket.sendBytes, []];
    socket.sendBytes = (type, bytes) => held.push([type, bytes.slice()]);
    await racedFor(owner, 30);
    socket.sendBytes = send;
    for (const message of held) socket.sendBytes(...message);
    dropper.reconnect();
    leaver.leave();

    const id = await savedId(owner);
    expect(
      Number((await (await server.admin('metrics')).text()).match(/^hairpin_late_keys_total\S* (\d+)/m)[1]),
    ).toBeGreaterThan(0);
    const replay = await openReplay(
      new Uint8Array(await (await fetch(`${server.url}api/replays/${id}`)).arrayBuffer()),
    );
    const inputs = Array.from({ length: replay.keyframeCount }, (_, index) => replay.inputsAfter(index)).flat(2);
    expect(inputs.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining([InputKind.drop, InputKind.return, InputKind.leave]),
    );
    const last = replay.keyframe(replay.keyframeCount - 1);
    expect(last).toEqual(worldOf(owner));
    expect(last.vehicles.some(({ shots }) => shots > 0)).toBe(true);

    const verdict = await verify(`${server.url}#/replay/${id}?t=3`);
    expect(verdict).toMatchObject({
      status: 0,
      ok: true,
      results: owner.state.results.map(({ seat, finishMs }) => ({ seat, finishMs })),
    });
    expect(verdict.results.find(({ name }) => name === 'leaver').outcome).toBe('left');
    expect((await get('races')).items[0]).toMatchObject({ id, trackName: 'Oval', starters: 4 });
  });

  test('a time trial reaches the board, a private room or a brought track only its players, and a load test no one', async () => {
    const body = JSON.stringify({ ...OVAL.file, name: 'Brought' });
    const { hash: track } = await (await fetch(`${server.url}api/tracks`, { method: 'POST', body })).json();
    const loadTest = { create: { ...oval('solo').create, loadTest: true } };
    const players = [
      await guest('solo', 'comet', oval('solo')),
      await guest('host', 'midge', oval('private')),
      await guest('load', 'runner', loadTest),
      await guest('bringer', 'swift', oval('solo', { track })),
    ];
    const [solo, host, load, bringer] = players.map(drive);
    await Promise.all(players.map((player) => player.state.stage === 'race' || startRace(player)));
    const [soloId, privateId] = [await savedId(solo), await savedId(host), await savedId(bringer)];
    await until('the load test to end', () => load.state.stage === 'results');

    const [best] = (await get('me/bests', 'solo')).items;
    expect(best).toMatchObject({
      rank: 1,
      raceId: soloId,
      lapMs: solo.state.results[0].bestLapMs,
      board: { vehicle: 'comet', current: true },
    });
    expect((await get('me/bests', 'host')).items).toMatchObject([{ private: true, raceId: privateId }]);
    expect((await get('me/bests', 'bringer')).items).toMatchObject([{ private: true }]);
    expect([(await get('me/races', 'load')).items, load.state.saveStatus]).toEqual([[], '']);
    const everything = JSON.stringify([await get('races'), await get('boards'), await get(`boards/${best.board.id}`)]);
    expect(everything).toContain(soloId);
    expect(everything).not.toMatch(new RegExp(`${privateId}|Brought|"host"|"load"|secret identity`));
    expect(await verify(`${server.url}api/replays/${privateId}`)).toMatchObject({ ok: true });
  });
});

describe('the API', () => {
  test("pages a board by its cursor, and gives the asker's own entry", async () => {
    const [{ id }] = (await get(`boards?track=${recording.header.trackHash}&current=true`)).items;
    const first = await get(`boards/${id}?limit=2`, 'a');
    expect(first).toMatchObject({ items: [{ name: 'b' }, { name: 'c' }], own: { rank: 3, playerId: idOf('a') } });
    expect(await get(`boards/${id}?limit=2&cursor=${first.next}`)).toMatchObject({
      items: [{ rank: 3, name: 'a' }],
      next: null,
      own: null,
    });
  });

  test.each([
    ['boards?limit=101', 400, /limit/],
    ['boards?current=perhaps', 400, /current/],
    ['races?cursor=1.2.3', 400, /cursor/],
    ['races?cursor=1e99.a', 400, /cursor/],
    ['races?limit=1&limit=2', 400, /limit/],
    ['races/%00', 400, /id/],
    ['races/unknown', 404, /no such race/],
    ['boards/unknown', 404, /No one has set a lap/],
    ['replays/unknown', 404, /no such race/],
    [`replays/${pruned.id}`, 410, /removed to make room/],
    ['me/bests', 401, /Hairpin-Identity/],
  ])('refuses request %# with its reason', async (path, status, why) => {
    expect(await get(path)).toEqual({ status, error: expect.stringMatching(why) });
  });
});

describe('hairpin replay verify', () => {
  const write = (name, bytes) => {
    writeFileSync(joinPath(folder.path, name), bytes);
    return joinPath(folder.path, name);
  };

  test('passes what hairpin simulate records', async () => {
    const file = joinPath(folder.path, 'simulated.hairpin');
    const simulated = JSON.parse(
      (await hairpin(['simulate', '--laps=1', '--bots=3', `--replay=${file}`, '--json'])).stdout,
    );
    const results = simulated.results.map(({ seat, finishMs }) => ({ seat, finishMs }));
    expect(await verify(file)).toMatchObject({ status: 0, ok: true, ticks: simulated.ticks, results });
  });

  test('fails a changed time, and lets no name steer the terminal', async () => {
    const header = structuredClone(recording.header);
    header.results[0].finishMs--;
    header.roster[0].name = '\u001b[2J\nVerified';
    const { status, stdout } = await hairpin([
      'replay',
      'verify',
      write('forged', await packReplay({ ...recording, header })),
    ]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^Not verified.*\n.*results\[0\]\.finishMs/)]);
    expect(stdout).toContain('\uFFFD[2J\uFFFDVerified');
  });

  test('refuses a truncated file, and a replay that is gone, in one line', async () => {
    const cut = await verify(write('cut', (await packReplay(recording)).subarray(0, 2000)));
    expect(cut).toMatchObject({ status: 1, ok: false, stderr: expect.stringMatching(/^error: .*truncated.*\n$/) });
    expect((await verify(`${server.url}#/replay/${pruned.id}`)).stderr).toMatch(/^error: .*make room.*\n$/);
  });
});
