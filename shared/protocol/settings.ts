import type { Mode } from '../sim/world.ts';

/**
 * A quick room is filled by matchmaking and runs by itself. A public room is listed, a private one opens only by its
 * code, and a solo room is one player's unlisted time trial, whose laps still reach the leaderboards.
 */
export type RoomKind = 'quick' | 'public' | 'private' | 'solo';

export const CLASS_CHOICES = ['mixed', 'car', 'tank', 'runner'] as const;
export type ClassChoice = (typeof CLASS_CHOICES)[number];

export interface Settings {
  /** A track's content hash, or `TRACK_BY_VOTE`. */
  track: string;
  mode: Mode;
  laps: number;
  classes: ClassChoice;
  weapons: boolean;
  contact: boolean;
  seats: number;
  /** The most bots that may fill the seats that people leave free. */
  bots: number;
  /** 0 (easy) to 2 (hard). */
  botSkill: number;
  /** How many races share one points table. */
  series: number;
}

export const TRACK_BY_VOTE = '';

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  track: TRACK_BY_VOTE,
  mode: 'race',
  laps: 3,
  classes: 'mixed',
  weapons: true,
  contact: true,
  seats: 8,
  bots: 7,
  botSkill: 1,
  series: 1,
};

export const MAX_LAPS = 50;
export const MAX_SERIES = 12;
/** Racers and spectators together. */
export const MAX_ROOM_PLAYERS = 160;
export const MAX_NAME_CHARACTERS = 20;
export const MAX_CHAT_CHARACTERS = 200;
export const MAX_PASSWORD_CHARACTERS = 64;
/** UTF-16 units: room for long emoji sequences, but not for a tower of combining marks. */
export const MAX_UNITS_PER_CHARACTER = 8;
