import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { LocalPresence } from '@colyseus/core';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { TrackLibrary } from '#server/tracks/library.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { trackHash } from '#shared/track/hash.ts';
import { bean, csv, eight, gpx, svg, trackThrough } from '../support/circuits.ts';
import { drive, join, keepsRacing, room, startRace } from '../support/players.ts';
import { tempFolder, until } from '../support/process.ts';
import { hairpin, startServer, type TestServer } from '../support/server.ts';

const temp = tempFolder('tracks');
afterAll(temp.remove);

const at = (...names: string[]) => joinPath(temp.path, ...names);
function write(name: string, text: string) {
  mkdirSync(at(name, '..'), { recursive: true });
  writeFileSync(at(name), text);
  return at(name);
}

const GOOD = trackThrough(bean(24, 0.5));
const BAD = trackThrough(eight(40));

describe('hairpin track', () => {
  const run = async (...args: string[]) => {
    const { status, stdout } = await hairpin(['track', ...args, '--json']);
    return { status, result: JSON.parse(stdout) };
  };

  test('imports into a data directory, where list and check find the track', async () => {
    const out = at('cli', 'tracks', 'Club Circuit.json');
    const made = await run('import', write('club.gpx', gpx(bean())), '--out', out, '--length', '900');
    expect(made).toMatchObject({ status: 0, result: { ok: true, lengthM: expect.closeTo(900, -1), problems: [] } });
    const [checked, listed] = await Promise.all([run('check', out), run('list', '--data-dir', at('cli'))]);
    expect(checked).toMatchObject({ status: 0, result: { hash: made.result.hash, name: 'Morning laps' } });
    expect(listed.result.map(({ id }) => id)).toEqual([...Object.keys(BUILTIN_TRACKS), 'club-circuit']);
  });

  test("check and simulate take a host's track by its id, as the server reads it", async () => {
    write('by-id/tracks/Old Farm.csv', csv(bean()));
    const folder = ['--data-dir', at('by-id')];
    const [listed, checked, raced] = await Promise.all([
      run('list', ...folder),
      run('check', 'old-farm', ...folder),
      hairpin(['simulate', '--track', 'old-farm', '--bots', '1', '--laps', '1', '--json', ...folder]),
    ]);
    const { hash } = listed.result.find(({ id }) => id === 'old-farm');
    expect([checked.result.hash, JSON.parse(raced.stdout).trackHash]).toEqual([hash, hash]);
    write('by-id/tracks/old-farm.json', JSON.stringify(GOOD));
    expect((await run('check', 'old-farm', ...folder)).result.error).toMatch(/Old Farm.csv and old-farm.json.*same id/);
  });

  test('a refused file writes nothing, and says which flag would help', async () => {
    const refused = await run('import', write('ring.svg', svg('<circle r="9"/>')), '--out', at('none.json'));
    expect(refused).toMatchObject({
      status: 1,
      result: { ok: false, problems: [{ message: expect.stringContaining('--length') }] },
    });
    expect(existsSync(at('none.json'))).toBe(false);
  });

  test('a failed check exits with 1 and draws its problems', async () => {
    const { status, result } = await run('check', write('bad.json', JSON.stringify(BAD)), '--svg', at('bad.svg'));
    expect([status, result.problems[0]]).toEqual([1, expect.objectContaining({ kind: 'missed-gate', atM: 0 })]);
    expect(readFileSync(at('bad.svg'), 'utf8')).toContain('The start line can be missed');
  });

  test('never writes over the file that it reads', async () => {
    const path = write('own.csv', csv(bean()));
    expect((await hairpin(['track', 'import', path, '--out', path])).status).toBe(2);
    expect(readFileSync(path, 'utf8')).toBe(csv(bean()));
  });

  test("never draws over the host's file that an id leads to", async () => {
    const path = write('kept/tracks/farm.csv', csv(bean()));
    expect((await hairpin(['track', 'check', 'farm', '--data-dir', at('kept'), '--svg', path])).status).toBe(2);
    expect(readFileSync(path, 'utf8')).toBe(csv(bean()));
  });
});

