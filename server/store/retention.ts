import { ranking, rankOf } from './boards.ts';
import { type Database, write } from './tables.ts';

/** The replays of each board's laps down to this rank outlast the size cap. */
export const KEPT_RANKS = 100;
/** Per transaction, so that a cap that was lowered by far holds no lock for long. */
const PRUNE_BATCH = 50;

export async function storedReplayBytes(db: Database): Promise<number> {
  return (await db.selectFrom('totals').select('replayBytes').executeTakeFirstOrThrow()).replayBytes;
}

export async function addReplayBytes(trx: Database, bytes: number): Promise<void> {
  await trx
    .updateTable('totals')
    .set((eb) => ({ replayBytes: eb('replayBytes', '+', bytes) }))
    .execute();
}

/** Has pruning look at a replay again, since one of its laps has left the top of a board. */
export async function release(trx: Database, raceId: string): Promise<void> {
  await trx.updateTable('replaySizes').set({ kept: 0 }).where('raceId', '=', raceId).where('kept', '=', 1).execute();
}

/** After a new lap on a board: releases the replay of the lap that it may have pushed out of the top. */
export async function releaseDisplaced(trx: Database, boardId: string): Promise<void> {
  const displaced = await ranking(trx, boardId).select('raceId').limit(1).offset(KEPT_RANKS).executeTakeFirst();
  if (displaced) await release(trx, displaced.raceId);
}

async function holdsTopLap(trx: Database, raceId: string): Promise<boolean> {
  const bests = await trx.selectFrom('bests').selectAll().where('raceId', '=', raceId).execute();
  for (const best of bests) if (!best.private && (await rankOf(trx, best, KEPT_RANKS))) return true;
  return false;
}

/** Returns whether there is more to do. */
async function pruneBatch(trx: Database, maxBytes: number, newRaceId: string): Promise<boolean> {
  const excessBytes = (await storedReplayBytes(trx)) - maxBytes;
  const oldest = await trx
    .selectFrom('replaySizes')
    .select(['raceId', 'bytes'])
    .where('kept', '=', 0)
    .where('raceId', '!=', newRaceId)
    .orderBy('endedAt')
    .limit(PRUNE_BATCH)
    .execute();
  let freedBytes = 0;
  for (const { raceId, bytes } of oldest) {
    if (freedBytes >= excessBytes) break;
    if (await holdsTopLap(trx, raceId)) {
      await trx.updateTable('replaySizes').set({ kept: 1 }).where('raceId', '=', raceId).execute();
    } else {
      await trx.deleteFrom('replays').where('raceId', '=', raceId).execute();
      await trx.deleteFrom('replaySizes').where('raceId', '=', raceId).execute();
      freedBytes += bytes;
    }
  }
  await addReplayBytes(trx, -freedBytes);
  return freedBytes < excessBytes && oldest.length === PRUNE_BATCH;
}

/** Removes the oldest replays until the rest fit in `maxBytes`, but never `newRaceId`'s. The results stay. */
export async function prune(db: Database, maxBytes: number, newRaceId: string): Promise<void> {
  let isOver = (await storedReplayBytes(db)) > maxBytes;
  while (isOver) isOver = await write(db, (trx) => pruneBatch(trx, maxBytes, newRaceId));
}
