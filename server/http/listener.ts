import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../config.ts';
import type { Gate } from './gate.ts';
import { asRefusal, Refused } from './refused.ts';
import { Turnstile } from './turnstile.ts';

export type UpgradeListener = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

const TIMEOUTS_MS = {
  headersTimeout: 10_000,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 2000,
  // Longer than a proxy keeps an idle connection, or it would now and then send a request into one that we just closed.
  keepAliveTimeout: 65_000,
};
/** Ends a connection on which nothing moves, such as a download that is never read. */
const STALL_TIMEOUT_MS = 70_000;
const CLOSE_GRACE_MS = 2500;

function answerOf(error: unknown): { code: number; headers: Record<string, string | number>; body: string } {
  const { code, message, retryAfterSeconds } = asRefusal(error) ?? new Refused(400, 'The request is malformed.');
  const body = JSON.stringify({ error: message });
  const headers = {
    'Content-Type': 'application/json',
    'Content-Length': Buffer.byteLength(body),
    Connection: 'close',
  };
  return { code, body, headers: retryAfterSeconds ? { ...headers, 'Retry-After': retryAfterSeconds } : headers };
}

/** Runs `admit`, and if it throws, answers on the bare socket, which no HTTP response object serves. */
function refusing(socket: Duplex, admit: () => void): void {
  try {
    admit();
  } catch (error) {
    const { code, headers, body } = answerOf(error);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.end(`HTTP/1.1 ${code} ${STATUS_CODES[code]}\r\n${lines.join('')}\r\n${body}`, () => socket.destroy());
  }
}

/** Nothing reaches `app` or `upgrade` before it has passed the gate and waited its turn. */
function guardedServer(gate: Gate, app: RequestListener, upgrade: UpgradeListener): Server {
  const turnstile = new Turnstile();
  const server = createServer(TIMEOUTS_MS).setTimeout(STALL_TIMEOUT_MS);
  server.on('connection', (socket) => refusing(socket, () => gate.admitConnection(socket)));
  server.on('request', (request, response) => {
    try {
      const visitor = gate.admitRequest(request);
      Object.assign(response, { locals: { visitor } });
      turnstile.pass(visitor.address, () => request.socket.destroyed || app(request, response));
    } catch (error) {
      const { code, headers, body } = answerOf(error);
      response.writeHead(code, headers).end(body);
    }
  });
  return server.on('upgrade', (request, socket, head) => {
    // Node takes its own listener off an upgraded socket.
    socket.on('error', () => socket.destroy());
    const job = (): void => refusing(socket, () => upgrade(request, socket, head));
    refusing(socket, () => turnstile.pass(gate.admitRequest(request).address, job));
  });
}

function explain(error: NodeJS.ErrnoException, { host, port }: Config): string {
  if (error.code === 'EADDRINUSE') return `port ${port} is already in use. Choose another with --port.`;
  if (error.code === 'EACCES') return `this user may not listen on port ${port}. Choose another with --port.`;
  return `cannot listen on ${host ?? 'this machine'} (${error.code}). Check --host.`;
}

export async function listen(
  config: Config,
  gate: Gate,
  app: RequestListener,
  upgrade: UpgradeListener,
): Promise<Server> {
  const server = guardedServer(gate, app, upgrade);
  server.listen({ host: config.host, port: config.port, backlog: 2048 });
  await once(server, 'listening').catch((error) => {
    throw new Error(explain(error, config));
  });
  return server;
}

/** Stops listening, and gives the requests in hand a moment to be answered. */
export async function stopListening(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const idling = setInterval(() => server.closeIdleConnections(), 50);
  await Promise.race([closed, sleep(CLOSE_GRACE_MS, undefined, { ref: false })]);
  clearInterval(idling);
  server.closeAllConnections();
}
