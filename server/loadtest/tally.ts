import { printable } from '../cli/output.ts';
import { addHistograms, createHistogram, type Histogram } from '../metrics/histogram.ts';

const COUNTS = [
  'playerSeconds',
  'racerSeconds',
  'bytesDown',
  'messagesUp',
  'keyChanges',
  'lateKeys',
  'desyncs',
  'keyframesChecked',
  'races',
  'joins',
  'refusals',
  'leaves',
  'drops',
  'reconnects',
] as const;
const SPREADS = [
  'joinMs',
  'pingMs',
  'patchGapMs',
  'rivalErrorM',
  'runnerErrorM',
  'correctionM',
  'timerLatenessMs',
] as const;

/** Exactly zero, then steps of 4% from a millimetre to a minute. */
const BOUNDS = [0, ...Array.from({ length: 460 }, (_, index) => 0.001 * 1.04 ** index)];
const MAX_ERROR_KINDS = 20;
const MAX_ERROR_CHARACTERS = 200;

/** What virtual players saw over some time. Tallies of different threads and times add up. */
export interface Tally {
  counts: Record<(typeof COUNTS)[number], number>;
  spreads: Record<(typeof SPREADS)[number], Histogram>;
  /** How often each message came up. */
  errors: Map<string, number>;
}

function table<Name extends string, Value>(names: readonly Name[], value: (name: Name) => Value): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, value(name)])) as Record<Name, Value>;
}

export function emptyTally(): Tally {
  return { counts: table(COUNTS, () => 0), spreads: table(SPREADS, () => createHistogram(BOUNDS)), errors: new Map() };
}

/** A server's own words, made safe for one line of a terminal. */
export function plainLine(text: string): string {
  return printable(text.slice(0, MAX_ERROR_CHARACTERS).replace(/\p{Cc}+/gu, ' '));
}

export function noteError({ errors }: Tally, message: string, times = 1): void {
  const line = plainLine(message);
  const kind = errors.has(line) || errors.size < MAX_ERROR_KINDS ? line : 'Other errors';
  errors.set(kind, (errors.get(kind) ?? 0) + times);
}

export function addTallies(a: Tally, b: Tally): Tally {
  const sum = {
    counts: table(COUNTS, (name) => a.counts[name] + b.counts[name]),
    spreads: table(SPREADS, (name) => addHistograms(a.spreads[name], b.spreads[name])),
    errors: new Map(a.errors),
  };
  for (const [message, times] of b.errors) noteError(sum, message, times);
  return sum;
}
