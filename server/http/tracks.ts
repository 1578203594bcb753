import { createHash } from 'node:crypto';
import { type Request, type RequestHandler, Router } from 'express';
import { MAX_IMPORT_BYTES } from '#shared/import/limits.ts';
import { VERSION } from '#shared/protocol/codes.ts';
import { TrackError } from '#shared/track/kinds.ts';
import type { TrackLibrary } from '../tracks/library.ts';
import { Allowance, Holdings } from './allowance.ts';
import { LastingJson } from './lasting-json.ts';
import { Refused } from './refused.ts';

/** Room for the largest valid track file. */
const MAX_BROUGHT_BYTES = 4_000_000;
/** Each part costs memory, however few bytes it holds. */
const MAX_UPLOAD_PARTS = 50_000;
const UPLOADS_PER_MINUTE = 10;
/** Uploads that are being read or wait for their check, in all and from one address. */
const MAX_UPLOADS = 16;
const MAX_UPLOADS_PER_ADDRESS = 2;

/**
 * The body is the file itself, of whatever type. `?name=` names a track whose file does not. It is gathered as a blob,
 * since joining a large body into one buffer would hold up the rooms.
 */
async function readUpload(request: Request, maxBytes: number): Promise<[Blob, string | undefined]> {
  const tooLarge = new Refused(413, `The file is over the limit of ${maxBytes / 1e6} MB.`);
  if (Number(request.get('content-length')) > maxBytes) throw tooLarge;
  const parts: Blob[] = [];
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > maxBytes || parts.push(new Blob([chunk])) > MAX_UPLOAD_PARTS) break;
    }
  } catch {
    throw new Refused(400, 'The upload broke off.');
  }
  if (bytes > maxBytes || parts.length > MAX_UPLOAD_PARTS) throw tooLarge;
  const { name } = request.query;
  return [new Blob(parts), typeof name === 'string' ? name : undefined];
}

function refuseBadTrack(error: unknown): never {
  throw error instanceof TrackError ? new Refused(422, error.message) : error;
}

/** Holds a place from an upload's first byte to the end of its check, even if the sender hangs up. */
function bringTrack(library: TrackLibrary): RequestHandler {
  const allowance = new Allowance(UPLOADS_PER_MINUTE, 60, 'tracks');
  const holdings = new Holdings();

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
      const upload = await readUpload(request, MAX_BROUGHT_BYTES);
      response.status(201).json(await library.bring(...upload).catch(refuseBadTrack));
    } finally {
      uploads--;
      release();
    }
  };
}

export function trackRoutes(library: TrackLibrary): Router {
  const json = new LastingJson();
  return Router()
    .get('/api/tracks', (request, response) => {
      const list = library.list();
      const names = list.map(({ id, hash }) => id + hash);
      // The same file may give another grid under other rules.
      const version = createHash('sha256').update(`${VERSION} ${names}`).digest('base64url');
      return json.send(request, response.set('Cache-Control', 'no-cache'), version, () => JSON.stringify(list));
    })
    .get('/api/tracks/:hash', async (request, response) => {
      const { hash } = request.params;
      const text = /^[0-9a-f]{1,64}$/.test(hash) ? await library.text(hash) : undefined;
      if (text === undefined) throw new Refused(404, 'This server has no such track.');
      response.set('Cache-Control', 'public, max-age=31536000, immutable');
      await json.send(request, response, hash, () => text);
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
    .post('/api/admin/tracks', async (request, response) => {
      const upload = await readUpload(request, MAX_IMPORT_BYTES);
      response.status(201).json(await library.add(...upload).catch(refuseBadTrack));
    })
    .delete('/api/admin/tracks/:id', async ({ params: { id } }, response) => {
      if (!(await library.remove(id).catch(refuseBadTrack))) throw new Refused(404, 'This server has no such track.');
      response.sendStatus(204);
    });
}
