import { checkTrack } from '#shared/check/check-track.ts';
import { problemsText } from '#shared/check/problem.ts';
import { importTrack } from '#shared/import/import-track.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { summarise, type TrackSummary } from '#shared/track/summary.ts';
import { readBytes } from './files.ts';
import { type Parcels, pack } from './parcels.ts';

/** A track that has passed its check. */
export interface VettedTrack {
  summary: TrackSummary;
  /** The file as JSON, with every default filled in. */
  text: string;
}

/** The work that is too slow for the thread that runs the rooms. */
export const JOBS = {
  /** `source` is a file's path, or a blob, which reaches the worker without being copied. */
  async vet({ source, name }: { source: Blob | string; name: string }): Promise<VettedTrack> {
    const bytes = typeof source === 'string' ? await readBytes(source) : new Uint8Array(await source.arrayBuffer());
    const file = importTrack(bytes, { fallbackName: name });
    const { problems, track } = checkTrack(file);
    if (!track || problems.length > 0) throw new TrackError(problemsText(problems));
    return { summary: summarise(track), text: JSON.stringify(file) };
  },
  compile: (text: string): Parcels => pack(compileTrack(JSON.parse(text))),
};

export type Jobs = typeof JOBS;
export type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;
export type Answer = { result: unknown } | { refusal: string };
