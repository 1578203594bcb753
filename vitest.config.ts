import { defineConfig } from 'vitest/config';

const suites = (...folders: string[]): string[] => folders.map((folder) => `tests/${folder}/**/*.test.ts`);

export default defineConfig({
  test: {
    projects: [
      {
        // Several of these spend their time waiting for a real race, so more run at once than there may be cores.
        test: {
          name: 'node',
          maxWorkers: 3,
          include: suites('unit', 'netsim', 'server'),
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        // These need a browser, other engines, Redis, PostgreSQL or Caddy, and the machine to themselves.
        test: {
          name: 'system',
          include: suites('determinism', 'browser', 'cluster', 'packaging'),
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
