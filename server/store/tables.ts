import type { Kysely } from 'kysely';
import type { BoardKey } from '#shared/replay/hashes.ts';

/** Binding a boolean aborts the process in libsql. */
export type Flag = 0 | 1;
export const flag = (value: boolean): Flag => (value ? 1 : 0);

export interface Ban {
  id: string;
  kind: 'player' | 'address';
  /** A player's id, or an address. */
  subject: string;
  /** What they were called, for the admin page. */
  name: string;
  reason: string;
  createdAt: number;
  expiresAt: number | null;
}

/** Dates are milliseconds since 1970. In SQL all names are in snake case. */
export interface Tables {
  races: {
    id: string;
    endedAt: number;
    private: Flag;
    /** On the public list of recent races. */
    listed: Flag;
    trackHash: string;
    trackName: string;
    mode: string;
    laps: number;
    durationMs: number;
    /** JSON: `NamedResult[]`. */
    results: string;
  };
  racePlayers: { playerId: string; endedAt: number; raceId: string; seat: number };
  replays: { raceId: string; file: Uint8Array };
  /** Apart from the files, so that pruning reads and rewrites none of them. `kept`: known to hold a top lap. */
  replaySizes: { raceId: string; endedAt: number; bytes: number; kept: Flag };
  boards: BoardKey & { id: string; trackName: string; vehicleName: string; createdAt: number };
  /** Each player's best clean lap on a board: one from public rooms, and one from private ones. */
  bests: {
    playerId: string;
    boardId: string;
    private: Flag;
    lapMs: number;
    setAt: number;
    name: string;
    colour: number;
    raceId: string;
    seat: number;
    lap: number;
  };
  bans: Ban;
  /** One row. */
  totals: { id: number; replayBytes: number };
}

export type Database = Kysely<Tables>;

/** Each table's primary key, with every table after those that it refers to. */
export const PRIMARY_KEYS: { [Name in keyof Tables]: (keyof Tables[Name] & string)[] } = {
  races: ['id'],
  racePlayers: ['playerId', 'endedAt', 'raceId', 'seat'],
  replays: ['raceId'],
  replaySizes: ['raceId'],
  boards: ['id'],
  bests: ['playerId', 'boardId', 'private'],
  bans: ['id'],
  totals: ['id'],
};

/**
 * Runs a transaction that writes. Its first statement locks the row of totals, so that writers in any number of
 * processes take turns and cannot deadlock.
 */
export function write<T>(db: Database, work: (trx: Database) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (trx) => {
    await trx
      .updateTable('totals')
      .set((eb) => ({ replayBytes: eb.ref('replayBytes') }))
      .execute();
    return work(trx);
  });
}
