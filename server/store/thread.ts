import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Logger } from 'pino';
import type { Location } from './location.ts';
import type { Operations } from './operations.ts';

/** A database that has stalled must not collect requests without end. */
const MAX_PENDING_CALLS = 512;
const CLOSE_MS = 3000;

type Calls = Operations & { close(): Promise<void> };

/** Runs operations on the storage thread, and starts another if that one dies. */
export class StorageThread {
  readonly calls = new Proxy({} as Operations, {
    get:
      (_, name: keyof Operations) =>
      (...args: unknown[]) =>
        this.call(name, args),
  });
  private running?: { worker: Worker; rpc: BirpcReturn<Calls> };
  private pending = 0;
  private isClosed = false;
  private lastProblem?: string;

  constructor(
    private readonly location: Location,
    private readonly log: Logger,
  ) {}

  async close(): Promise<void> {
    this.isClosed = true;
    if (!this.running) return;
    const { worker, rpc } = this.running;
    const deadline = setTimeout(() => worker.terminate(), CLOSE_MS);
    await rpc.close().catch(() => {});
    clearTimeout(deadline);
    await worker.terminate();
  }

  private async call(method: keyof Operations, args: unknown[]): Promise<unknown> {
    if (this.isClosed) throw new Error('Storage is closed.');
    // Saves come one at a time, and a flood of readers must not turn them away.
    if (this.pending >= MAX_PENDING_CALLS && method !== 'saveRace') throw new Error('Storage is too busy.');
    this.running ??= this.start();
    this.pending++;
    try {
      return await this.running.rpc.$callRaw({ method, args });
    } catch (error) {
      // The store's own probe, whose failure it reports itself.
      if (method === 'storedReplayBytes') throw error;
      const problem = Object(error).message;
      if (problem !== this.lastProblem) this.log.warn({ operation: method, problem }, 'a storage call failed');
      this.lastProblem = problem;
      throw error;
    } finally {
      this.pending--;
    }
  }

  private start(): NonNullable<StorageThread['running']> {
    const worker = new Worker(createRequire(import.meta.url).resolve('#dist/server/store.worker.js'), {
      workerData: this.location,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    const rpc = createBirpc<Calls>(
      {},
      { post: (message) => worker.postMessage(message), on: (listener) => worker.on('message', listener), timeout: -1 },
    );
    let reason = new Error('The storage thread stopped.');
    worker.on('error', (error) => {
      reason = error;
    });
    worker.on('exit', () => {
      this.running = undefined;
      rpc.$close(reason);
    });
    return { worker, rpc };
  }
}
