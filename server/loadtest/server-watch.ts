import { z } from 'zod';
import { addHistograms, createHistogram, type Histogram } from '../metrics/histogram.ts';
import { LATENESS_BOUNDS_MS, MetricName } from '../metrics/names.ts';
import type { Target } from './plan.ts';
import { ask, parseJson } from './request.ts';

/** One process's `/metrics`, by name with labels. */
type Scrape = Map<string, number>;

/** What the server's processes did between two scrapes, and how they stood at the second. */
export interface ServerReading {
  tickLatenessMs: Histogram;
  /** All processes together, as a share of one core. */
  cpuShare: number;
  /** Of the busiest process's event loop. */
  busyShare: number;
  memoryBytes: number;
  heapBytes: number;
  rooms: number;
  timers: number;
  playersByNode: Record<string, number>;
}

const overview = z.object({ nodes: z.array(z.object({ name: z.string().regex(/^[\w-]+$/) })) });

function parseScrape(text: string): Scrape {
  return new Map([...text.matchAll(/^(\w+(?:\{.*\})?) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));
}

function nodeNames(scrape: Scrape): string[] {
  const label = new RegExp(`^${MetricName.clusterNode}\\{name="([\\w-]+)"\\}$`);
  return [...scrape.keys()].flatMap((name) => name.match(label)?.[1] ?? []);
}

function compare(node: string, before: Scrape, after: Scrape): ServerReading {
  const now = (name: string): number => after.get(name) ?? 0;
  // A process that has restarted counts from zero again.
  const hasRestarted = now(MetricName.uptime) < (before.get(MetricName.uptime) ?? 0);
  const rise = (name: string): number => now(name) - (hasRestarted ? 0 : (before.get(name) ?? 0));
  const edges = [...LATENESS_BOUNDS_MS.map((ms) => ms / 1000), '+Inf'];
  const upTo = edges.map((edge) => rise(`${MetricName.tickLateness}_bucket{le="${edge}"}`));
  const seconds = rise(MetricName.uptime) || 1;
  return {
    tickLatenessMs: { bounds: LATENESS_BOUNDS_MS, counts: upTo.map((count, at) => count - (upTo[at - 1] ?? 0)) },
    cpuShare: rise(MetricName.cpu) / seconds,
    busyShare: rise(MetricName.busy) / seconds,
    memoryBytes: now(MetricName.memory),
    heapBytes: now(MetricName.heap),
    rooms: now(MetricName.rooms),
    timers: now(MetricName.timers),
    playersByNode: { [node]: now(MetricName.players) },
  };
}

function combine(readings: ServerReading[]): ServerReading {
  const total = (pick: (reading: ServerReading) => number): number => readings.reduce((sum, one) => sum + pick(one), 0);
  return {
    tickLatenessMs: readings
      .map((one) => one.tickLatenessMs)
      .reduce(addHistograms, createHistogram(LATENESS_BOUNDS_MS)),
    cpuShare: total((one) => one.cpuShare),
    busyShare: Math.max(...readings.map((one) => one.busyShare)),
    memoryBytes: total((one) => one.memoryBytes),
    heapBytes: total((one) => one.heapBytes),
    rooms: total((one) => one.rooms),
    timers: total((one) => one.timers),
    playersByNode: Object.assign({}, ...readings.map((one) => one.playersByNode)),
  };
}

/** Reads the server's side of the figures from the `/metrics` of each of its processes. */
export class ServerWatch {
  /** Processes that the cluster names, and whose figures were never to be had at this address. */
  readonly unread = new Set<string>();
  /** A name that several processes go by, so that only one of them can be read. */
  sharedName: string | undefined;
  private readonly last = new Map<string, Scrape>();

  constructor(private readonly target: Target) {}

  /** Gives nothing the first time, and when no process answers. */
  async read(): Promise<ServerReading | undefined> {
    const entry = await this.scrape('metrics');
    if (!entry) return undefined;
    if (this.last.size === 0) this.sharedName = await this.findSharedName();
    const names = nodeNames(entry);
    const readings = await Promise.all(
      names.map(async (name) =>
        this.advance(name, names.length > 1 ? await this.scrape(`nodes/${name}/metrics`) : entry),
      ),
    );
    const known = readings.filter((reading) => reading !== undefined);
    return known.length > 0 ? combine(known) : undefined;
  }

  private async findSharedName(): Promise<string | undefined> {
    const answer = await ask(this.target, 'api/admin/overview').catch(() => undefined);
    const names = overview.safeParse(parseJson(answer?.text ?? '')).data?.nodes.map(({ name }) => name);
    return names?.find((name, index) => names.indexOf(name) < index);
  }

  private advance(node: string, after: Scrape | undefined): ServerReading | undefined {
    const before = this.last.get(node);
    if (!after) {
      if (!before) this.unread.add(node);
      return undefined;
    }
    this.unread.delete(node);
    this.last.set(node, after);
    return before && compare(node, before, after);
  }

  private async scrape(path: string): Promise<Scrape | undefined> {
    const answer = await ask(this.target, path).catch(() => undefined);
    return answer?.status === 200 ? parseScrape(answer.text) : undefined;
  }
}
