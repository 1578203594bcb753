import { checkTrack } from '#shared/check/check-track.ts';
import { problemsText } from '#shared/check/problem.ts';
import { importTrack } from '#shared/import/import-track.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { summarise, type TrackSummary } from '#shared/track/summary.ts';
import { readBytes } from './files.ts';
import { type Parcels, pack } from './parcels.ts';
import { type CheckNote, remembered } from './remembered-checks.ts';

/** A track that has passed its check. */
export interface VettedTrack {
  summary: TrackSummary;
  /** The file as JSON, with every default filled in. */
  text: string;
}

function vet(bytes: Uint8Array, name: string): VettedTrack {
  const file = importTrack(bytes, { fallbackName: name });
  const { problems, track } = checkTrack(file);
  if (!track || problems.length > 0) throw new TrackError(problemsText(problems));
  return { summary: summarise(track), text: JSON.stringify(file) };
}

/** The work that is too slow for the thread that runs the rooms. */
export const JOBS = {
  /** A blob reaches the worker without being copied. */
  async vet({ source, name }: { source: Blob; name: string }): Promise<VettedTrack> {
    return vet(new Uint8Array(await source.arrayBuffer()), name);
  },
  async vetFile({ path, name, note }: { path: string; name: string; note: CheckNote }): Promise<VettedTrack> {
    const bytes = await readBytes(path);
    return remembered(note, bytes, () => vet(bytes, name));
  },
  compile: (text: string): Parcels => pack(compileTrack(JSON.parse(text))),
};

export type Jobs = typeof JOBS;
export type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;
export type Answer = { result: unknown } | { refusal: string };
