import { getHeapStatistics } from 'node:v8';
import type { RequestHandler } from 'express';
import { Counter, Gauge, type Metric, Registry } from 'prom-client';
import { createHistogram, record } from './histogram.ts';
import { LATENESS_BOUNDS_MS, MetricName } from './names.ts';

/** Read only when someone asks for `/metrics`. */
export interface MetricSources {
  rooms(): number;
  players(): number;
  /** The name of each living process of the cluster, this one included. */
  nodeNames(): string[];
  counters: Readonly<{ keyChanges: number; lateKeys: number; bytesDown: number }>;
}

export interface Metrics {
  /** Notes how long after it was due a room's tick began. */
  onTick(lateMs: number): void;
  /** Answers with this process's figures, in Prometheus's text format. */
  serve: RequestHandler;
}

type Reading = [name: string, help: string, read: () => number];

// prom-client's default metrics are left out: they wake an idle process a hundred times a second.
function gauges({ rooms, players }: MetricSources): Reading[] {
  return [
    [MetricName.rooms, 'Open rooms.', rooms],
    [MetricName.players, 'Players in those rooms.', players],
    [MetricName.uptime, 'Time since the process started.', process.uptime],
    [MetricName.timers, 'Timers that keep the process awake.', countTimers],
    [MetricName.memory, 'Resident memory.', process.memoryUsage.rss],
    [MetricName.heap, 'JavaScript heap in use.', () => getHeapStatistics().used_heap_size],
  ];
}

function totals({ counters }: MetricSources): Reading[] {
  return [
    [MetricName.keyChanges, 'Key changes received.', () => counters.keyChanges],
    [MetricName.lateKeys, 'Key changes that missed their tick.', () => counters.lateKeys],
    [MetricName.bytesDown, 'Bytes of game traffic sent.', () => counters.bytesDown],
    [MetricName.busy, 'Time that the event loop was not idle.', () => performance.eventLoopUtilization().active / 1000],
    [MetricName.cpu, 'User and system CPU time.', cpuSeconds],
  ];
}

function countTimers(): number {
  return process.getActiveResourcesInfo().filter((type) => type === 'Timeout').length;
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Ticks only bump a plain array: prom-client's own `observe` hashes labels on every call. */
function tickLateness(registry: Registry): Metrics['onTick'] {
  const histogram = createHistogram(LATENESS_BOUNDS_MS);
  const total = { ms: 0 };
  const name = MetricName.tickLateness;
  const about = { name, help: "How long after it was due each room's tick began.", type: 'histogram' };
  const get = (): object => {
    let count = 0;
    const buckets = histogram.counts.map((inBucket, bucket) => {
      count += inBucket;
      const le = bucket < LATENESS_BOUNDS_MS.length ? LATENESS_BOUNDS_MS[bucket] / 1000 : '+Inf';
      return { metricName: `${name}_bucket`, labels: { le }, value: count };
    });
    const sum = { metricName: `${name}_sum`, value: total.ms / 1000 };
    return { ...about, values: [...buckets, sum, { metricName: `${name}_count`, value: count }] };
  };
  registry.registerMetric({ ...about, get } as unknown as Metric);
  return (lateMs) => {
    record(histogram, lateMs);
    total.ms += Math.max(0, lateMs);
  };
}

export function createMetrics(sources: MetricSources): Metrics {
  const registry = new Registry();
  const registers = [registry];
  for (const [name, help, read] of gauges(sources)) {
    const gauge: Gauge = new Gauge({ name, help, registers, collect: () => gauge.set(read()) });
  }
  for (const [name, help, read] of totals(sources)) {
    const collect = (): void => {
      counter.reset();
      counter.inc(read());
    };
    const counter = new Counter({ name, help, registers, collect });
  }
  new Gauge({
    name: MetricName.clusterNode,
    help: 'One for each living process. Its own figures are at nodes/NAME/metrics.',
    labelNames: ['name'],
    registers,
    collect(): void {
      this.reset();
      for (const name of sources.nodeNames()) this.set({ name }, 1);
    },
  });
  return {
    onTick: tickLateness(registry),
    serve: async (_request, response) => {
      response.set({ 'Content-Type': registry.contentType, 'Cache-Control': 'no-store' }).end(await registry.metrics());
    },
  };
}
