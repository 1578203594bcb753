import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { defineConfig, type UserConfig } from 'vite';
import { devServer } from './server/deploy/dev-server.ts';
import { precompress } from './server/deploy/precompress.ts';

/** The files of a folder that end in `suffix`, keyed by their name without its extension. */
function entries(folder: string, suffix: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith(suffix));
  return Object.fromEntries(files.map((file) => [basename(file).replace(/\.\w+$/, ''), resolve(folder, file)]));
}

const server = (): UserConfig => ({
  build: {
    outDir: 'dist/server',
    target: 'node20',
    rolldownOptions: {
      input: { hairpin: 'server/cli/main.ts', ...entries('server', '.worker.ts') },
      output: { postBanner: ({ name }) => (name === 'hairpin' ? '#!/usr/bin/env node' : '') },
    },
  },
});

// Benchmarks are bundled like the product: Vite's module runner would slow every call between modules.
const bench = (): UserConfig => ({
  build: {
    outDir: 'dist/bench',
    target: 'node20',
    rolldownOptions: { input: { run: 'tests/bench/run.ts', ...entries('tests/bench', '.worker.ts') } },
  },
});

const client = (): UserConfig => ({
  root: 'client',
  // Relative URLs let one build be served under any path prefix.
  base: './',
  plugins: [devServer(), precompress()],
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    rolldownOptions: { input: entries('client', '.html'), checks: { bundlerTimings: false } },
  },
});

export default defineConfig(({ isSsrBuild, mode }) => {
  if (mode === 'bench') return bench();
  return isSsrBuild ? server() : client();
});
