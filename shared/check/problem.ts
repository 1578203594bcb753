import type { Track } from '../track/track.ts';

export type ProblemKind = 'invalid' | 'overlap' | 'corner' | 'grid' | 'missed-gate' | 'shortcut' | 'respawn' | 'bots';

export interface Problem {
  kind: ProblemKind;
  message: string;
  /** From the start line. Only a track that cannot be built has a problem without a place. */
  atM?: number;
  x?: number;
  y?: number;
}

const PROBLEMS_SHOWN = 3;

export function problemAt(track: Track, sample: number, kind: ProblemKind, message: string): Problem {
  const { x, y } = track.samples[sample];
  return { kind, message, atM: Math.round(sample * track.spacingM), x: Math.round(x) + 0, y: Math.round(y) + 0 };
}

export function problemText({ message, atM, x, y }: Problem): string {
  return atM === undefined ? message : `At ${atM} m (x ${x}, y ${y}): ${message}`;
}

/** The first few problems, on one line. */
export function problemsText(problems: Problem[]): string {
  const rest = problems.length - PROBLEMS_SHOWN;
  return problems.slice(0, PROBLEMS_SHOWN).map(problemText).join(' ') + (rest > 0 ? ` And ${rest} more.` : '');
}

/** Findings this close together round the lap are one problem. */
const SAME_PLACE_M = 20;

/** The worst sample of each stretch where `badness` is above 0. */
export function worstPlaces({ samples, spacingM }: Track, badness: (sample: number) => number): number[] {
  const stretches: { first: number; last: number; worst: number; value: number }[] = [];
  for (let sample = 0; sample < samples.length; sample++) {
    const [value, open] = [badness(sample), stretches.at(-1)];
    if (!(value > 0)) continue;
    if (!open || (sample - open.last) * spacingM > SAME_PLACE_M)
      stretches.push({ first: sample, last: sample, worst: sample, value });
    else Object.assign(open, { last: sample }, value > open.value && { worst: sample, value });
  }
  const [first, last] = [stretches[0], stretches[stretches.length - 1]];
  const wraps = first !== last && (first.first + samples.length - last.last) * spacingM <= SAME_PLACE_M;
  return stretches.slice(0, wraps ? -1 : undefined).map(({ worst }) => worst);
}