describe('a server', () => {
  let server: TestServer;
  beforeAll(async () => {
    write('data/tracks/farm.csv', csv(bean()));
    write('data/tracks/broken.json', '{');
    server = await startServer({ dataDir: at('data') });
  });
  afterAll(() => server?.stop());

  const ids = async () => (await (await fetch(`${server.url}api/tracks`)).json()).map(({ id }) => id);
  const bring = (body: string) => fetch(`${server.url}api/tracks`, { method: 'POST', body });

  test('lists the files of its folder, and tells the admin why one is left out', async () => {
    await until('the folder to be read', async () => (await ids()).includes('farm'));
    const { refused } = await (await server.admin('api/admin/tracks')).json();
    expect(refused).toEqual([{ file: 'broken.json', reason: expect.stringContaining('not valid JSON') }]);
  });

  test('lets only the admin add and remove tracks, whose names stay inside the folder', async () => {
    expect((await fetch(`${server.url}api/admin/tracks`, { method: 'POST', body: JSON.stringify(GOOD) })).status).toBe(
      401,
    );
    const added = await (await server.admin('api/admin/tracks', 'POST', { ...GOOD, name: '../../Farm' })).json();
    expect([added.id, await ids()]).toEqual(['farm-2', expect.arrayContaining(['farm', 'farm-2'])]);
    expect(readdirSync(at('data', 'tracks'))).toContain('farm-2.json');
    const remove = async (id: string) => (await server.admin(`api/admin/tracks/${id}`, 'DELETE')).status;
    expect([await remove('farm-2'), await remove('farm-2'), await remove('clover-park')]).toEqual([204, 404, 422]);
    expect(readdirSync(at('data', 'tracks'))).not.toContain('farm-2.json');
  });

  test('serves a brought track by its hash, unlisted, and a room races it in step', async () => {
    const before = await ids();
    const { hash } = await (await bring(JSON.stringify(GOOD))).json();
    const served = await fetch(`${server.url}api/tracks/${hash}`);
    expect([hash, await served.json(), await ids()]).toEqual([trackHash(GOOD), GOOD, before]);
    expect(served.headers.get('cache-control')).toContain('immutable');
    expect(served.headers.get('content-encoding')).toBe('gzip');
    const plain = await fetch(served.url, { headers: { 'Accept-Encoding': 'identity' } });
    expect([plain.headers.get('content-encoding'), await plain.json()]).toEqual([null, GOOD]);
    const owner = drive(await startRace(await join(server.url, room('private', { track: hash }))));
    await until('the track to load', () => owner.client.frame(performance.now())?.track.hash === hash);
    await keepsRacing(owner);
  });

  test('refuses bad, large and too frequent uploads', async () => {
    const bad = await bring(JSON.stringify(BAD));
    expect([bad.status, await bad.json()]).toEqual([422, { error: expect.stringContaining('start line') }]);
    expect((await bring(' '.repeat(4_000_001))).status).toBe(413);
    expect((await fetch(`${server.url}api/tracks/${'0'.repeat(32)}`)).status).toBe(404);
    const statuses = [];
    for (let upload = 0; upload < 21; upload++) statuses.push((await bring('')).status);
    expect(new Set(statuses)).toEqual(new Set([422, 429]));
  });
});

describe('the library', () => {
  async function open(name: string, presence?: LocalPresence) {
    const library = await TrackLibrary.open({ dataDir: at(name), log: pino({ enabled: false }), presence });
    onTestFinished(() => library.close());
    return library;
  }
  const hosts = (library: TrackLibrary) => library.list().filter(({ builtIn }) => !builtIn);

  test('follows its folder, and keeps serving a removed track that a room holds', async () => {
    const library = await open('solo');
    const path = write('solo/tracks/a.json', JSON.stringify(GOOD));
    await until('the new file', () => library.refresh().then(() => hosts(library).length === 1));
    const [first, second] = await Promise.all([library.load(trackHash(GOOD)), library.load(trackHash(GOOD))]);
    expect(first === second && first.file).toEqual(GOOD);
    rmSync(path);
    await until('the file to go', () => library.refresh().then(() => hosts(library).length === 0));
    expect(JSON.parse(await library.text(first.hash))).toEqual(GOOD);
  });

  test('checks a file once across restarts, and again when it changes', async () => {
    const path = write('again/tracks/a.json', JSON.stringify(GOOD));
    const names = async () => hosts((await TrackLibrary.read(at('again'))) as TrackLibrary).map(({ name }) => name);
    const library = await open('again');
    await until('the check', () => hosts(library).length === 1);
    const note = at('again', 'track-checks', 'a.json');
    writeFileSync(note, readFileSync(note, 'utf8').replace('"name":"Test"', '"name":"Noted"'));
    expect(await names()).toEqual(['Noted']);
    writeFileSync(path, JSON.stringify(BAD));
    expect(await names()).toEqual([]);
    await until('the refusal', () => library.refresh().then(() => library.refused().length === 1));
    writeFileSync(note, readFileSync(note, 'utf8').replace('"refusal":"', '"refusal":"Noted. '));
    expect((await TrackLibrary.read(at('again'))).refused()[0].reason).toMatch(/^Noted/);
    rmSync(path);
    await until('the note to go', () => library.refresh().then(() => !existsSync(note)));
  });

  test('shares added and brought tracks with other processes, and removes them everywhere', async () => {
    const presence = new LocalPresence();
    const [one, two] = await Promise.all([open('one', presence), open('two', presence)]);
    const brought = await one.bring(new Blob([csv(bean())]));
    expect((await two.load(brought.hash)).hash).toBe(brought.hash);
    const { id, hash } = await one.add(new Blob([JSON.stringify(GOOD)]));
    await until('the other to list it', () => hosts(two)[0]?.hash === hash);
    expect(JSON.parse(await two.text(hash))).toEqual(GOOD);
    await two.remove(id);
    await until('both to drop it', () => hosts(one).length + hosts(two).length === 0);
    expect(readdirSync(at('one', 'tracks'))).toEqual([]);
  });
});
