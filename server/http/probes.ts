import { type RequestHandler, Router } from 'express';
import { adminOnly } from './app.ts';

/** `whyNotReady` gives nothing while this process should be sent new players. */
export function probeRoutes(whyNotReady: () => string | undefined, metrics: RequestHandler): Router {
  return Router()
    .get('/healthz', (_request, response) => void response.set('Cache-Control', 'no-store').json({ ok: true }))
    .get('/readyz', (_request, response) => {
      const reason = whyNotReady();
      response.set('Cache-Control', 'no-store');
      response.status(reason ? 503 : 200).json({ ok: !reason, reason });
    })
    .get('/metrics', adminOnly, metrics);
}
