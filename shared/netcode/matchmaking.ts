import type { Client, Room } from '@colyseus/sdk';
import { RoomName, VERSION } from '../protocol/codes.ts';
import type { JoinOptions } from '../protocol/messages.ts';
import { RoomState } from '../protocol/state.ts';

export type RaceRoom = Room<unknown, RoomState>;

/** With `token`, resumes a held seat; with `code`, joins that room; with `create`, makes one; else a quick race. */
export type JoinRequest = { token: string } | (Omit<JoinOptions, 'version'> & { code?: string });

const BAD_GATEWAY = 502;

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
