import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Decoder } from '@colyseus/schema';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { KeyInbox } from '#server/match/key-inbox.ts';
import { post } from '#server/rooms/outbox.ts';
import { FastSocket, MAX_UNSENT_BYTES } from '#server/rooms/socket.ts';
import { Wire } from '#server/rooms/wire.ts';
import { RoomState } from '#shared/protocol/state.ts';
import { tempFolder, until } from '../support/process.ts';

/** A room's wire and one real socket, whose reader is paused. */
async function stalledClient() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const far = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[near]] = await Promise.all([once(server, 'connection'), once(far, 'open')]);
  onTestFinished(() => {
    far.terminate();
    server.close();
  });
  far.pause();
  const state = new RoomState();
  const received = { fast: [], all: [] };
  const receive = (bytes) => received.all.push(bytes.toString('hex'));
  near.on('message', receive);
  const socket = new FastSocket(near, { receive: (bytes) => received.fast.push(receive(bytes) - 1) });
  const wire = new Wire(
    () => {},
    () => socket,
  );
  wire.reset(state);
  wire.getFullState({ userData: { inbox: new KeyInbox() } });
  // Sizes that need each of the three forms of frame header.
  const noticeFor = (tick) => `${tick} `.repeat([3, 2000, 20_000][tick % 3]);
  const publish = () => {
    state.tick++;
    state.notice = noticeFor(state.tick);
    wire.publish(0);
    return setImmediate();
  };
  return { near, far, state, publish, noticeFor, received };
}

test('patches that queue behind a stalled socket arrive as they were encoded', async () => {
  const { near, far, state, publish, noticeFor } = await stalledClient();
  while (near.bufferedAmount < MAX_UNSENT_BYTES / 2) await publish();
  const copy = new RoomState();
  const decoder = new Decoder(copy);
  const intact = [];
  far.on('message', (bytes) => {
    decoder.decode(bytes, { offset: 1 });
    intact.push(copy.tick === intact.length + 1 && copy.notice === noticeFor(copy.tick));
  });
  far.resume();
  // Later patches must not overtake those still queued.
  await until('the backlog to drain', () => near.bufferedAmount === 0 || void publish());
  await until('every patch', () => intact.length === state.tick);
  expect(intact).not.toContain(false);
});

test('a client that stops reading is dropped, not buffered without bound', async () => {
  const { near, state, publish } = await stalledClient();
  while (near.readyState === near.OPEN && state.tick < 5000) await publish();
  expect(near.readyState).not.toBe(near.OPEN);
});

test('key messages are read alike whether they come alone, together, in pieces or inside another message', async () => {
  const { near, far, publish, received } = await stalledClient();
  await publish();
  const frame = (payload) =>
    Buffer.concat([
      Buffer.from([0x82, 0x80 | payload.length, 1, 2, 3, 4]),
      payload.map((byte, at) => byte ^ (1 + (at % 4))),
    ]);
  const keys = (fill) => Buffer.alloc(12, fill);
  const outer = Buffer.concat([Buffer.from([0x82, 0x80 | 18, 0, 0, 0, 0]), frame(keys(5))]);
  const chunks = [
    frame(keys(1)),
    Buffer.concat([frame(keys(2)), frame(keys(3))]),
    frame(keys(4)).subarray(0, 1),
    frame(keys(4)).subarray(1),
    outer.subarray(0, 6),
    outer.subarray(6),
    frame(keys(6)),
  ];
  for (const chunk of chunks) {
    const readBytes = near._socket.bytesRead + chunk.length;
    far._socket.write(chunk);
    await until('the chunk to be read', () => near._socket.bytesRead === readBytes);
  }
  expect(received.fast).toEqual([5]);
  expect(received.all).toEqual(
    [keys(1), keys(2), keys(3), keys(4), frame(keys(5)), keys(6)].map((bytes) => bytes.toString('hex')),
  );
});

test('a socket that is being closed takes the short way no more, so Colyseus can stop listening to it', async () => {
  const { near, far, publish, received } = await stalledClient();
  await publish();
  const sendKeys = async () => {
    const count = received.all.length;
    far.send(Buffer.alloc(12));
    await until('the message', () => received.all.length > count);
  };
  await sendKeys();
  await sendKeys();
  near.close();
  await sendKeys();
  expect(received.fast).toEqual([1]);
});

test("a patch never goes to the file that takes over a closed socket's descriptor", async () => {
  const { near, publish } = await stalledClient();
  const folder = tempFolder();
  onTestFinished(folder.remove);
  await publish();
  const descriptor = near._socket._handle.fd;
  // This one is still in the outbox when the socket closes.
  void publish();
  near.terminate();
  const opened = [];
  while (!opened.includes(descriptor)) opened.push(openSync(join(folder.path, 'file'), 'a'));
  await publish();
  for (const file of opened) closeSync(file);
  expect(readFileSync(join(folder.path, 'file'))).toHaveLength(0);
});

test('more patches at once than the outbox holds arrive whole and in order', () => {
  const written = [];
  const recipient = { write: (bytes, start, end) => written.push(bytes.subarray(start, end).toString()) };
  const texts = Array.from({ length: 50 }, (_, index) => `${index} `.repeat(20_000 + index));
  for (const text of texts) post(recipient, Buffer.from(` ${text} `), 1, text.length + 1);
  return expect
    .poll(() => written.length === texts.length && written.every((text, at) => text === texts[at]))
    .toBe(true);
});
