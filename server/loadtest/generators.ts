import { once, setMaxListeners } from 'node:events';
import { Worker } from 'node:worker_threads';
import {
  addCensuses,
  type FleetCommand,
  type FleetReport,
  type FleetSetup,
  type RoomOrder,
} from './generator/fleet.ts';
import { addTallies } from './tally.ts';

/** Predicted worlds die young, and with room for more of them the collector seldom runs. */
const resourceLimits = { maxYoungGenerationSizeMb: 96 };

/** The threads that run the virtual players. Rooms are dealt out to them in turn. */
export class Generators {
  private readonly workers: Worker[];
  private readonly exits: Promise<unknown>[];
  private readonly failure = new AbortController();

  constructor(file: string, threads: number, setup: FleetSetup) {
    setMaxListeners(threads, this.failure.signal);
    this.workers = Array.from({ length: threads }, () => new Worker(file, { workerData: setup, resourceLimits }));
    this.exits = this.workers.map((worker) => new Promise((resolve) => worker.once('exit', resolve)));
    for (const worker of this.workers) worker.on('error', (error) => this.failure.abort(error));
  }

  open(order: RoomOrder): void {
    this.tell(order.id, { type: 'open', ...order });
  }

  close(id: number): void {
    this.tell(id, { type: 'close', id });
  }

  /** What all threads saw since the last call. `busyShare` is the busiest one's. */
  async report(): Promise<FleetReport> {
    const { signal } = this.failure;
    const answers = this.workers.map(async (worker, index): Promise<FleetReport> => {
      this.tell(index, { type: 'report' });
      return (await once(worker, 'message', { signal }))[0];
    });
    const reports = await Promise.all(answers).catch((error) => {
      throw new Error(`the load generator failed: ${(signal.reason ?? error).message}`);
    });
    return {
      tally: reports.map(({ tally }) => tally).reduce(addTallies),
      census: addCensuses(reports.map(({ census }) => census)),
      busyShare: Math.max(...reports.map(({ busyShare }) => busyShare)),
    };
  }

  async stop(): Promise<void> {
    for (const index of this.workers.keys()) this.tell(index, { type: 'stop' });
    await Promise.all(this.exits);
  }

  private tell(index: number, command: FleetCommand): void {
    this.workers[index % this.workers.length].postMessage(command);
  }
}
