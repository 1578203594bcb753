import type { SeatReservation } from '@colyseus/sdk';
import type { Target } from '../plan.ts';
import { ask, parseJson } from '../request.ts';

/** The server said no, and why. */
export class JoinRefused extends Error {}

export interface Seat {
  code: string;
  playerId: string;
  socketUrl: URL;
  token: string | undefined;
}

type Reply = Partial<SeatReservation & { error: string }>;

/** The request that the Colyseus SDK makes. `route` is `create/NAME`, `joinById/CODE` or `reconnect/CODE`. */
export async function reserveSeat(target: Target, route: string, options: Record<string, unknown>): Promise<Seat> {
  const { status, text } = await ask(target, `matchmake/${route}`, options);
  const { error, roomId, sessionId, processId, publicAddress } = (parseJson(text) ?? {}) as Reply;
  if (error && status !== 500) throw new JoinRefused(error);
  if (!roomId || !sessionId) throw new Error(`status ${status}`);

  const { protocol, host, pathname } = new URL(target.url);
  const address = publicAddress ? `${publicAddress}/` : host + pathname;
  const socketUrl = new URL(`${protocol.replace('http', 'ws')}//${address}${processId}/${roomId}`);
  const query = { sessionId, skipHandshake: 1, reconnectionToken: options.reconnectionToken };
  for (const [name, value] of Object.entries(query)) if (value) socketUrl.searchParams.set(name, String(value));
  return { code: roomId, playerId: sessionId, socketUrl, token: target.token };
}
