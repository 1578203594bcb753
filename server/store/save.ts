import { packReplay } from '#shared/replay/container.ts';
import type { Lap, Recording, ReplayHeader } from '#shared/replay/format.ts';
import { boardIdOf } from '#shared/replay/hashes.ts';
import { namedResults } from '#shared/replay/results.ts';
import { addReplayBytes, prune, release, releaseDisplaced } from './retention.ts';
import { type Database, flag, type Tables, write } from './tables.ts';

export interface FinishedRace {
  /** Unguessable: it is all that guards a private race. */
  id: string;
  private: boolean;
  mode: string;
  laps: number;
  durationMs: number;
  /** By seat. Bots, and guests who gave no identity, have none. */
  playerIds: (string | undefined)[];
  recording: Recording;
}

/** PostgreSQL refuses text that holds a NUL, as the name in a track file may. */
const storable = (text: string): string => text.replaceAll('\0', '\uFFFD');

function raceRow({ recording: { header }, playerIds: _, ...race }: FinishedRace): Tables['races'] {
  const results = namedResults(header);
  return {
    ...race,
    endedAt: header.recordedAt,
    private: flag(race.private),
    listed: flag(!race.private && results.some(({ bot, lapsDone }) => !bot && lapsDone > 0)),
    trackHash: header.trackHash,
    trackName: storable(header.track.name),
    results: JSON.stringify(results),
  };
}

function bestCleanLaps(laps: readonly Lap[]): Lap[] {
  const bySeat = new Map<number, Lap>();
  for (const lap of laps) {
    if (!lap.touched && lap.lapMs < (bySeat.get(lap.seat)?.lapMs ?? Infinity)) bySeat.set(lap.seat, lap);
  }
  return [...bySeat.values()];
}

function boardRow(header: ReplayHeader, seat: number): Tables['boards'] {
  const { trackHash, handlingHash, rulesVersion, handling, results } = header;
  const vehicle = results.find((result) => result.seat === seat)?.vehicle ?? '';
  const key = { trackHash, vehicle, handlingHash, rulesVersion };
  return {
    ...key,
    id: boardIdOf(key),
    trackName: storable(header.track.name),
    vehicleName: handling.presets.find(({ id }) => id === vehicle)?.name ?? vehicle,
    createdAt: header.recordedAt,
  };
}

async function offerLap(trx: Database, race: FinishedRace, playerId: string, { seat, lap, lapMs }: Lap): Promise<void> {
  const { header } = race.recording;
  const board = boardRow(header, seat);
  const key = { playerId, boardId: board.id, private: flag(race.private) };
  const before = await trx
    .selectFrom('bests')
    .select(['lapMs', 'raceId'])
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  if (before && before.lapMs <= lapMs) return;

  const { name, colour } = header.roster[seat];
  const best = { lapMs, setAt: header.recordedAt, name: storable(name), colour, raceId: race.id, seat, lap };
  await trx
    .insertInto('boards')
    .values(board)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await trx
    .insertInto('bests')
    .values({ ...key, ...best })
    .onConflict((conflict) => conflict.columns(['playerId', 'boardId', 'private']).doUpdateSet(best))
    .execute();
  if (race.private) return;
  if (before) await release(trx, before.raceId);
  await releaseDisplaced(trx, board.id);
}

async function insertRace(trx: Database, race: FinishedRace, file: Uint8Array): Promise<void> {
  const { id: raceId, playerIds, recording } = race;
  const { recordedAt: endedAt, laps, roster } = recording.header;
  // An earlier attempt may have committed and lost only its answer.
  if (await trx.selectFrom('races').select('id').where('id', '=', raceId).executeTakeFirst()) return;

  await trx.insertInto('races').values(raceRow(race)).execute();
  await trx
    .insertInto('replays')
    .values({ raceId, file: Buffer.from(file) })
    .execute();
  await trx.insertInto('replaySizes').values({ raceId, endedAt, bytes: file.length, kept: 0 }).execute();
  await addReplayBytes(trx, file.length);

  const players = playerIds.flatMap((playerId, seat) => (playerId ? { playerId, endedAt, raceId, seat } : []));
  if (players.length > 0) await trx.insertInto('racePlayers').values(players).execute();
  for (const lap of bestCleanLaps(laps)) {
    const playerId = playerIds[lap.seat];
    if (playerId && !roster[lap.seat].bot) await offerLap(trx, race, playerId, lap);
  }
}

/** For load tests, which must cost what real races do and leave nothing behind. */
export async function discardRace(_db: Database, race: FinishedRace): Promise<void> {
  await packReplay(race.recording);
}

/** Writes a result, its replay and its best laps in one transaction. Saving a race twice is harmless. */
export async function saveRace(db: Database, race: FinishedRace, maxReplayBytes: number): Promise<void> {
  const file = await packReplay(race.recording);
  // Room is made first, so that a disk that is full of replays takes the new one in their place.
  await prune(db, maxReplayBytes - file.length, race.id);
  await write(db, (trx) => insertRace(trx, race, file));
}
