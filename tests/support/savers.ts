import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { startProgram } from './process.ts';

/** Bundles `saver.ts` inside the package, where it finds the storage worker. */
export async function buildSaver() {
  const outDir = fileURLToPath(new URL(`../../dist/saver-${process.pid}`, import.meta.url));
  const ssr = fileURLToPath(new URL('saver.ts', import.meta.url));
  await build({ configFile: false, logLevel: 'error', build: { ssr, outDir, target: 'node20' } });
  return {
    start(options: object, races: number) {
      const program = startProgram(process.execPath, [`${outDir}/saver.js`, JSON.stringify(options), String(races)]);
      return {
        ...program,
        savedIds: () => [...program.output.stdout.matchAll(/^saved (\S+)\n/gm)].map(([, id]) => id),
      };
    },
    remove: () => rmSync(outDir, { recursive: true }),
  };
}
