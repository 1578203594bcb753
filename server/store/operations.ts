import { listBests, listBoards, readBoard } from './boards.ts';
import { addBan, erasePlayer, listBans, removeBan, removeEntry } from './moderation.ts';
import { listPlayerRaces, listRaces, readRace, readReplayFile, readReplaySize } from './races.ts';
import { storedReplayBytes } from './retention.ts';
import { discardRace, saveRace } from './save.ts';
import type { Database } from './tables.ts';

/** All that can be asked of the database. Each takes the database first, and then what its caller gives. */
export const OPERATIONS = {
  saveRace,
  discardRace,
  storedReplayBytes,
  listBoards,
  readBoard,
  listBests,
  listRaces,
  listPlayerRaces,
  readRace,
  readReplayFile,
  readReplaySize,
  listBans,
  addBan,
  removeBan,
  removeEntry,
  erasePlayer,
};

type Bound<Operation> = Operation extends (db: Database, ...args: infer Args) => infer Answer
  ? (...args: Args) => Answer
  : never;

export type Operations = { [Name in keyof typeof OPERATIONS]: Bound<(typeof OPERATIONS)[Name]> };
