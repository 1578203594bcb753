/** What `/metrics` calls each figure. The load tester reads them back by these names. */
export const MetricName = {
  tickLateness: 'hairpin_tick_lateness_seconds',
  rooms: 'hairpin_rooms',
  players: 'hairpin_players',
  keyChanges: 'hairpin_key_changes_total',
  lateKeys: 'hairpin_late_keys_total',
  bytesDown: 'hairpin_sent_bytes_total',
  clusterNode: 'hairpin_cluster_node',
  uptime: 'hairpin_uptime_seconds',
  busy: 'hairpin_busy_seconds_total',
  timers: 'hairpin_timers',
  cpu: 'process_cpu_seconds_total',
  memory: 'process_resident_memory_bytes',
  heap: 'nodejs_heap_size_used_bytes',
} as const;

/** A tick that starts more than this long after it was due is late. It is one of the bounds below. */
export const LATE_TICK_MS = 10;
export const LATENESS_BOUNDS_MS = [0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 35, 50, 75, 100, 250, 500, 1000];
