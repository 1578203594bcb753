import { json, Router } from 'express';
import type { Logger } from 'pino';
import { z } from 'zod';
import { type BanRow, MAX_NOTICE_CHARACTERS, type Overview, type StorageStatus } from '#shared/protocol/admin.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { addressKey } from '../http/address.ts';
import { adminOnly, visitorOf } from '../http/app.ts';
import { Refused } from '../http/refused.ts';
import { cleanCode } from '../rooms/codes.ts';
import type { Store } from '../store/store.ts';

const HOUR_MS = 3_600_000;

const id = z.string().regex(/^[\w-]{1,64}$/, 'Expected an id.');
const address = z
  .string()
  .trim()
  .transform(addressKey)
  .refine((key) => key !== 'unknown', 'Expected an IPv4 or IPv6 address.');
const banTerms = {
  name: z.string().max(200).default(''),
  reason: z.string().trim().max(200).default(''),
  hours: z.number().positive().max(1e6).optional(),
};
const newBan = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('player'), subject: id, ...banTerms }),
  z.strictObject({ kind: z.literal('address'), subject: address, ...banTerms }),
]);
const announcement = z.strictObject({ text: z.string().trim().max(MAX_NOTICE_CHARACTERS) });

function stored<T>(answer: Promise<T>): Promise<T> {
  return answer.catch((error) => {
    throw new Refused(503, `The database cannot be used just now: ${error.message}`, 5);
  });
}

function roomRoutes(cluster: Cluster): Router {
  const atRoom = <T>(text: string, work: (processId: string, code: string) => Promise<T>): Promise<T> =>
    cluster.within(async () => work(await cluster.locate(cleanCode(text)), cleanCode(text)));
  return Router()
    .get('/overview', async (_request, response) => {
      const rooms = await cluster.within(() => cluster.rooms());
      response.json({
        nodes: cluster.members.statuses,
        rooms: rooms.map(({ metadata }) => metadata),
      } satisfies Overview);
    })
    .get('/rooms/:code/players', async ({ params }, response) => {
      response.json(await atRoom(params.code, (at, code) => cluster.call(at, 'players', code)));
    })
    .delete('/rooms/:code/players/:sessionId', async ({ params }, response) => {
      await atRoom(params.code, (at, code) => cluster.call(at, 'kick', code, params.sessionId));
      response.sendStatus(204);
    })
    .delete('/rooms/:code', async ({ params }, response) => {
      await atRoom(params.code, (at, code) => cluster.call(at, 'close', code));
      response.sendStatus(204);
    })
    .put('/announcement', async ({ body }, response) => {
      const { text } = announcement.parse(body);
      await cluster.within(() => cluster.callAll('announce', text));
      response.sendStatus(204);
    });
}

function storeRoutes(cluster: Cluster, { db, health }: Store): Router {
  // A process that misses this call reads the bans by itself soon after.
  const enforceBans = (): Promise<void> => cluster.callAll('enforceBans').catch(() => {});
  return Router()
    .get('/storage', async (_request, response) => void response.json((await health()) satisfies StorageStatus))
    .get('/bans', async (_request, response) => void response.json((await stored(db.listBans())) satisfies BanRow[]))
    .post('/bans', async ({ body }, response) => {
      const { hours, ...terms } = newBan.parse(body);
      const ban = await stored(
        db.addBan({ ...terms, expiresAt: hours ? Math.round(Date.now() + hours * HOUR_MS) : null }),
      );
      await enforceBans();
      response.status(201).json(ban);
    })
    .delete('/bans/:id', async ({ params }, response) => {
      if (!(await stored(db.removeBan(id.parse(params.id))))) throw new Refused(404, 'There is no such ban.');
      await enforceBans();
      response.sendStatus(204);
    })
    .delete('/boards/:boardId/entries/:playerId', async ({ params }, response) => {
      const wasThere = await stored(db.removeEntry(id.parse(params.boardId), id.parse(params.playerId)));
      if (!wasThere) throw new Refused(404, 'That player has no entry on that board.');
      response.sendStatus(204);
    })
    .delete('/players/:playerId', async ({ params }, response) => {
      response.json(await stored(db.erasePlayer(id.parse(params.playerId))));
    });
}

/** Guards everything under `api/admin`, other routers' paths too, and logs each change. */
export function adminGuard(log: Logger): Router {
  return Router().use('/api/admin', adminOnly, ({ method, path }, response, next) => {
    response.set('Cache-Control', 'no-store');
    const record = (): void =>
      log.info({ method, path, status: response.statusCode, address: visitorOf(response).address }, 'admin action');
    if (method !== 'GET') response.once('finish', record);
    next();
  });
}

export function adminRoutes(cluster: Cluster, store: Store): Router {
  // Any type, since `curl -d` calls its body a form.
  return Router().use(
    '/api/admin',
    json({ limit: 8192, type: () => true }),
    roomRoutes(cluster),
    storeRoutes(cluster, store),
  );
}
