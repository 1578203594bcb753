import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Connection } from '#shared/netcode/connection.ts';
import { profile, room } from '../support/players.ts';
import { until } from '../support/process.ts';
import { startServer } from '../support/server.ts';

const server = await startServer();
afterAll(server.stop);

const LONGER_THAN_AN_ATTEMPT_MS = 5200;

/** What befalls the first attempt to reconnect. `proceed` makes it in the usual way. */
const MISHAPS = {
  async 'is slow'(proceed) {
    await sleep(LONGER_THAN_AN_ATTEMPT_MS);
    return proceed();
  },
  async 'is slow, and so is its first state'(proceed) {
    await sleep(LONGER_THAN_AN_ATTEMPT_MS);
    const joined = await proceed();
    const deliver = joined.connection.events.onmessage;
    const held = sleep(600);
    joined.connection.events.onmessage = (event) => held.then(() => deliver(event));
    return joined;
  },
  async 'is cut in its handshake'(_proceed, { code, token, playerId }) {
    const query = `sessionId=${playerId}&reconnectionToken=${token.split(':')[1]}`;
    await until('the old link to go', async () => {
      const rooms = await (await server.admin(`api/admin/rooms/${code}/players`)).text();
      return rooms.includes('"connected":false');
    });
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}nodes/main/${code}?${query}`);
    await once(socket, 'message');
    socket.terminate();
  },
};

test.concurrent.for(Object.keys(MISHAPS))('the seat is kept when the first reconnection %s', async (mishap) => {
  const player = await Connection.open(server.url, { profile: profile(), ...room() });
  const reconnect = player.sdk.reconnect.bind(player.sdk);
  let happened = false;
  player.sdk.reconnect = async (...parameters) => {
    player.sdk.reconnect = reconnect;
    const joined = await MISHAPS[mishap](() => reconnect(...parameters), player);
    happened = true;
    return joined ?? Promise.reject(new Error('The link was cut.'));
  };
  player.reconnect();
  await until('the outcome', () => happened && player.status !== 'reconnecting');
  const { tick } = player.state;
  await until('the room to go on', () => player.farewell || player.state.tick > tick + 40);
  expect(player.farewell).toBeUndefined();
  expect([...player.state.players.values()].map(({ connected }) => connected)).toEqual([true]);
  player.leave();
});
