import type { Result, RosterEntry } from './format.ts';
import type { BoardKey } from './hashes.ts';

// What the records API returns. Dates are milliseconds since 1970.

/** Carries a guest's secret, for the answers that are theirs alone. */
export const IDENTITY_HEADER = 'Hairpin-Identity';
/** Ranks are counted this deep. Below it a player's own entry has none, though the board's pages go on. */
export const MAX_COUNTED_RANK = 10_000;

export interface Page<Item> {
  items: Item[];
  /** The `cursor` of the next page, if there is one. */
  next: string | null;
}

export interface Board extends BoardKey {
  id: string;
  trackName: string;
  vehicleName: string;
  /** Whether the server still races by this board's handling and rules. */
  current: boolean;
}

/** Where a lap was driven. */
export interface LapLink {
  raceId: string;
  seat: number;
  lap: number;
}

export interface Entry extends LapLink {
  rank: number | null;
  playerId: string;
  name: string;
  colour: number;
  lapMs: number;
  setAt: number;
  /** False once the size cap has removed it. */
  hasReplay: boolean;
}

export interface BoardSummary extends Board {
  leader: Pick<Entry, 'name' | 'colour' | 'lapMs'>;
}

export interface BoardPage extends Page<Entry> {
  board: Board;
  /** The entry of whoever asked. */
  own: Entry | null;
}

export interface PersonalBest extends Entry {
  board: Board;
  /** Driven in a private room or on a track that a player brought, and so without a rank. */
  private: boolean;
}

export type NamedResult = Result & RosterEntry;

export interface RaceSummary {
  id: string;
  endedAt: number;
  private: boolean;
  trackHash: string;
  trackName: string;
  mode: string;
  laps: number;
  durationMs: number;
  hasReplay: boolean;
  /** How many took part. A list gives only the first few of their `results`. */
  starters: number;
  results: NamedResult[];
  /** In a player's own list. */
  own?: NamedResult;
}
