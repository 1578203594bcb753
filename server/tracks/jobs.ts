import { checkTrack } from '#shared/check/check-track.ts';
import { problemsText } from '#shared/check/problem.ts';
import { importTrack } from '#shared/import/import-track.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { summarise, type TrackSummary } from '#shared/track/summary.ts';
import { type Parcels, pack } from './parcels.ts';

/** A track that has passed its check. */
export interface VettedTrack {
  summary: TrackSummary;
  /** The file as JSON, with every default filled in. */
  text: string;
}

/** The work that is too slow for the thread that runs the rooms. */
export const JOBS = {
  vet({ bytes, name }: { bytes: Uint8Array; name: string }): VettedTrack {
    const file = importTrack(bytes, { fallbackName: name });
    const { problems, track } = checkTrack(file);
    if (!track || problems.length > 0) throw new TrackError(problemsText(problems));
    return { summary: summarise(track), text: JSON.stringify(file) };
  },
  compile: (text: string): Parcels => pack(compileTrack(JSON.parse(text))),
};

export type Jobs = typeof JOBS;
export type Answer = { result: unknown } | { refusal: string };
