import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import type { Plugin } from 'vite';

const TEXT_FILE = /\.(js|css|html|svg|json)$/;

async function compress(file: string): Promise<void> {
  const bytes = await readFile(file);
  await writeFile(`${file}.br`, await promisify(brotliCompress)(bytes));
  await writeFile(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 }));
}

/** Compresses the client once, at build time, so that serving it takes no CPU from races. */
export function precompress(): Plugin {
  return {
    name: 'hairpin:precompress',
    async writeBundle({ dir = '' }, bundle): Promise<void> {
      const files = Object.keys(bundle).filter((file) => TEXT_FILE.test(file));
      await Promise.all(files.map((file) => compress(join(dir, file))));
    },
  };
}
