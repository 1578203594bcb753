import { connect } from 'node:net';
import { Protocol } from '@colyseus/sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createRandom } from '#shared/math/random.ts';
import { MessageType, VERSION } from '#shared/protocol/codes.ts';
import {
  drive,
  exchange,
  join,
  keepsRacing,
  matchmake,
  openSeat,
  profile,
  room,
  startRace,
} from '../support/players.ts';
import { until } from '../support/process.ts';
import { startServer, type TestServer } from '../support/server.ts';

/** Makes the server collect its garbage and print what is left. */
const PROBE = `process.on('SIGUSR2', () => { gc(); setTimeout(() => { gc();
  const { heapUsed, external } = process.memoryUsage(); console.log('kept', heapUsed + external); }, 100); })`;
/** Compiled code and the honest race's recording still grow a little after the first round. */
const SLACK_BYTES = 1_000_000;

let server: TestServer;
beforeAll(async () => {
  server = await startServer({
    nodeArgs: ['--expose-gc', `--import=data:text/javascript,${encodeURIComponent(PROBE)}`],
  });
});
afterAll(() => server.stop());

async function keptBytes() {
  server.output.stdout = '';
  server.child.kill('SIGUSR2');
  return Number((await server.printed(/kept (\d+)\n/))[1]);
}

const status = async () => (await (await server.admin('api/admin/overview')).json()).nodes[0];
const randomBytes = (random, length: number) => Buffer.from(Array.from({ length }, () => Math.floor(random() * 256)));

let offenders = 0;
async function offenderIn(code: string, options = {}) {
  const seat = await matchmake(
    server.url,
    `joinById/${code}`,
    { spectate: true, profile: profile(`Offender ${++offenders}`) },
    { from: '127.0.0.2' },
  );
  return { ...seat, ...(await openSeat(server.url, seat, options)) };
}

function damage(random, bytes: Buffer) {
  const at = Math.floor(random() * bytes.length);
  const kind = random();
  if (kind < 0.3) return bytes.subarray(0, at);
  if (kind < 0.9)
    return Buffer.concat([
      bytes.subarray(0, at),
      randomBytes(random, 1 + Math.floor(random() * 4)),
      bytes.subarray(at + 1),
    ]);
  return randomBytes(random, Math.floor(random() * 300));
}

async function badRequests(random) {
  const post = (path: string, body: string) =>
    `POST /${path} HTTP/1.1\r\nHost: game\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
  const options = JSON.stringify({ version: VERSION, profile: profile(), password: 'x', create: { kind: 'none' } });
  const samples = [
    post('matchmake/create/race', options),
    post('matchmake/reconnect/BCDFGH', '{"reconnectionToken":"abc"}'),
    'GET /api/boards?limit=5&cursor=1.a HTTP/1.1\r\nHost: game\r\nOrigin: http://game\r\n\r\n',
    'GET /index.html HTTP/1.1\r\nHost: game\r\nAccept-Encoding: br\r\nRange: bytes=10-5\r\nIf-None-Match: "a"\r\n\r\n',
    'GET /nodes/main/BCDFGH?sessionId=a HTTP/1.1\r\nHost: game\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n',
  ];
  for (let i = 0; i < 500; i++) {
    expect(await exchange(server.port, damage(random, Buffer.from(samples[i % samples.length])))).not.toMatch(
      /^HTTP\/1.1 5/,
    );
  }
  expect(await exchange(server.port, post('matchmake/create/race', '['.repeat(8000)))).toMatch('HTTP/1.1 400');
  expect(await exchange(server.port, post('matchmake/create/race', ' '.repeat(50_000_000)))).not.toMatch(
    'HTTP/1.1 200',
  );
  expect(await exchange(server.port, `GET / HTTP/1.1\r\nHost: ${'a'.repeat(20_000)}\r\n\r\n`)).toMatch('HTTP/1.1 431');
}

/** Each offender sits in the honest player's own room. */
async function badFrames(random, code: string) {
  const samples = [
    [Protocol.ROOM_DATA_BYTES, MessageType.keys, 1, 0, 9, 0, 0, 0, 1, 0, 0, 0],
    // In MessagePack: a line of chat, deep nesting, and arrays that claim millions of items.
    [Protocol.ROOM_DATA, MessageType.command, ...Buffer.from('82a474797065a463686174a474657874a568656c6c6f', 'hex')],
    [Protocol.ROOM_DATA, MessageType.command, ...Buffer.alloc(4000, 0x91)],
    [Protocol.ROOM_DATA, MessageType.command, 0xdd, 0x7f, 0xff, 0xff, 0xff],
    [Protocol.ROOM_DATA, MessageType.command, 0xdd, 0x01, 0xff, 0xff, 0xff, 1],
    [Protocol.JOIN_ROOM, 0],
  ].map((bytes) => Buffer.from(bytes));
  for (let i = 0; i < 120; i++) {
    const { socket, closed } = await offenderIn(code);
    const sample = samples[i % samples.length];
    for (let n = 0; n < 20; n++) socket.send(i < samples.length ? sample : damage(random, sample));
    if (i % 10 === 8) socket.send(Buffer.alloc(5_000_000));
    else if (i % 10 === 9) socket._socket.write(Buffer.concat([Buffer.of(0xff), randomBytes(random, 100)]));
    else socket.send(Uint8Array.of(0));
    await closed;
  }
}

async function lingerers(code: string) {
  const [deaf, unfinished] = [await offenderIn(code), await offenderIn(code, { acknowledge: false })];
  deaf.socket.pause();
  const talking = setInterval(() => deaf.socket.send(Uint8Array.of(Protocol.PING)), 100);
  const halfRequest = connect(server.port, '127.0.0.1').on('error', () => {});
  halfRequest.write('GET / HTTP/1.1\r\nHost');
  await Promise.all([unfinished.closed, halfRequest.toArray(), deaf.closed]).finally(() => clearInterval(talking));
  // Its link may merely be bad, so its seat is held like any other's. The test does not wait that long.
  expect((await server.admin(`api/admin/rooms/${code}/players/${deaf.sessionId}`, 'DELETE')).status).toBe(204);
}

async function unusedRooms() {
  const answers = await Promise.all(
    Array.from({ length: 500 }, () => matchmake(server.url, 'create/race', room('public'), { from: '127.0.0.3' })),
  );
  expect(answers.filter((answer) => answer.status === 200)).toHaveLength(100);
  expect(answers.filter((answer) => answer.status === 429)).toHaveLength(400);
  (await join(server.url, room())).leave();
  expect(await (await fetch(`${server.url}api/rooms`)).json()).toEqual([]);
}

test('abuse harms only the offender, and memory returns to where it was', async () => {
  const racer = drive(await startRace(await join(server.url, room('private', { laps: 50 }))));
  const { links } = racer;
  async function round(seed: number) {
    const random = createRandom(seed);
    const noisy = async () => {
      await unusedRooms();
      await badRequests(random);
      await badFrames(random, racer.code);
    };
    await Promise.all([lingerers(racer.code), noisy()]);
    await until('only the honest player to be left', async () => {
      const { rooms, players } = await status();
      return rooms === 1 && players === 1;
    });
    await keepsRacing(racer, links);
    return keptBytes();
  }

  // The first round makes the server load and compile the code that the second one uses.
  const before = await round(1);
  expect(await round(2)).toBeLessThan(before + SLACK_BYTES);
  expect(racer.state).toMatchObject({ stage: 'race', raceNumber: 1 });
  expect(server.logs().filter(({ level }) => level >= 50)).toEqual([]);
});
