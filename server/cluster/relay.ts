import type { IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import type { NodeStatus } from '#shared/protocol/admin.ts';

/** Marks an upgrade that has been passed on, so that it is never passed on again. */
export const RELAYED_HEADER = 'hairpin-relayed';
const PASSED_HEADER = /^(connection|upgrade|sec-websocket-.*)$/;
/** A room speaks at least twice a second. */
const SILENCE_MS = 15_000;

/** Joins a socket that reached the wrong process to the one that runs its room, byte for byte. */
export function relay(request: IncomingMessage, socket: Duplex, head: Buffer, { host, port }: NodeStatus): void {
  const headers = Object.entries(request.headers).filter(([name]) => PASSED_HEADER.test(name));
  const lines = [['host', 'relay'], [RELAYED_HEADER, '1'], ...headers].map(([name, value]) => `${name}: ${value}\r\n`);
  const target = connect({ host, port, noDelay: true }).setTimeout(SILENCE_MS, () => target.destroy());
  target.write(`GET ${request.url} HTTP/1.1\r\n${lines.join('')}\r\n`, 'latin1');
  target.write(head);
  pipeline(socket, target, socket, () => socket.destroy());
}
