import type { Socket } from 'node:net';
import type { Client } from '@colyseus/core';
import type { WebSocket } from 'ws';
import { counters } from '../match/counters.ts';

/** Half a minute of the fullest room. A client that leaves more than this unread is dropped. */
export const MAX_UNSENT_BYTES = 1 << 18;

/** Sends whole WebSocket frames. The caller may overwrite `bytes` as soon as this returns. */
export function sendFrames(client: Client, bytes: Buffer, start: number, end: number): void {
  const webSocket = client.ref as WebSocket & { _socket: Socket };
  if (webSocket.readyState !== webSocket.OPEN) return;
  const socket = webSocket._socket;
  counters.bytesDown += end - start;
  if (socket.writableLength > MAX_UNSENT_BYTES) webSocket.terminate();
  else socket.write(Buffer.from(bytes.subarray(start, end)));
}
