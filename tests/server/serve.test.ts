import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { exchange, join, keepsRacing, matchmake, openSeat, room, startRace } from '../support/players.ts';
import { tempFolder } from '../support/process.ts';
import { hairpin, startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  const args = ['--base-path=games/race', '--allow-origin=https://friend.example/', '--log-level=debug'];
  server = await startServer({ args, env: { HAIRPIN_ADMIN_TOKEN: '', REDIS_URL: '' } });
});
afterAll(() => server.stop());

describe('the command', () => {
  test.each([
    [['serve', '--port', 'eighty'], {}, /--port is invalid.*0 to 65535/],
    [['serve', '--port', ''], {}, /--port is invalid/],
    [['serve', '--prot', '1'], {}, /unknown option '--prot'.*--port/],
    [['serve'], { HAIRPIN_TRUST_PROXY: 'my proxy' }, /HAIRPIN_TRUST_PROXY is invalid/],
    [['serve'], { DATABASE_URL: 'mysql://me:hunter2@127.0.0.1/db' }, /DATABASE_URL is invalid.*postgres:/],
  ])('%j %j is wrong usage, said in one line', async (args, env, message) => {
    const { status, stdout, stderr } = await hairpin(args, env);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
    expect(stderr).not.toContain('hunter2');
  });

  test('a port in use, and a data folder that cannot be made, each get one line', async () => {
    const folder = tempFolder();
    onTestFinished(folder.remove);
    writeFileSync(joinPath(folder.path, 'file'), '');
    const serve = (dataDir: string) =>
      hairpin(['serve', '--host=127.0.0.1', `--port=${server.port}`, `--data-dir=${dataDir}`]);
    expect(await serve(folder.path)).toEqual({
      status: 1,
      stdout: '',
      stderr: `error: port ${server.port} is already in use. Choose another with --port.\n`,
    });
    expect(await serve(joinPath(folder.path, 'file'))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*--data-dir.\n$/),
    });
  });

  test('the first start makes an admin token that only its owner can read, and that is never printed', async () => {
    const file = joinPath(server.dataDir, 'admin-token');
    const token = readFileSync(file, 'utf8').trim();
    expect(statSync(file).mode & 0o077).toBe(0);
    const headers = { Authorization: `Bearer ${token}` };
    expect((await fetch(`${server.url}metrics`, { headers })).status).toBe(200);
    const player = await join(server.url, { ...room(), password: 'open-sesame' }, headers);
    expect(server.output.stdout).toContain(file);
    for (const secret of [token, 'open-sesame', player.token.split(':')[1]]) {
      expect(server.output.stdout + server.output.stderr).not.toContain(secret);
    }
  });
});

describe('pages', () => {
  test('are compressed, cached by content, and served only under the base path', async () => {
    const page = await fetch(server.url, { headers: { 'Accept-Encoding': 'gzip' } });
    expect(Object.fromEntries(page.headers)).toMatchObject({ 'content-encoding': 'gzip', 'cache-control': 'no-cache' });
    const script = (await page.text()).match(/src="\.\/(assets\/[^"]+)"/)[1];
    const asset = await fetch(server.url + script, { headers: { 'Accept-Encoding': 'gzip, br' } });
    expect(asset.headers.get('content-encoding')).toBe('br');
    expect(asset.headers.get('cache-control')).toContain('immutable');
    expect(await asset.text()).toBe(readFileSync(`dist/client/${script}`, 'utf8'));
    expect((await fetch(new URL(`/${script}`, server.url))).status).toBe(404);
  });

  test.each([
    ['/', ''],
    ['/games/race', ''],
    ['/games/race/admin', 'admin.html'],
    ['/games/race/admin/', 'admin.html'],
  ])('%s leads to where relative links work', async (path, page) => {
    expect((await fetch(new URL(path, server.url))).url).toBe(server.url + page);
  });

  test('have a strict policy, and no header that breaks plain HTTP', async () => {
    const { headers } = await fetch(server.url, { headers: { 'X-Forwarded-Proto': 'https' } });
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'self';/);
    expect(headers.get('content-security-policy')).not.toMatch(/unsafe|upgrade-insecure/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect(headers.has('strict-transport-security')).toBe(false);
  });

  test.each(['/healthz', '/readyz', 'healthz', 'nodes/main/readyz'])('%s answers', async (path) => {
    expect(await (await fetch(new URL(path, server.url))).json()).toEqual({ ok: true });
  });
});

test('a page of another site can neither matchmake nor open a socket, unless the host allows it', async () => {
  const create = (origin: string) => matchmake(server.url, 'create/race', room(), { headers: { Origin: origin } });
  expect(await create('https://stranger.example')).toMatchObject({
    status: 403,
    error: expect.stringContaining('--allow-origin'),
  });
  expect((await create('null')).status).toBe(403);
  expect((await create('https://friend.example')).status).toBe(200);
  const seat = await create(new URL(server.url).origin);
  await expect(openSeat(server.url, seat, { origin: 'https://stranger.example' })).rejects.toThrow('403');
  await openSeat(server.url, seat, { origin: new URL(server.url).origin });

  const sharedWith = async (origin: string) =>
    (await fetch(`${server.url}api/rooms`, { headers: { Origin: origin } })).headers.get('access-control-allow-origin');
  expect(await sharedWith('https://stranger.example')).toBeNull();
  expect(await sharedWith('https://friend.example')).toBe('https://friend.example');
});

test('odd requests that crash stock Colyseus get an answer, and races go on', async () => {
  const racer = await startRace(await join(server.url, room()));
  const upgrade =
    'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==';
  for (const [head, status] of [
    ['POST /games/race/matchmake/create/race HTTP/1.1\r\nHost: two words', 400],
    ['GET /healthz HTTP/1.1\r\nHost: game\r\nX-Forwarded-Proto: https, http', 200],
    ['OPTIONS * HTTP/1.1\r\nHost: game', 400],
    ['TRACE /games/race/matchmake/create/race HTTP/1.1\r\nHost: game', 404],
    ['GET /games/race/%E0%A4%A HTTP/1.1\r\nHost: game', 400],
    ['GET /games/race/../../package.json HTTP/1.1\r\nHost: game', 404],
    [`GET http://[ HTTP/1.1\r\nHost: game\r\n${upgrade}`, 400],
    [`GET * HTTP/1.1\r\nHost: game\r\n${upgrade}`, 400],
    [`GET //:bad HTTP/1.1\r\nHost: game\r\n${upgrade}`, 404],
    [`GET /x/__proto__?sessionId=a HTTP/1.1\r\nHost: game\r\n${upgrade}`, 404],
  ]) {
    expect(await exchange(server.port, `${head}\r\n\r\n`), head).toMatch(`HTTP/1.1 ${status}`);
  }
  await keepsRacing(racer);
  expect(server.logs().filter(({ level }) => level >= 50)).toEqual([]);
});
