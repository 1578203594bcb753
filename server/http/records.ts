import { type Request, Router } from 'express';
import { z } from 'zod';
import { REPLAY_EXTENSION } from '#shared/replay/format.ts';
import { playerIdOf } from '#shared/replay/hashes.ts';
import { IDENTITY_HEADER } from '#shared/replay/records.ts';
import { CURRENT_RULES } from '#shared/replay/rules.ts';
import { integer } from '../cli/options.ts';
import type { Operations } from '../store/operations.ts';
import { Holdings } from './allowance.ts';
import { Refused } from './refused.ts';

const DEFAULT_PAGE = 25;
const MAX_PAGE = 100;
/** A download is held in memory until its reader has taken it. */
const DOWNLOADS = {
  maxBytes: 64 * 2 ** 20,
  maxPerAddress: 64,
  maxLargePerAddress: 2,
  largeBytes: 2 ** 19,
  maxMs: 120_000,
};

const ID = /^[\w-]{1,64}$/;
const id = z.string().regex(ID, 'Expected an id.');
const count = integer(0, 2 ** 31 - 1);
const date = integer(0, Number.MAX_SAFE_INTEGER);

function paged<Cursor>(parts: z.ZodType<Cursor>): z.ZodType<{ limit: number; cursor?: Cursor }> {
  const cursor = z.string().transform((text, context) => {
    const { data } = parts.safeParse(text.split('.'));
    if (!data) context.addIssue('Expected the "next" of an earlier page.');
    return data;
  });
  return z.object({ limit: integer(1, MAX_PAGE).default(DEFAULT_PAGE), cursor: cursor.optional() });
}

const byDate = paged(z.tuple([date, id]));
const byRank = paged(z.tuple([count, count, date, id]));
const boardsQuery = byDate.and(z.object({ track: id.optional(), current: z.stringbool().optional() }));
const bestsQuery = byDate.and(z.object({ board: id.optional() }));

function askerOf(request: Request): string | undefined {
  const identity = request.get(IDENTITY_HEADER);
  return identity ? playerIdOf(identity) : undefined;
}

function guestOf(request: Request): string {
  const playerId = askerOf(request);
  if (!playerId) throw new Refused(401, `This needs your identity, in the ${IDENTITY_HEADER} header.`);
  return playerId;
}

/** Turns a failure of storage, and the lack of an answer, into refusals. */
async function found<T>(answer: Promise<T | undefined>, missing = ''): Promise<T> {
  const value = await answer.catch(() => {
    throw new Refused(503, 'Records cannot be read just now. Races go on; try again shortly.', 5);
  });
  if (value === undefined) throw new Refused(404, missing);
  return value;
}

const NO_BOARD = 'No one has set a lap on this board.';
const NO_RACE = 'There is no such race. Check the link.';

function replayDownloads(db: Operations): Router {
  const [all, large] = [new Holdings(), new Holdings()];
  let heldBytes = 0;
  return Router().get('/api/replays/:id', async (request, response) => {
    const { ip = '', params } = request;
    const busy = new Refused(429, 'Too many replays are being downloaded. Try again shortly.', 2);
    const raceId = id.parse(params.id);
    const bytes = await found(db.readReplaySize(raceId).then((size) => size ?? 0));
    if (bytes === 0) {
      await found(db.readRace(raceId), NO_RACE);
      throw new Refused(410, 'This replay has been removed to make room for newer ones.');
    }
    const [holdings, limit] =
      bytes > DOWNLOADS.largeBytes ? [large, DOWNLOADS.maxLargePerAddress] : [all, DOWNLOADS.maxPerAddress];
    if (holdings.of(ip) >= limit || heldBytes + bytes > DOWNLOADS.maxBytes) throw busy;
    if (response.closed) return;
    const giveBack = holdings.take(ip);
    const deadline = setTimeout(() => response.destroy(), DOWNLOADS.maxMs).unref();
    heldBytes += bytes;
    response.once('close', () => {
      giveBack();
      clearTimeout(deadline);
      heldBytes -= bytes;
    });
    const file = await found(db.readReplayFile(raceId), NO_RACE);
    response
      .attachment(raceId + REPLAY_EXTENSION)
      .set('Content-Length', String(file.length))
      .end(file);
  });
}

/** Leaderboards, personal bests, races and replays. */
export function recordsRouter(db: Operations): Router {
  const router = Router();
  // Some answers depend on who asks, and all change when a player's data is erased.
  router.use(['/api/boards', '/api/races', '/api/replays', '/api/me'], (_request, response, next) => {
    response.set('Cache-Control', 'no-store');
    next();
  });
  router.get('/api/boards', async (request, response) => {
    response.json(await found(db.listBoards(CURRENT_RULES, boardsQuery.parse(request.query))));
  });
  router.get('/api/boards/:id', async (request, response) => {
    const query = { ...byRank.parse(request.query), id: id.parse(request.params.id), playerId: askerOf(request) };
    response.json(await found(db.readBoard(CURRENT_RULES, query), NO_BOARD));
  });
  router.get('/api/races', async (request, response) => {
    response.json(await found(db.listRaces(byDate.parse(request.query))));
  });
  router.get('/api/races/:id', async (request, response) => {
    response.json(await found(db.readRace(id.parse(request.params.id)), NO_RACE));
  });
  router.get('/api/me/bests', async (request, response) => {
    const query = { ...bestsQuery.parse(request.query), playerId: guestOf(request) };
    response.json(await found(db.listBests(CURRENT_RULES, query)));
  });
  router.get('/api/me/races', async (request, response) => {
    response.json(await found(db.listPlayerRaces({ ...byDate.parse(request.query), playerId: guestOf(request) })));
  });
  return router.use(replayDownloads(db));
}
