import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { addressKey } from '#server/http/address.ts';
import { Refusal } from '#shared/protocol/codes.ts';
import { join, keepsRacing, matchmake, profile, refusalOf, room } from '../support/players.ts';
import { until } from '../support/process.ts';
import { ADMIN_TOKEN, startServer, type TestServer } from '../support/server.ts';

const asAdmin = { Authorization: `Bearer ${ADMIN_TOKEN}` };
const times = <T>(count: number, work: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const statuses = (answers: { status: number }[]) => answers.map(({ status }) => status).sort();

test.each([
  ['192.0.2.7', '192.0.2.7'],
  ['192.0.2.7:4000', '192.0.2.7'],
  ['::ffff:192.0.2.7', '192.0.2.7'],
  ['2001:DB8:1:2:aaaa::1', '2001:db8:1:2::/64'],
  ['[2001:db8:1:2::9]:443', '2001:db8:1:2::/64'],
  ['2001:db8:1:2::/64', '2001:db8:1:2::/64'],
  ['nonsense', 'unknown'],
])('%s counts as %s', (address, key) => expect(addressKey(address)).toBe(key));

describe('with the default limits', () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.stop());

  test('a class of 60 behind one address gets in, typing the code as people do', async () => {
    const teacher = await join(server.url, { ...room('private', { seats: 64 }), password: 'maths' });
    const code = teacher.code.toLowerCase().replace(/^.../, '$&-');
    expect(statuses(await times(60, () => matchmake(server.url, 'joinById/TYPO')))).toEqual(Array(60).fill(404));
    await times(60, (index) => join(server.url, { code, password: 'maths', profile: profile(`Pupil ${index}`) }));
    await until('everyone to be in the room', () => teacher.state.players.size === 61);
  });

  test('seats that are reserved and never taken cannot fill a room', async () => {
    const { code } = await join(server.url, room());
    const answers = await times(110, () => matchmake(server.url, `joinById/${code}`));
    expect(statuses(answers)).toEqual([...Array(100).fill(200), ...Array(10).fill(429)]);
    await server.admin(`api/admin/rooms/${code}`, 'DELETE');
  });

  test('quick players who arrive together fill rooms', async () => {
    const seats = await times(20, () => matchmake(server.url, 'joinOrCreate/quick'));
    const sizes = [...new Set(seats.map(({ roomId }) => roomId))].map(
      (code) => seats.filter(({ roomId }) => roomId === code).length,
    );
    expect(sizes.sort()).toEqual([4, 8, 8]);
  });

  test('only public rooms are listed, and a password is asked for', async () => {
    const open = await join(server.url, { ...room('public'), password: 'secret' });
    const hidden = [
      await join(server.url, room('private')),
      await join(server.url, { create: { kind: 'public', loadTest: true } }),
    ];
    const list = () => fetch(`${server.url}api/rooms`).then((response) => response.json());
    const listing = await until('the listing', async () => (await list()).find(({ code }) => code === open.code));
    expect(listing).toMatchObject({ hasPassword: true, players: 1, ownerName: 'Tester' });
    expect(JSON.stringify(await list())).not.toMatch(
      new RegExp(['secret', ...hidden.map(({ code }) => code)].join('|')),
    );
    expect(await refusalOf(join(server.url, { code: open.code }))).toEqual({
      code: 401,
      message: 'This room needs a password.',
    });
    expect(await refusalOf(join(server.url, { code: open.code, password: 'guess' }))).toEqual({
      code: 401,
      message: 'Wrong password.',
    });
  });

  test.each([
    [{ profile: profile('x'.repeat(20_000)) }, 413, /limit of 8192 bytes/],
    [{ profile: profile('x'.repeat(21)) }, 400, /profile.name: must be at most 20/],
    [{ ...room(), maxClients: 1e6 }, 400, /maxClients/],
    [{}, 400, /needs a kind/],
    [{ version: '0.0', profile: 'an older shape' }, Refusal.outdated, /Reload/],
  ])('a bad request says what is wrong with it (%#)', async (options, status, error) => {
    expect(await matchmake(server.url, 'create/race', options)).toEqual({
      status,
      error: expect.stringMatching(error),
    });
  });

  test('forwarded addresses are ignored, since no proxy is named', async () => {
    const player = await join(server.url, room(), { 'X-Forwarded-For': '192.0.2.1', 'X-Real-IP': '192.0.2.1' });
    expect(await (await server.admin(`api/admin/rooms/${player.code}/players`)).json()).toMatchObject([
      { address: '127.0.0.1' },
    ]);
    await server.printed(/name it with --trust-proxy/);
  });
});

