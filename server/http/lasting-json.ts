import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Request, Response } from 'express';
import { LRUCache } from 'lru-cache';

const MAX_KEPT_BYTES = 16_000_000;

/** Sends JSON that is large and seldom changes. Each version is compressed once, off this thread. */
export class LastingJson {
  private readonly compressed = new LRUCache<string, Buffer, () => string>({
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: ({ length }) => length,
    ignoreFetchAbort: true,
    fetchMethod: (_version, _stale, { context: text }) => promisify(gzip)(text()),
  });

  /** `version` must differ whenever the text does. */
  async send(request: Request, response: Response, version: string, text: () => string): Promise<void> {
    response.set('ETag', `W/"${version}"`).vary('Accept-Encoding').type('json');
    if (!request.acceptsEncodings('gzip')) return void response.send(text());
    const body = await this.compressed.forceFetch(version, { context: text });
    response.set('Content-Encoding', 'gzip').send(body);
  }
}
