import { setTimeout as sleep } from 'node:timers/promises';
import { Protocol } from '@colyseus/sdk';
import { afterAll, test } from 'vitest';
import { Connection } from '#shared/netcode/connection.ts';
import { startLink } from '../support/link.ts';
import { profile, room } from '../support/players.ts';
import { until } from '../support/process.ts';
import { startServer } from '../support/server.ts';

const server = await startServer();
afterAll(server.stop);

const isFrameOf = (code) => (chunk) => chunk[0] === 0x82 && chunk[chunk[1] < 126 ? 2 : 4] === code;
/** The steps of a reconnection, by the bytes that make each. */
const STEPS = {
  request: (chunk) => chunk.includes('POST /matchmake/reconnect'),
  upgrade: (chunk) => chunk.includes('reconnectionToken='),
  handshake: isFrameOf(Protocol.JOIN_ROOM),
  'first state': isFrameOf(Protocol.ROOM_STATE),
};
const SLOW_MS = 3000;

/** What befalls a step of the first attempt, once it is held back. It goes on when this resolves. */
const MISHAPS = {
  'is slow': () => sleep(SLOW_MS),
  'arrives after the next attempt has succeeded': (player) => until('a new link', () => player.status === 'connected'),
  'is cut': (_player, link) => link.cut(),
};

const cases = Object.keys(STEPS).flatMap((step) => Object.keys(MISHAPS).map((mishap) => [step, mishap]));

test.concurrent.for(cases)("the seat is kept when a reconnection's %s %s", async ([step, mishap], context) => {
  const link = await startLink(server.port);
  const player = await Connection.open(link.url, { profile: profile(), ...room() });
  context.onTestFinished(() => {
    player.leave();
    return link.close();
  });
  let isHeld = false;
  const released = until('the step', () => isHeld).then(() => MISHAPS[mishap](player, link));
  link.holdOnce((chunk) => (isHeld = STEPS[step](chunk)), released);
  player.reconnect();
  await released;
  await until('the outcome', () => player.status !== 'reconnecting');
  const { links, state } = player;
  const { tick } = state;
  await until('the room to go on', () => player.farewell || player.state.tick > tick + 40);
  context.expect([player.farewell, player.links]).toEqual([undefined, links]);
  context.expect([...player.state.players.values()].map(({ connected }) => connected)).toEqual([true]);
});

test.concurrent('the track arrives although its first request is never answered', async (context) => {
  const link = await startLink(server.port);
  let isHeld = false;
  link.holdOnce((chunk) => (isHeld = chunk.includes('GET /api/tracks/')), new Promise(() => {}));
  const player = await Connection.open(link.url, { profile: profile() });
  context.onTestFinished(() => {
    player.leave();
    return link.close();
  });
  await until('the track', () => player.tracks.peek(player.state.trackHash));
  context.expect(isHeld).toBe(true);
});
