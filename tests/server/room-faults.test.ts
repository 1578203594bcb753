import { Protocol } from '@colyseus/sdk';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { Config } from '#server/config.ts';
import { Match } from '#server/match/match.ts';
import { type RunningServer, startServer } from '#server/server.ts';
import { Farewell, MessageType } from '#shared/protocol/codes.ts';
import { farewellOf, join, keepsRacing, matchmake, openSeat, room, startRace } from '../support/players.ts';
import { tempFolder, until } from '../support/process.ts';

// The server runs in this process, so that faults can be planted in it, and any error that escapes fails the run.
const folder = tempFolder();
let server: RunningServer;
let url: string;
beforeAll(async () => {
  server = await startServer(
    Config.parse({ host: '127.0.0.1', port: 0, dataDir: folder.path, drainSeconds: 0, maxLoad: 1 }),
  );
  server.log.level = 'silent';
  url = server.urls.local;
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => server.stop().then(folder.remove));

/** Makes one method of the player's own match throw. */
function plantFault(method: 'tick' | 'command' | 'receiveKeys' | 'leave', playerId: string) {
  const original = Match.prototype[method];
  const fault = { thrown: 0 };
  vi.spyOn(Match.prototype, method).mockImplementation(function (...args) {
    if (!this.state.players.has(playerId)) return original.apply(this, args);
    fault.thrown++;
    throw new Error('planted');
  });
  return fault;
}

test.each(['tick', 'command', 'receiveKeys'] as const)('a fault in %s closes that room alone', async (method) => {
  const other = await startRace(await join(url, room()));
  const victim = await join(url, room());
  plantFault(method, victim.playerId);
  victim.send({ type: 'ready', ready: false });
  expect(await farewellOf(victim)).toBe(Farewell.roomClosed);
  await keepsRacing(other);
});

test('a seat that cannot be held, and a leave that throws after the drop, harm no other room', async () => {
  const other = await startRace(await join(url, room()));
  const seat = await matchmake(url, 'create/race', room());
  // Colyseus refuses to hold the seat of a client that has not acknowledged its join.
  const { socket } = await openSeat(url, seat, { acknowledge: false });
  const fault = plantFault('leave', seat.sessionId);
  socket.terminate();
  await until('the leave', () => fault.thrown);
  await until('the room to close', async () => (await matchmake(url, `joinById/${seat.roomId}`)).status === 404);
  await keepsRacing(other);
});

const longType = [Protocol.ROOM_DATA, 0xd9, 200, ...Buffer.alloc(200, 'x')];
const inherited = [Protocol.ROOM_DATA, 0xab, ...Buffer.from('constructor')];

test.each([
  ['an unknown type of 200 bytes', longType, Farewell.badMessage],
  ['a type that every object inherits', inherited, Farewell.badMessage],
  ['a type cut short', [Protocol.ROOM_DATA, 0xdb, 0xff], Farewell.badMessage],
  ['keys cut short', [Protocol.ROOM_DATA_BYTES, MessageType.keys, 1, 2], Farewell.badMessage],
  ['nothing at all', [], Farewell.badMessage],
  ['an oversize frame', Buffer.alloc(5000), 1009],
])('a client that sends %s is dropped from a room that races on', async (_what, bytes, farewell) => {
  const owner = await startRace(await join(url, room()));
  const { socket, closed } = await openSeat(url, await matchmake(url, `joinById/${owner.code}`));
  socket.send(Uint8Array.from(bytes));
  expect(await closed).toBe(farewell);
  await keepsRacing(owner);
});

test('a client that floods is dropped, and its seat is not held', async () => {
  const owner = await startRace(await join(url, room()));
  const { socket, closed } = await openSeat(url, await matchmake(url, `joinById/${owner.code}`));
  await until('the second player', () => owner.state.players.size === 2);
  for (let i = 0; i < 2100; i++) socket.send(Uint8Array.of(Protocol.PING));
  expect(await closed).toBe(Farewell.tooFast);
  await until('the seat to be free', () => owner.state.players.size === 1);
  await keepsRacing(owner);
});
