import { json, type Response, Router } from 'express';
import { z } from 'zod';
import { Refusal, VERSION } from '#shared/protocol/codes.ts';
import { joinOptions } from '#shared/protocol/messages.ts';
import { playerIdOf } from '#shared/replay/hashes.ts';
import type { Config } from '../config.ts';
import { cleanCode } from '../rooms/codes.ts';
import type { Matchmaker } from '../rooms/matchmaker.ts';
import { type Reservation, seatGone } from '../rooms/room-host.ts';
import type { Ticket } from '../rooms/ticket.ts';
import { Allowance } from './allowance.ts';
import { visitorOf } from './app.ts';
import { Refused } from './refused.ts';

const MAX_BODY_BYTES = 8192;
const WRONG_GUESS: readonly number[] = [Refusal.noSuchRoom, Refusal.wrongPassword];

const resumeOptions = z.object({ reconnectionToken: z.string().max(64) });

function ticketOf(body: unknown, response: Response, isQuick = false): Ticket {
  // First, because another version's options may have any shape.
  if (z.object({ version: z.string() }).parse(body).version !== VERSION) {
    throw new Refused(Refusal.outdated, 'The game has been updated. Reload the page.');
  }
  const options = joinOptions.parse(body);
  if (isQuick) options.create = options.password = undefined;
  const playerId = options.identity && playerIdOf(options.identity);
  return { ...visitorOf(response), options, playerId, isQuick, isLoadTest: options.create?.loadTest ?? false };
}

/** Answers the Colyseus SDK in place of Colyseus's own routes, which take any option from anyone. */
export function matchmakingRoutes(matchmaker: Matchmaker, config: Config): Router {
  const guesses = new Allowance(config.maxGuessesPerAddress, 60, 'wrong codes or passwords');

  /** Counts the guess before its answer is known, so that many sent at once gain nothing. */
  async function joinByCode(code: string, ticket: Ticket): Promise<Reservation> {
    if (ticket.isAdmin) return matchmaker.join(code, ticket);
    guesses.spend(ticket.address);
    const joined = matchmaker.join(code, ticket);
    const isWrong = await joined.then(
      () => false,
      // Trying without a password is how a player learns that one is needed.
      ({ code }) => WRONG_GUESS.includes(code) && (code === Refusal.noSuchRoom || Boolean(ticket.options.password)),
    );
    if (!isWrong) guesses.count(ticket.address, -1);
    return joined;
  }

  return Router()
    .get('/api/rooms', async (_request, response) => {
      response.set('Cache-Control', 'no-store').json(await matchmaker.publicRooms());
    })
    .use('/matchmake', json({ limit: MAX_BODY_BYTES }))
    .post('/matchmake/joinOrCreate/quick', async ({ body }, response) => {
      response.json(await matchmaker.quickJoin(ticketOf(body, response, true)));
    })
    .post('/matchmake/create/race', async ({ body }, response) => {
      const ticket = ticketOf(body, response);
      if (!ticket.options.create) throw new Refused(Refusal.invalid, 'create: a new room needs a kind.');
      response.json(await matchmaker.create(ticket));
    })
    .post('/matchmake/joinById/:code', async ({ body, params }, response) => {
      response.json(await joinByCode(cleanCode(params.code), ticketOf(body, response)));
    })
    .post('/matchmake/reconnect/:code', async ({ body, params }, response) => {
      const { reconnectionToken } = resumeOptions.parse(body);
      // One answer for a wrong code and a wrong token, or this route would tell which codes exist.
      const reservation = await matchmaker.resume(cleanCode(params.code), reconnectionToken).catch((error) => {
        throw error.code === Refusal.noSuchRoom ? seatGone() : error;
      });
      response.json(reservation);
    });
}
