import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { Protocol } from '@colyseus/sdk';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { botKeys, createBot } from '#shared/bots/bot.ts';
import { Connection } from '#shared/netcode/connection.ts';
import { VERSION } from '#shared/protocol/codes.ts';
import { until } from './process.ts';

export const profile = (name = 'Tester') => ({ name, colour: 0x3366ff, vehicle: '' });
export const room = (kind = 'private', settings = {}) => ({ create: { kind, settings: { bots: 0, ...settings } } });

/** A real client, which leaves when the test ends. */
export async function join(url: string, request = {}, headers?: Record<string, string>) {
  const options = 'token' in request ? request : { profile: profile(), ...request };
  const player = await Connection.open(url, options, { headers });
  onTestFinished(() => player.leave());
  return player;
}

/** The status and words with which a join is turned down. */
export const refusalOf = (joining: Promise<unknown>) =>
  joining.then(
    () => ({ code: 0, message: 'The join was let in.' }),
    ({ code, message }) => ({ code, message }),
  );

export const farewellOf = async (player: Connection, timeoutMs?: number) =>
  (await until('the player to be sent away', () => player.farewell, timeoutMs)).code;

export async function startRace(owner: Connection) {
  owner.send({ type: 'start' });
  await until('the race to start', () => owner.state.stage === 'race');
  return owner;
}

/** Lets a bot press the player's keys, until the player leaves. */
export function drive(player: Connection) {
  let bot: ReturnType<typeof createBot> | undefined;
  const timer = setInterval(() => {
    if (player.status === 'closed') clearInterval(timer);
    const frame =
      player.status === 'connected' && player.state.stage === 'race' && player.client.frame(performance.now());
    if (!frame || player.client.seat < 0) return;
    bot ??= createBot(player.client.seat, 'hard', 1);
    player.setKeys(botKeys(bot, frame.current, frame.track));
  }, 25);
  return player;
}

/** Resolves if the player's room goes on ticking, on the link that they had, and in step. */
export async function keepsRacing(player: Connection, links = player.links) {
  const { tick } = player.state;
  await until('the room to tick on', () => player.state.tick > tick + 4);
  if (player.links !== links || player.status !== 'connected') throw new Error('The player lost their link.');
  if (player.client.confirmed.desyncs > 0) throw new Error('The player fell out of step.');
}

/** One matchmaking request, with no socket to follow it. `from` is the loopback address that it is sent from. */
export async function matchmake(url: string, path: string, options = {}, { headers = {}, from = '127.0.0.1' } = {}) {
  const request = httpRequest(`${url}matchmake/${path}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...headers },
    localAddress: from,
    agent: false,
  });
  const [response] = await once(
    request.end(JSON.stringify({ version: VERSION, profile: profile(), ...options })),
    'response',
  );
  return { status: response.statusCode, ...JSON.parse(Buffer.concat(await response.toArray()).toString()) };
}

/** Opens a reserved seat's socket by hand. Unless told not to, it finishes joining. */
export async function openSeat(url: string, seat, { acknowledge = true, ...options } = {}) {
  const socket = new WebSocket(
    `${url.replace('http', 'ws')}${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`,
    options,
  );
  const closed = new Promise<number>((resolve) => socket.once('close', resolve));
  onTestFinished(() => socket.terminate());
  await once(socket, 'message');
  socket.on('error', () => {});
  if (acknowledge) {
    socket.send(Uint8Array.of(Protocol.JOIN_ROOM));
    await once(socket, 'message');
  }
  return { socket, closed };
}

/** Sends bytes to a port, and gives whatever comes back before the connection ends. */
export async function exchange(port: number, bytes: string | Uint8Array) {
  const socket = connect(port, '127.0.0.1').end(bytes);
  return Buffer.concat(await socket.toArray().catch(() => [])).toString();
}
