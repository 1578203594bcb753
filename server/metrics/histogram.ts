/** Plain data, so that it can cross between threads. */
export interface Histogram {
  /** The buckets' upper edges, rising. */
  readonly bounds: readonly number[];
  /** One for each bound, and a last one for everything above them. */
  readonly counts: number[];
}

export function createHistogram(bounds: readonly number[]): Histogram {
  return { bounds, counts: new Array(bounds.length + 1).fill(0) };
}

export function record({ bounds, counts }: Histogram, value: number): void {
  let low = 0;
  for (let high = bounds.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (value > bounds[middle]) low = middle + 1;
    else high = middle;
  }
  counts[low]++;
}

/** Both must have the same bounds. */
export function addHistograms(a: Histogram, b: Histogram): Histogram {
  return { bounds: a.bounds, counts: a.counts.map((count, bucket) => count + b.counts[bucket]) };
}

/** How many values lie above `bound`, which is exact when that is one of the bounds. */
export function countAbove({ bounds, counts }: Histogram, bound: number): number {
  return counts.reduce(
    (sum, count, bucket) => (bucket < bounds.length && bounds[bucket] <= bound ? sum : sum + count),
    0,
  );
}

export function countAll({ counts }: Histogram): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Interpolates within a bucket, as Prometheus does. An empty histogram has no quantiles. */
export function quantile(histogram: Histogram, share: number): number | null {
  const { bounds, counts } = histogram;
  let rank = share * countAll(histogram);
  if (rank === 0) return null;
  for (let bucket = 0; bucket < bounds.length; bucket++) {
    const floor = bounds[bucket - 1] ?? 0;
    if (rank <= counts[bucket]) return floor + ((bounds[bucket] - floor) * rank) / counts[bucket];
    rank -= counts[bucket];
  }
  return bounds[bounds.length - 1];
}
