// The floor: `ws` sockets that carry Hairpin's traffic on Hairpin's scheduler, with no game and no Colyseus.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { type WebSocket, WebSocketServer } from 'ws';
import { serveParent } from '#server/loadtest/own-server.ts';
import { Scheduler } from '#server/match/scheduler.ts';
import { createMetrics } from '#server/metrics/metrics.ts';
import { TICKS_PER_PATCH } from '#shared/protocol/input-log.ts';
import { NO_SOURCES } from '../load/no-sources.ts';

const metrics = createMetrics(NO_SOURCES);
const scheduler = new Scheduler(metrics.onTick);
const rooms = new Map<string, Set<WebSocket>>();

function openRoom(query: string) {
  const sockets = new Set<WebSocket>();
  const patch = Buffer.alloc(Number(new URLSearchParams(query).get('patchBytes')));
  let ticks = 0;
  const tick = () => {
    if (++ticks % TICKS_PER_PATCH === 0) for (const socket of sockets) socket.send(patch);
  };
  scheduler.add({ tick, fail: console.error });
  rooms.set(query, sockets);
  return sockets;
}

await serveParent(async () => {
  const server = express().get('/metrics', metrics.serve).listen(0, '127.0.0.1');
  new WebSocketServer({ server }).on('connection', (socket, { url = '' }) => {
    const query = url.slice(url.indexOf('?'));
    const room = (rooms.get(query) ?? openRoom(query)).add(socket);
    socket.on('message', () => {}).on('close', () => room.delete(socket));
  });
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
});
