import { type Request, type RequestHandler, Router, raw } from 'express';
import { MAX_IMPORT_BYTES } from '#shared/import/limits.ts';
import { TrackError } from '#shared/track/kinds.ts';
import type { TrackLibrary } from '../tracks/library.ts';
import { Allowance, Holdings } from './allowance.ts';
import { Refused } from './refused.ts';

/** Room for the largest valid track file. */
const MAX_BROUGHT_BYTES = 4_000_000;
const UPLOADS_PER_MINUTE = 10;
/** Uploads that are being read or wait for their check, in all and from one address. */
const MAX_UPLOADS = 16;
const MAX_UPLOADS_PER_ADDRESS = 2;

/** The body is the file itself, of whatever type. `?name=` names a track whose file does not. */
function upload(request: Request): [Uint8Array, string | undefined] {
  const { name } = request.query;
  return [request.body ?? new Uint8Array(), typeof name === 'string' ? name : undefined];
}

function refuseBadTrack(error: unknown): never {
  throw error instanceof TrackError ? new Refused(422, error.message) : error;
}

/** Holds a place from an upload's first byte to the end of its check, even if the sender hangs up. */
function bringTrack(library: TrackLibrary): RequestHandler {
  const allowance = new Allowance(UPLOADS_PER_MINUTE, 60, 'tracks');
  const holdings = new Holdings();
  const readBody = raw({ type: () => true, limit: MAX_BROUGHT_BYTES });
  let uploads = 0;
  return async (request, response) => {
    const address = request.ip ?? '';
    if (uploads >= MAX_UPLOADS || holdings.of(address) >= MAX_UPLOADS_PER_ADDRESS) {
      throw new Refused(429, 'The server is checking other tracks. Try again in a moment.', 5);
    }
    allowance.spend(address);
    const release = holdings.take(address);
    uploads++;
    try {
      await new Promise<void>((resolve, reject) =>
        readBody(request, response, (error) => (error ? reject(error) : resolve())),
      );
      response.status(201).json(await library.bring(...upload(request)).catch(refuseBadTrack));
    } finally {
      uploads--;
      release();
    }
  };
}

export function trackRoutes(library: TrackLibrary): Router {
  return Router()
    .get('/api/tracks', (_request, response) => void response.set('Cache-Control', 'no-cache').json(library.list()))
    .get('/api/tracks/:hash', async ({ params: { hash } }, response) => {
      const text = /^[0-9a-f]{1,64}$/.test(hash) ? await library.text(hash) : undefined;
      if (text === undefined) throw new Refused(404, 'This server has no such track.');
      response.set({ 'Cache-Control': 'public, max-age=31536000, immutable', ETag: `"${hash}"` });
      response.type('json').send(text);
    })
    .post('/api/tracks', bringTrack(library));
}

/** `guard` lets only the admin through. */
export function adminTrackRoutes(library: TrackLibrary, guard: RequestHandler): Router {
  return Router()
    .use('/api/admin/tracks', guard)
    .get('/api/admin/tracks', (_request, response) => {
      response.json({ tracks: library.list(), refused: library.refused() });
    })
    .post('/api/admin/tracks', raw({ type: () => true, limit: MAX_IMPORT_BYTES }), async (request, response) => {
      response.status(201).json(await library.add(...upload(request)).catch(refuseBadTrack));
    })
    .delete('/api/admin/tracks/:id', async ({ params: { id } }, response) => {
      if (!(await library.remove(id).catch(refuseBadTrack))) throw new Refused(404, 'This server has no such track.');
      response.sendStatus(204);
    });
}
