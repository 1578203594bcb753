import { Client, CloseCode, type Room } from '@colyseus/sdk';
import { RoomName, VERSION } from '../protocol/codes.ts';
import type { JoinOptions } from '../protocol/messages.ts';
import { RoomState } from '../protocol/state.ts';

export type RaceRoom = Room<unknown, RoomState>;

/** With `token`, resumes a held seat; with `code`, joins that room; with `create`, makes one; else a quick race. */
export type JoinRequest = { token: string } | (Omit<JoinOptions, 'version'> & { code?: string });

const BAD_GATEWAY = 502;
/** How long a request, a socket or a first state is waited for on a link that may be dead. */
export const STEP_TIMEOUT_MS = 5000;

/** Calls off a request or a socket that hangs. After an outage TCP may be waiting many seconds to send again. */
export class ImpatientClient extends Client {
  constructor(baseUrl: string, headers?: Record<string, string>) {
    const fetchFn = (url: string | URL | Request, init?: RequestInit): Promise<Response> =>
      fetch(url, { ...init, signal: AbortSignal.timeout(STEP_TIMEOUT_MS) });
    super(baseUrl, { headers, fetchFn });
  }

  protected override createRoom<State>(name: string, rootSchema?: new () => State): Room<unknown, State> {
    const room = super.createRoom(name, rootSchema);
    const giveUp = (): void => {
      if (room.reconnectionToken) return;
      room.connection.events.onmessage = undefined;
      room.connection.close(CloseCode.MAY_TRY_RECONNECT);
      // An open socket closes only once the server answers, and a dead link would use up the seat's time meanwhile.
      room.onError.invoke(CloseCode.MAY_TRY_RECONNECT, 'The server did not answer.');
    };
    const timeout = setTimeout(giveUp, STEP_TIMEOUT_MS);
    // Not `once`: removing itself would make the SDK skip the next listener, which is the one that ends the attempt.
    room.onError(() => clearTimeout(timeout));
    return room;
  }
}

/** Rejects with an error whose `code` is a `Refusal` when the server says no. */
export async function enterRoom(sdk: Client, request: JoinRequest): Promise<RaceRoom> {
  try {
    return await askFor(sdk, request);
  } catch (error) {
    if ((error as { code?: number }).code !== BAD_GATEWAY) throw error;
    // A proxy learns that a process has died by failing one request, and sends the next to a living one.
    return askFor(sdk, request);
  }
}

function askFor(sdk: Client, request: JoinRequest): Promise<RaceRoom> {
  if ('token' in request) return sdk.reconnect(request.token, RoomState);
  const { code, ...rest } = request;
  const options: JoinOptions = { ...rest, version: VERSION };
  if (code) return sdk.joinById(code, options, RoomState);
  return options.create
    ? sdk.create(RoomName.race, options, RoomState)
    : sdk.joinOrCreate(RoomName.quick, options, RoomState);
}