describe('with small limits, behind a proxy', () => {
  let server: TestServer;
  const from = (address: string, headers = {}) => ({ headers: { 'X-Forwarded-For': address, ...headers } });
  const create = (sender) => matchmake(server.url, 'create/race', room(), sender);
  beforeAll(async () => {
    const limits = ['rooms-per-address=2', 'players-per-address=3', 'guesses-per-address=3', 'requests-per-address=30'];
    server = await startServer({ args: ['--trust-proxy=127.0.0.1', ...limits.map((limit) => `--max-${limit}`)] });
  });
  afterAll(() => server.stop());

  test('rooms and players are counted for each address, which the sender cannot choose', async () => {
    const made = await times(4, (index) => create(from(`198.51.100.${index}, 192.0.2.1`)));
    expect(statuses(made)).toEqual([200, 200, 429, 429]);
    expect(made.find(({ error }) => error).error).toBe('Your address already has 2 rooms open.');
    const { roomId } = made.find(({ status }) => status === 200);
    expect(statuses(await times(2, () => matchmake(server.url, `joinById/${roomId}`, {}, from('192.0.2.1'))))).toEqual([
      200, 429,
    ]);
    expect((await create(from('192.0.2.2'))).status).toBe(200);
    expect(statuses(await times(5, () => create(from('192.0.2.1', asAdmin))))).toEqual(Array(5).fill(200));
  });

  test('a player who leaves gives their places back', async () => {
    for (let round = 0; round < 4; round++) {
      const player = await join(server.url, room(), from('192.0.2.3').headers);
      player.leave();
      await until(
        'the room to close',
        async () => (await server.admin(`api/admin/rooms/${player.code}/players`)).status === 404,
      );
    }
  });

  test('after too many wrong guesses, a right one is refused too', async () => {
    const owner = await join(server.url, { ...room(), password: 'right' }, asAdmin);
    const guess = (password: string, address = '192.0.2.4') =>
      matchmake(server.url, `joinById/${owner.code}`, { password }, from(address));
    expect(statuses(await times(5, () => guess('wrong')))).toEqual([401, 401, 401, 429, 429]);
    expect(await guess('right')).toMatchObject({
      status: 429,
      error: expect.stringMatching(/wrong codes or passwords.*Try again in \d+ s/),
    });
    expect((await guess('right', '192.0.2.5')).status).toBe(200);
  });

  test('requests and wrong admin tokens are limited', async () => {
    const answers = await times(70, () => fetch(`${server.url}api/tracks`, from('192.0.2.6')));
    expect(answers.find(({ status }) => status === 429).headers.get('retry-after')).toMatch(/^\d+$/);
    const metrics = (token: string) =>
      fetch(`${server.url}metrics`, from('192.0.2.7', { Authorization: `Bearer ${token}` }));
    expect(new Set(statuses(await times(20, () => metrics('wrong'))))).toEqual(new Set([401]));
    expect((await metrics(ADMIN_TOKEN)).status).toBe(429);
  });

  test('a request that came over TLS is told to keep to it', async () => {
    const { headers } = await fetch(server.url, from('192.0.2.8', { 'X-Forwarded-Proto': 'https, http' }));
    expect(headers.get('strict-transport-security')).toMatch(/^max-age=\d+$/);
  });
});

test('a busy process refuses new rooms and keeps its own, and idle connections are limited', async () => {
  const server = await startServer({ args: ['--max-load=0', '--max-rooms=2', '--max-connections-per-address=5'] });
  onTestFinished(server.stop);
  const owner = await join(server.url, room());
  await until(
    'a load reading',
    async () => (await (await server.admin('api/admin/overview')).json()).nodes[0].state === 'overloaded',
  );
  expect(await refusalOf(join(server.url, room()))).toEqual({
    code: 503,
    message: expect.stringContaining('too busy'),
  });
  await join(server.url, { code: owner.code });
  const loadTest = () =>
    matchmake(server.url, 'create/race', { create: { kind: 'private', loadTest: true } }, { headers: asAdmin });
  expect((await loadTest()).status).toBe(200);
  expect(await loadTest()).toEqual({ status: 503, error: 'The server is full. Try again later.' });

  const sockets = Array.from({ length: 6 }, () => connect(server.port, '127.0.0.1').on('error', () => {}));
  onTestFinished(() => sockets.map((socket) => socket.destroy()));
  expect(String(await Promise.any(sockets.map((socket) => once(socket, 'data'))))).toMatch(
    /429.*Too many open connections/s,
  );
  await keepsRacing(owner);
});
