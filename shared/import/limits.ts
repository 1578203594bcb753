import { TrackError } from '../track/kinds.ts';

export const MAX_IMPORT_BYTES = 64_000_000;
export const MAX_IMPORT_POINTS = 500_000;
export const MAX_IMPORT_LINES = 20_000;
const MAX_NESTING = 100;

export function refuseLargeFile(bytes: number): void {
  if (bytes <= MAX_IMPORT_BYTES) return;
  throw new TrackError(`The file holds ${Math.ceil(bytes / 1e6)} MB, over the limit of ${MAX_IMPORT_BYTES / 1e6} MB.`);
}

export function refuseManyPoints(count: number): void {
  if (count <= MAX_IMPORT_POINTS) return;
  throw new TrackError(
    `The file holds more than ${MAX_IMPORT_POINTS.toLocaleString('en')} points, which is the limit.`,
  );
}

export function refuseDeepNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new TrackError(`The file nests more than ${MAX_NESTING} levels deep.`);
}
