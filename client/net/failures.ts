import { Farewell, Refusal, SEAT_HOLD_S } from '#shared/protocol/codes.ts';

export interface Failure {
  title: string;
  /** What happened, and what to do about it. */
  advice: string;
  /** The way forward that its screen offers, besides the title screen. */
  remedy?: 'retry' | 'reload' | 'password' | 'code';
  /** The server's own words. */
  detail?: string;
}

export const NO_WEBGL: Failure = {
  title: 'This browser cannot draw the game',
  advice: 'Hairpin needs WebGL. Turn on hardware acceleration in the browser’s settings, or try another browser.',
  remedy: 'reload',
};

export const BROKEN: Failure = {
  title: 'Something went wrong',
  advice: 'Part of the game failed to load or run. Reload the page: in a race, you will get your seat back.',
  remedy: 'reload',
};

const UNREACHABLE: Failure = {
  title: 'Cannot reach the server',
  advice: 'It may be switched off, or you may be offline. Check your connection and try again.',
  remedy: 'retry',
};

const BANNED: Failure = {
  title: 'You are not allowed in',
  advice: 'The host or the room’s owner has shut you out. Ask them if you think it is a mistake.',
};

const DROPPED: Failure = {
  title: 'The server dropped you',
  advice: 'It could not accept what this page sent. Reload the page, and join again.',
  remedy: 'reload',
};

const BY_CODE: Record<number, Failure> = {
  [Refusal.invalid]: {
    title: 'The server refused to let you in',
    advice: 'Change what it objects to, and try again.',
    remedy: 'retry',
  },
  [Refusal.wrongPassword]: {
    title: 'This room has a password',
    advice: 'Ask whoever invited you for it.',
    remedy: 'password',
  },
  [Refusal.banned]: BANNED,
  [Refusal.noSuchRoom]: {
    title: 'No such room',
    advice: 'Check the code. A room closes when its last player leaves.',
    remedy: 'code',
  },
  [Refusal.full]: {
    title: 'This room is full',
    advice: 'Try again when someone has left, or find another room.',
    remedy: 'retry',
  },
  [Refusal.outdated]: {
    title: 'Hairpin has been updated',
    advice: 'This page and the server run different versions. Reload to get the server’s.',
    remedy: 'reload',
  },
  [Refusal.tooMany]: { title: 'Too many tries', advice: 'Wait a minute, then try again.', remedy: 'retry' },
  [Refusal.unavailable]: {
    title: 'The server cannot take you now',
    advice: 'It is full or restarting. Try again in a moment.',
    remedy: 'retry',
  },
  [Farewell.shutdown]: {
    title: 'The server has shut down',
    advice: 'It may just be restarting. Try a new race in a moment.',
  },
  [Farewell.lost]: {
    title: 'Connection lost',
    advice: `The server has gone, or was out of reach for longer than the ${SEAT_HOLD_S} seconds that it holds a seat.`,
    remedy: 'retry',
  },
  [Farewell.kicked]: {
    title: 'You were removed from the room',
    advice: 'Its owner or the host removed you. You can race in any other room.',
  },
  [Farewell.banned]: BANNED,
  [Farewell.roomClosed]: {
    title: 'The room was closed',
    advice: 'The server closed this room. You can race in another.',
  },
  [Farewell.badMessage]: DROPPED,
  [Farewell.tooFast]: DROPPED,
  [Farewell.replaced]: {
    title: 'You are racing in another tab',
    advice: 'Your seat has moved there. Carry on in that tab, or join here as a new player.',
    remedy: 'retry',
  },
};

/** Only for these do the server's words add anything. */
const EXPLAINED: readonly number[] = [Refusal.invalid, Refusal.banned, Refusal.tooMany, Refusal.unavailable];

/** `code` is a `Refusal` or a `Farewell`; any other means that the game's server was not reached. */
export function failureOf({ code = 0, message }: { code?: number; message?: string }): Failure {
  return { ...(BY_CODE[code] ?? UNREACHABLE), detail: EXPLAINED.includes(code) ? message : undefined };
}
