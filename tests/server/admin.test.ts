import { afterAll, beforeAll, expect, test } from 'vitest';
import { Farewell, Refusal } from '#shared/protocol/codes.ts';
import { playerIdOf } from '#shared/replay/hashes.ts';
import { farewellOf, join, matchmake, openSeat, profile, refusalOf, room, startRace } from '../support/players.ts';
import { tempFolder, until } from '../support/process.ts';
import { ADMIN_TOKEN, startServer, type TestServer } from '../support/server.ts';

const folder = tempFolder();
const start = () => startServer({ dataDir: folder.path, args: ['--trust-proxy=loopback', '--drain-seconds=30'] });
let server: TestServer;
beforeAll(async () => {
  server = await start();
});
afterAll(() => server.stop().then(folder.remove));

const api = (path: string, method?: string, body?: unknown) => server.admin(`api/admin/${path}`, method, body);
const read = (path: string) => api(path).then((response) => response.json());
const guest = (name: string) => ({ profile: profile(name), identity: `the secret of ${name}`.padEnd(20, '.') });

test.each([
  'GET metrics',
  'GET nodes/main/metrics',
  'GET api/admin/overview',
  'GET API/Admin/overview',
  'GET api/admin/storage',
  'GET api/admin/tracks',
  'POST api/admin/bans',
  'PUT api/admin/announcement',
  'DELETE api/admin/rooms/CODE',
  'DELETE api/admin/players/id',
])('%s needs the token', async (line) => {
  const [method, path] = line.split(' ');
  expect((await fetch(`${server.url}${path}?token=${ADMIN_TOKEN}`, { method })).status).toBe(401);
});

test('the admin sees a private room, watches it without its password, announces to it and closes it', async () => {
  const owner = await join(server.url, { ...room(), ...guest('Ada'), password: 'secret' });
  const listed = await until('the listing', async () =>
    (await read('overview')).rooms.find(({ code, players }) => code === owner.code && players),
  );
  expect(listed).toMatchObject({ kind: 'private', ownerName: 'Ada', node: 'main' });
  expect(await read(`rooms/${owner.code}/players`)).toMatchObject([
    { name: 'Ada', playerId: playerIdOf(guest('Ada').identity) },
  ]);
  const watcher = await join(
    server.url,
    { code: owner.code, spectate: true },
    { Authorization: `Bearer ${ADMIN_TOKEN}` },
  );

  await api('announcement', 'PUT', { text: ' Back <b>soon</b> ' });
  await until('the notice', () => owner.state.notice === 'Back <b>soon</b>');
  expect((await join(server.url, room())).state.notice).toBe('Back <b>soon</b>');

  expect((await api(`rooms/${owner.code}`, 'DELETE')).status).toBe(204);
  expect([await farewellOf(owner), await farewellOf(watcher)]).toEqual([Farewell.roomClosed, Farewell.roomClosed]);
  expect((await api(`rooms/${owner.code}`, 'DELETE')).status).toBe(404);
});

test('a kicked player stays out of that room, and loses a seat that was being held', async () => {
  const owner = await join(server.url, room());
  const rude = await join(server.url, { code: owner.code, ...guest('Rude') });
  await api(`rooms/${owner.code}/players/${rude.playerId}`, 'DELETE');
  expect(await farewellOf(rude)).toBe(Farewell.kicked);
  expect(await refusalOf(join(server.url, { code: owner.code, ...guest('Rude') }))).toEqual({
    code: 403,
    message: 'You were removed from this room.',
  });

  const seat = await matchmake(server.url, `joinById/${owner.code}`, guest('Away'));
  (await openSeat(server.url, seat)).socket.terminate();
  await until('the seat to be held', () => owner.state.players.get(seat.sessionId)?.connected === false);
  owner.send({ type: 'kick', playerId: seat.sessionId });
  await until('the seat to be gone', () => owner.state.players.size === 1);
});

test('a seat resumed in another tab leaves the first', async () => {
  const first = await join(server.url, room());
  const second = await join(server.url, { token: first.token });
  expect(await farewellOf(first)).toBe(Farewell.replaced);
  expect(second.playerId).toBe(first.playerId);
  const wrongToken = await refusalOf(join(server.url, { token: `${first.code}:wrong` }));
  expect(wrongToken.code).toBe(Refusal.seatGone);
  expect(await refusalOf(join(server.url, { token: 'BCDFGH:wrong' }))).toEqual(wrongToken);
});

test('bad admin requests say what is wrong', async () => {
  expect(await (await api('bans', 'POST', { kind: 'address', subject: 'everyone' })).json()).toEqual({
    error: 'subject: Expected an IPv4 or IPv6 address.',
  });
  expect((await api('boards/none/entries/nobody', 'DELETE')).status).toBe(404);
  expect(await (await api('players/nobody', 'DELETE')).json()).toEqual({ laps: 0, races: 0 });
});

test('bans act at once and survive a restart, for which SIGTERM waits while a race runs', async () => {
  const neighbour = (last: number) => ({ 'X-Forwarded-For': `2001:db8::${last}` });
  const [cheat, pest] = [
    await join(server.url, { ...room(), ...guest('Cheat') }),
    await join(server.url, room(), neighbour(1)),
  ];
  const ban = await (
    await api('bans', 'POST', { kind: 'player', subject: playerIdOf(guest('Cheat').identity), reason: 'Ramming' })
  ).json();
  await api('bans', 'POST', { kind: 'address', subject: '2001:db8::1', hours: 1 });
  expect([await farewellOf(cheat), await farewellOf(pest)]).toEqual([Farewell.banned, Farewell.banned]);

  const racer = await startRace(await join(server.url, room()));
  const waiting = await join(server.url, room());
  server.child.kill('SIGTERM');
  expect(await farewellOf(waiting)).toBe(Farewell.shutdown);
  await until('the racer to be told', () => racer.state.draining);
  expect(await (await fetch(`${server.url}readyz`)).json()).toEqual({ ok: false, reason: 'draining' });
  expect((await fetch(`${server.url}healthz`)).status).toBe(200);
  expect(await refusalOf(join(server.url, room()))).toEqual({
    code: 503,
    message: expect.stringContaining('restarting'),
  });
  const reloaded = await join(server.url, { token: racer.token });
  expect([reloaded.playerId, reloaded.state.stage]).toEqual([racer.playerId, 'race']);
  await until('a second signal to end the wait', () => server.child.kill('SIGTERM') && reloaded.farewell);
  expect([reloaded.farewell.code, await server.exited]).toEqual([Farewell.shutdown, 0]);

  server = await start();
  expect(await refusalOf(join(server.url, { ...room(), ...guest('Cheat') }))).toEqual({
    code: 403,
    message: 'You are banned from this server. Reason: Ramming',
  });
  expect((await refusalOf(join(server.url, room(), neighbour(2)))).code).toBe(403);
  await api(`bans/${ban.id}`, 'DELETE');
  await join(server.url, { ...room(), ...guest('Cheat') });
  expect(await read('bans')).toMatchObject([{ kind: 'address', subject: '2001:db8::/64' }]);
});

test('a race that outlasts the deadline is ended', async () => {
  await server.stop();
  server = await startServer({ args: ['--drain-seconds=1'] });
  const racer = await startRace(await join(server.url, room()));
  server.child.kill('SIGTERM');
  expect([await farewellOf(racer), await server.exited]).toEqual([Farewell.shutdown, 0]);
});
