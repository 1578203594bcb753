import { join } from 'node:path';

export type Location = { url: string } | { file: string };

export const DEFAULT_REPLAY_CAP_MB = 2000;
export const NEWER_DATABASE = 'The database was written by a newer Hairpin, which it needs.';

export function locate({ dataDir, databaseUrl }: { dataDir: string; databaseUrl?: string }): Location {
  return databaseUrl ? { url: databaseUrl } : { file: join(dataDir, 'hairpin.sqlite') };
}
