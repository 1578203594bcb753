import { randomUUID } from 'node:crypto';
import { packReplay, unpackReplay } from '#shared/replay/container.ts';
import type { NamedResult } from '#shared/replay/records.ts';
import { readReplayFile } from './races.ts';
import { addReplayBytes, release } from './retention.ts';
import { type Ban, type Database, type Tables, write } from './tables.ts';

const ERASED_NAME = 'Anonymous';

/** Those in force, latest first. */
export function listBans(db: Database): Promise<Ban[]> {
  return db
    .selectFrom('bans')
    .selectAll()
    .where((eb) => eb('expiresAt', 'is', null).or('expiresAt', '>', Date.now()))
    .orderBy('createdAt', 'desc')
    .execute();
}

export type NewBan = Omit<Ban, 'id' | 'createdAt'>;

/** It takes the place of any other ban of the same subject. */
export function addBan(db: Database, { kind, subject, name, reason, expiresAt }: NewBan): Promise<Ban> {
  const ban = { id: randomUUID(), kind, subject, name, reason, createdAt: Date.now(), expiresAt };
  return write(db, async (trx) => {
    await trx
      .deleteFrom('bans')
      .where((eb) => eb.and({ kind, subject }).or('expiresAt', '<=', ban.createdAt))
      .execute();
    await trx.insertInto('bans').values(ban).execute();
    return ban;
  });
}

/** Returns whether there was one. */
export async function removeBan(db: Database, id: string): Promise<boolean> {
  return (await db.deleteFrom('bans').where('id', '=', id).executeTakeFirstOrThrow()).numDeletedRows > 0;
}

async function removeBests(trx: Database, which: Partial<Tables['bests']>): Promise<number> {
  const removed = await trx
    .deleteFrom('bests')
    .where((eb) => eb.and(which))
    .returning('raceId')
    .execute();
  for (const { raceId } of removed) await release(trx, raceId);
  return removed.length;
}

/** Takes a player off a board until they set another lap. Returns whether they were on it. */
export async function removeEntry(db: Database, boardId: string, playerId: string): Promise<boolean> {
  return (await write(db, (trx) => removeBests(trx, { boardId, playerId, private: 0 }))) > 0;
}

async function eraseName(trx: Database, { raceId, seat }: Tables['racePlayers']): Promise<void> {
  const race = await trx.selectFrom('races').select('results').where('id', '=', raceId).executeTakeFirstOrThrow();
  const results: NamedResult[] = JSON.parse(race.results);
  const renamed = results.map((result) => (result.seat === seat ? { ...result, name: ERASED_NAME } : result));
  await trx
    .updateTable('races')
    .set({ results: JSON.stringify(renamed) })
    .where('id', '=', raceId)
    .execute();

  const before = await readReplayFile(trx, raceId);
  if (!before) return;
  const recording = await unpackReplay(before);
  recording.header.roster[seat].name = ERASED_NAME;
  const file = Buffer.from(await packReplay(recording));
  await trx.updateTable('replays').set({ file }).where('raceId', '=', raceId).execute();
  await trx.updateTable('replaySizes').set({ bytes: file.length }).where('raceId', '=', raceId).execute();
  await addReplayBytes(trx, file.length - before.length);
}

/**
 * Removes a player's laps, and their name from every result and replay, which still verify. It takes one race a
 * transaction, so other saves go on, and a call that was cut short is finished by the next.
 */
export async function erasePlayer(db: Database, playerId: string): Promise<{ laps: number; races: number }> {
  const laps = await write(db, (trx) => removeBests(trx, { playerId }));
  const seats = await db.selectFrom('racePlayers').selectAll().where('playerId', '=', playerId).execute();
  for (const seat of seats) {
    await write(db, async (trx) => {
      await eraseName(trx, seat);
      await trx
        .deleteFrom('racePlayers')
        .where((eb) => eb.and(seat))
        .execute();
    });
  }
  return { laps, races: seats.length };
}
