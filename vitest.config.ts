import { defineConfig } from 'vitest/config';

const suites = (...folders: string[]): string[] => folders.map((folder) => `tests/${folder}/**/*.test.ts`);

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'node', include: suites('unit', 'netsim', 'server'), testTimeout: 60_000, hookTimeout: 60_000 } },
      {
        // These need a browser, other engines, Redis, PostgreSQL or Caddy, and the machine to themselves.
        test: {
          name: 'system',
          include: suites('determinism', 'browser', 'cluster', 'packaging'),
          fileParallelism: false,
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
