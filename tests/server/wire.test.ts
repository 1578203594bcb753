import { once } from 'node:events';
import { ClientState } from '@colyseus/core';
import { Decoder } from '@colyseus/schema';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { KeyInbox } from '#server/match/key-inbox.ts';
import { MAX_UNSENT_BYTES } from '#server/rooms/socket.ts';
import { Wire } from '#server/rooms/wire.ts';
import { RoomState } from '#shared/protocol/state.ts';
import { until } from '../support/process.ts';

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
  const wire = new Wire(() => {});
  wire.reset(state);
  const client = { ref: near, state: ClientState.JOINED, userData: { inbox: new KeyInbox() } };
  // Sizes that need each of the three forms of frame header.
  const noticeFor = (tick) => `${tick} `.repeat([3, 2000, 20_000][tick % 3]);
  const publish = () => {
    state.tick++;
    state.notice = noticeFor(state.tick);
    wire.publish([client], 0);
  };
  return { near, far, state, publish, noticeFor };
}

test('patches that queue behind a stalled socket arrive as they were encoded', async () => {
  const { near, far, state, publish, noticeFor } = await stalledClient();
  while (near.bufferedAmount < MAX_UNSENT_BYTES / 2) publish();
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
  while (near.readyState === near.OPEN && state.tick < 5000) publish();
  expect(near.readyState).not.toBe(near.OPEN);
});
