import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { ClientState, matchMaker } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocket } from 'ws';
import type { Cluster } from '../cluster/cluster.ts';
import { RELAYED_HEADER, relay } from '../cluster/relay.ts';
import type { Gate } from '../http/gate.ts';
import { Refused } from '../http/refused.ts';
import type { RaceRoom } from './race-room.ts';

const MAX_FRAME_BYTES = 4096;
/** A socket has this long to finish joining, and after that to answer each ping. */
const CHECK_MS = 10_000;
const MAX_CONTROL_FRAMES_PER_CHECK = 50;
const SOCKET_OPTIONS = { maxPayload: MAX_FRAME_BYTES, maxFragments: 16, closeTimeout: 2000 };

// Colyseus reads this global when a player reconnects, and Node 20 lacks it.
if (!('WebSocket' in globalThis)) Object.assign(globalThis, { WebSocket });

/**
 * Drops a socket that never finishes joining, stops reading, or floods us with pings. Each has its own timer,
 * because one timer that pings every socket at once makes a tick late.
 */
function watch(socket: WebSocket, roomId: string, sessionId: string): void {
  let hasAnswered = true;
  let controlFrames = 0;
  const count = (): void => {
    if (++controlFrames > MAX_CONTROL_FRAMES_PER_CHECK) socket.terminate();
  };
  const timer = setInterval(() => {
    const client = matchMaker.getLocalRoomById(roomId)?.clients.get(sessionId);
    const hasJoined = client?.ref === socket && client.state === ClientState.JOINED;
    if (!hasAnswered || !hasJoined) return socket.terminate();
    hasAnswered = false;
    controlFrames = 0;
    socket.ping();
  }, CHECK_MS);
  socket.on('ping', count).on('pong', () => {
    hasAnswered = true;
    count();
  });
  socket.once('close', () => clearInterval(timer));
}

/**
 * A socket takes a seat from an open one only once it has answered a ping. After an outage, TCP may deliver an attempt
 * that its client gave up long ago, which must not end the link that followed it.
 */
function replaceSocket(room: RaceRoom, token: string, socket: WebSocket, enter: () => void): void {
  socket.on('error', () => socket.terminate());
  socket.once('pong', () => {
    room.giveWay(token);
    enter();
  });
  socket.ping();
}

/** Colyseus's WebSocket transport, given only the upgrades that passed the gate. */
export class GuardedTransport extends WebSocketTransport {
  constructor(
    private readonly gate: Gate,
    private readonly cluster: Cluster,
  ) {
    super({ noServer: true, clientTracking: false, pingInterval: 0, ...SOCKET_OPTIONS });
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const { pathname, searchParams } = new URL(`ws://server${request.url}`);
    this.gate.checkOrigin(request);
    const roomId = pathname.match(/\/[\w-]+\/([A-Z\d]+)$/)?.[1];
    const sessionId = searchParams.get('sessionId');
    const token = searchParams.get('reconnectionToken') ?? undefined;
    if (!roomId || !sessionId) throw new Refused(404, 'A socket needs a seat from matchmaking.');
    const accept = (): void =>
      this.wss.handleUpgrade(request, socket, head, (webSocket) => {
        const room = matchMaker.getLocalRoomById(roomId) as RaceRoom | undefined;
        const hasSeat = room?.hasReservedSeat(sessionId, token);
        if (hasSeat) this.gate.exempt(socket);
        watch(webSocket, roomId, sessionId);
        const enter = (): void => void this.wss.emit('connection', webSocket, request);
        if (hasSeat && token && room?.socketOf(token)) replaceSocket(room, token, webSocket, enter);
        else enter();
      });
    if (matchMaker.getLocalRoomById(roomId) || request.headers[RELAYED_HEADER]) accept();
    else {
      // A proxy that does not route by process name sends a socket to any of them.
      void this.cluster.elsewhere(roomId).then((node) => (node ? relay(request, socket, head, node) : accept()));
    }
  }
}
