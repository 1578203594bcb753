import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { RequestHandler } from 'express';
import staticFiles from 'express-static-gzip';

/** Serves the built client, from the Brotli and gzip copies that the build made. */
export function clientFiles(): RequestHandler {
  const serverBundle = createRequire(import.meta.url).resolve('#dist/server/hairpin.js');
  return staticFiles(join(serverBundle, '../../client'), {
    enableBrotli: true,
    orderPreference: ['br'],
    serveStatic: {
      redirect: false,
      cacheControl: false,
      setHeaders: (response, file) => {
        // Names under assets/ hold a hash of their content.
        const isHashed = basename(dirname(file)) === 'assets';
        response.setHeader('Cache-Control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
      },
    },
  });
}
