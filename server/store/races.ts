import type { SelectQueryBuilder } from 'kysely';
import type { NamedResult, Page, RaceSummary } from '#shared/replay/records.ts';
import { compare, type DateCursor, type PageQuery, pageOf } from './paging.ts';
import type { Database, Tables } from './tables.ts';

const RESULTS_IN_LISTS = 3;

type StoredRace = Tables['races'] & { replayId: string | null };

function races(db: Database): SelectQueryBuilder<Tables, 'races', StoredRace> {
  return db
    .selectFrom('races')
    .selectAll('races')
    .select((eb) =>
      eb.selectFrom('replaySizes').select('raceId').whereRef('replaySizes.raceId', '=', 'races.id').as('replayId'),
    );
}

function toSummary({ listed: _, replayId, ...row }: StoredRace, shown?: number, ownSeat?: number): RaceSummary {
  const results: NamedResult[] = JSON.parse(row.results);
  return {
    ...row,
    private: row.private === 1,
    hasReplay: replayId !== null,
    starters: results.length,
    results: results.slice(0, shown),
    own: results.find(({ seat }) => seat === ownSeat),
  };
}

const byDate = (last: RaceSummary): DateCursor => [last.endedAt, last.id];

export async function listRaces(db: Database, { limit, cursor }: PageQuery<DateCursor>): Promise<Page<RaceSummary>> {
  const listed = races(db).where('listed', '=', 1);
  const rows = await (cursor ? listed.where(compare(['endedAt', 'id'], '<', cursor)) : listed)
    .orderBy('endedAt', 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(
    rows.map((row) => toSummary(row, RESULTS_IN_LISTS)),
    limit,
    byDate,
  );
}

export type PlayerRacesQuery = PageQuery<DateCursor> & { playerId: string };

/** Those in private rooms too. */
export async function listPlayerRaces(db: Database, query: PlayerRacesQuery): Promise<Page<RaceSummary>> {
  const { playerId, limit, cursor } = query;
  const driven = races(db)
    .innerJoin('racePlayers', 'racePlayers.raceId', 'races.id')
    .select('seat')
    .where('playerId', '=', playerId);
  const rows = await (cursor ? driven.where(compare(['racePlayers.endedAt', 'raceId'], '<', cursor)) : driven)
    .orderBy('racePlayers.endedAt', 'desc')
    .orderBy('raceId', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(
    rows.map(({ seat, ...row }) => toSummary(row, RESULTS_IN_LISTS, seat)),
    limit,
    byDate,
  );
}

export async function readRace(db: Database, id: string): Promise<RaceSummary | undefined> {
  const row = await races(db).where('id', '=', id).executeTakeFirst();
  return row && toSummary(row);
}

export async function readReplayFile(db: Database, raceId: string): Promise<Uint8Array | undefined> {
  const row = await db.selectFrom('replays').select('file').where('raceId', '=', raceId).executeTakeFirst();
  // libsql gives an ArrayBuffer, and pg a view of a pooled one.
  return row && new Uint8Array(row.file);
}

export async function readReplaySize(db: Database, raceId: string): Promise<number | undefined> {
  return (await db.selectFrom('replaySizes').select('bytes').where('raceId', '=', raceId).executeTakeFirst())?.bytes;
}
