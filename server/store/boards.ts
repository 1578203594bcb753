import type { SelectQueryBuilder } from 'kysely';
import type { BoardKey } from '#shared/replay/hashes.ts';
import {
  type Board,
  type BoardPage,
  type BoardSummary,
  type Entry,
  MAX_COUNTED_RANK,
  type Page,
  type PersonalBest,
} from '#shared/replay/records.ts';
import { compare, type DateCursor, type PageQuery, pageOf } from './paging.ts';
import type { Database, Tables } from './tables.ts';

/** The handling and rules that the server races by. */
export type Rules = Pick<BoardKey, 'handlingHash' | 'rulesVersion'>;
export type RankCursor = [rank: number, lapMs: number, setAt: number, playerId: string];

type Best = Tables['bests'];
type Bests<Row> = SelectQueryBuilder<Tables, 'bests', Row>;

/** Of two equal laps the earlier ranks higher. */
const RANK_ORDER = ['lapMs', 'setAt', 'playerId'] as const;

/** A board's entries from the top down. */
export function ranking(db: Database, boardId: string): Bests<object> {
  const entries = db.selectFrom('bests').where('boardId', '=', boardId).where('private', '=', 0);
  return entries.orderBy('lapMs').orderBy('setAt').orderBy('playerId');
}

/** A public lap's rank, or null if that is past `depth`. */
export async function rankOf(db: Database, best: Best, depth = MAX_COUNTED_RANK): Promise<number | null> {
  const isAhead = compare([...RANK_ORDER], '<', [best.lapMs, best.setAt, best.playerId]);
  const { ahead } = await db
    .selectFrom(ranking(db, best.boardId).select('lapMs').where(isAhead).limit(depth).as('faster'))
    .select((eb) => eb.fn.countAll<number>().as('ahead'))
    .executeTakeFirstOrThrow();
  return ahead < depth ? ahead + 1 : null;
}

type StoredEntry = Best & { replayId: string | null };

function withReplay(bests: Bests<object>): Bests<StoredEntry> {
  return bests
    .selectAll('bests')
    .select((eb) =>
      eb.selectFrom('replaySizes').select('raceId').whereRef('replaySizes.raceId', '=', 'bests.raceId').as('replayId'),
    );
}

function toEntry(row: StoredEntry, rank: number | null): Entry {
  const { playerId, name, colour, lapMs, setAt, raceId, seat, lap } = row;
  return { rank, playerId, name, colour, lapMs, setAt, raceId, seat, lap, hasReplay: row.replayId !== null };
}

function toBoard({ createdAt: _, ...board }: Tables['boards'], rules: Rules): Board {
  return { ...board, current: board.handlingHash === rules.handlingHash && board.rulesVersion === rules.rulesVersion };
}

export interface BoardsQuery extends PageQuery<DateCursor> {
  track?: string;
  /** Only the current boards, or only the older ones. */
  current?: boolean;
}

/** The boards that have a public lap, oldest first. */
export async function listBoards(db: Database, rules: Rules, query: BoardsQuery): Promise<Page<BoardSummary>> {
  const { limit, cursor, track, current } = query;
  let boards = db
    .selectFrom('boards')
    .selectAll()
    .where((eb) =>
      eb.exists(eb.selectFrom('bests').select('lapMs').whereRef('boardId', '=', 'boards.id').where('private', '=', 0)),
    );
  if (track) boards = boards.where('trackHash', '=', track);
  if (current !== undefined) boards = boards.where((eb) => (current ? eb.and(rules) : eb.not(eb.and(rules))));
  if (cursor) boards = boards.where(compare(['createdAt', 'id'], '>', cursor));
  const rows = await boards
    .orderBy('createdAt')
    .orderBy('id')
    .limit(limit + 1)
    .execute();
  const { items, next } = pageOf(rows, limit, (last) => [last.createdAt, last.id]);
  const summaries: BoardSummary[] = [];
  for (const row of items) {
    const leader = await ranking(db, row.id).select(['name', 'colour', 'lapMs']).limit(1).executeTakeFirst();
    if (leader) summaries.push({ ...toBoard(row, rules), leader });
  }
  return { items: summaries, next };
}

export interface BoardQuery extends PageQuery<RankCursor> {
  id: string;
  playerId?: string;
}

export async function readBoard(db: Database, rules: Rules, query: BoardQuery): Promise<BoardPage | undefined> {
  const { id, limit, cursor, playerId } = query;
  const board = await db.selectFrom('boards').selectAll().where('id', '=', id).executeTakeFirst();
  const entries = withReplay(ranking(db, id));
  const [rankBefore = 0, ...after] = cursor ?? [];
  // A board that has only private laps would give away the name of their track.
  if (!board || !(await entries.limit(1).executeTakeFirst())) return undefined;
  const rows = await (cursor ? entries.where(compare([...RANK_ORDER], '>', after)) : entries)
    .limit(limit + 1)
    .execute();
  const ranked = rows.map((row, index) => toEntry(row, rankBefore + index + 1));
  const own =
    playerId &&
    (await withReplay(db.selectFrom('bests'))
      .where((eb) => eb.and({ playerId, boardId: id, private: 0 }))
      .executeTakeFirst());
  return {
    board: toBoard(board, rules),
    ...pageOf(ranked, limit, (last) => [last.rank, ...RANK_ORDER.map((column) => last[column])]),
    own: own ? toEntry(own, await rankOf(db, own)) : null,
  };
}

export interface BestsQuery extends PageQuery<DateCursor> {
  playerId: string;
  board?: string;
}

/** A player's best lap on each board, from public and private rooms alike, latest first. */
export async function listBests(db: Database, rules: Rules, query: BestsQuery): Promise<Page<PersonalBest>> {
  const { playerId, board, limit, cursor } = query;
  let bests = withReplay(db.selectFrom('bests').where('playerId', '=', playerId)).where((eb) => {
    const beaten = eb
      .selectFrom('bests as other')
      .select('other.lapMs')
      .whereRef('other.playerId', '=', 'bests.playerId')
      .whereRef('other.boardId', '=', 'bests.boardId')
      .where((eb) => eb(eb.refTuple('other.lapMs', 'other.private'), '<', eb.refTuple('bests.lapMs', 'bests.private')));
    return eb.not(eb.exists(beaten));
  });
  if (board) bests = bests.where('boardId', '=', board);
  if (cursor) bests = bests.where(compare(['setAt', 'boardId'], '<', cursor));
  const rows = await bests
    .orderBy('setAt', 'desc')
    .orderBy('boardId', 'desc')
    .limit(limit + 1)
    .execute();
  const { items, next } = pageOf(rows, limit, (last) => [last.setAt, last.boardId]);
  const personal: PersonalBest[] = [];
  for (const row of items) {
    const stored = await db.selectFrom('boards').selectAll().where('id', '=', row.boardId).executeTakeFirstOrThrow();
    const entry = toEntry(row, row.private ? null : await rankOf(db, row));
    personal.push({ ...entry, board: toBoard(stored, rules), private: row.private === 1 });
  }
  return { items: personal, next };
}
