import type { MetricSources } from '#server/metrics/metrics.ts';

/** The other contenders report only their CPU, memory and tick lateness, through Hairpin's own `/metrics`. */
export const NO_SOURCES: MetricSources = {
  rooms: () => 0,
  players: () => 0,
  nodeNames: () => ['main'],
  counters: { keyChanges: 0, lateKeys: 0, bytesDown: 0 },
};
