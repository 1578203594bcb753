import { join } from 'node:path';

/** Where a host keeps their data. */
export interface Home {
  dataDir: string;
  databaseUrl?: string;
}

export type Location = { url: string } | { file: string };

export const DEFAULT_REPLAY_CAP_MB = 2000;
export const NEWER_DATABASE = 'The database was written by a newer Hairpin, which it needs.';
export const FOREIGN_DATABASE = "The database holds another program's tables. Give Hairpin one of its own.";

export function locate({ dataDir, databaseUrl }: Home): Location {
  return databaseUrl ? { url: databaseUrl } : { file: join(dataDir, 'hairpin.sqlite') };
}
