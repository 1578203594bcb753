import { RULES_VERSION } from '../race/step.ts';

const PROTOCOL_VERSION = 1;
/** A client must match both numbers, or it could not follow the server bit for bit. */
export const VERSION = `${PROTOCOL_VERSION}.${RULES_VERSION}`;

/** Matchmaking names: `quick` is joined by `joinOrCreate`, `race` is made by `create`. Either opens by its code. */
export const RoomName = { quick: 'quick', race: 'race' } as const;

export const MessageType = {
  /** Bytes. Up: a key state. Down: its acknowledgement. */
  keys: 0,
  /** Up: a `Command`. Down: one sentence that says why a command was refused. */
  command: 1,
} as const;

/** Why a join was refused. The error's message says it in words. */
export const Refusal = {
  invalid: 400,
  wrongPassword: 401,
  banned: 403,
  noSuchRoom: 404,
  full: 409,
  /** A reconnection came too late. */
  seatGone: 410,
  outdated: 426,
  tooMany: 429,
  unavailable: 503,
} as const;

/** Close codes after which a seat is not held. */
export const Farewell = {
  left: 4000,
  shutdown: 4001,
  /** The link stayed down for longer than a seat is held, or the room is gone. */
  lost: 4003,
  kicked: 4100,
  banned: 4101,
  roomClosed: 4102,
  badMessage: 4103,
  tooFast: 4104,
  /** The same seat was resumed from another tab. */
  replaced: 4105,
} as const;

export const FAREWELLS: readonly number[] = Object.values(Farewell);

/** Answers to a reconnection that another try cannot change. */
export const SEAT_GONE: readonly number[] = [Refusal.seatGone, Refusal.noSuchRoom, Refusal.banned];

export const SEAT_HOLD_S = 60;
