/** One figure. Each `NAME.bench.ts` default-exports `async () => Row[]`. */
export interface Row {
  figure: string;
  unit: string;
  ours: number;
  baseline?: number;
  /** Which way the ratio is taken, so that above 1 always favours ours. Lower is better unless this is set. */
  higherIsBetter?: boolean;
  /** What the figure must be, in words, and whether it is. A missed target sets the exit status. */
  target?: { text: string; met: boolean };
}

export function ratioOf({ ours, baseline, higherIsBetter }: Row): number | undefined {
  if (baseline === undefined) return undefined;
  return higherIsBetter ? ours / baseline : baseline / ours;
}

export function atMost(limit: number, row: Row): Row {
  return { ...row, target: { text: `at most ${limit}`, met: row.ours <= limit } };
}

export function atLeast(limit: number, row: Row): Row {
  return { ...row, target: { text: `at least ${limit}`, met: row.ours >= limit } };
}

/** A row without a baseline has no ratio, and so gets no target. */
export function ratioAtLeast(limit: number, row: Row): Row {
  const ratio = ratioOf(row);
  return ratio === undefined ? row : { ...row, target: { text: `ratio at least ${limit}`, met: ratio >= limit } };
}

/** The value that `share` (0 to 1) of the values do not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** This process's CPU time, user and system, which other programs disturb far less than they do the clock. */
export async function cpuMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export async function wallMs(work: () => unknown): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** The median of `runs` measurements, after one more that warms the compiler up. */
export async function medianOf(runs: number, measure: () => number | Promise<number>): Promise<number> {
  await measure();
  const values: number[] = [];
  for (let run = 0; run < runs; run++) values.push(await measure());
  return median(values);
}

/** A size that `npm run bench -- NAME key=value` may change. */
export function setting(key: string, fallback: number): number {
  const given = process.argv.find((argument) => argument.startsWith(`${key}=`));
  const value = given ? Number(given.slice(key.length + 1)) : fallback;
  if (!Number.isFinite(value)) throw new Error(`${given} is not a number.`);
  return value;
}

/** Progress goes to stderr, so that stdout holds only the figures. */
export function note(line: string): void {
  process.stderr.write(`${line}\n`);
}
