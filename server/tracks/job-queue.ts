import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { TrackError } from '#shared/track/kinds.ts';
import type { Answer, Jobs, Result } from './jobs.ts';

const TIME_LIMIT_S = 60;
const MEMORY_LIMIT_MB = 512;
/** An idle thread is stopped, to give its memory back. */
const IDLE_MS = 10_000;

export const workerFile = (): string => createRequire(import.meta.url).resolve('#dist/server/tracks.worker.js');

/** Runs jobs one after another on a thread of its own. A job that takes too much time or memory fails alone. */
export class JobQueue {
  private worker: Worker | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly closing = new AbortController();

  run<Job extends keyof Jobs>(job: Job, input: Parameters<Jobs[Job]>[0]): Promise<Result<Job>> {
    const result = this.last.then(() => this.ask(job, input));
    this.last = result.then(
      () => {},
      () => {},
    );
    return result as Promise<Result<Job>>;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.stop();
  }

  private async ask(job: keyof Jobs, input: unknown): Promise<unknown> {
    this.closing.signal.throwIfAborted();
    clearTimeout(this.idleTimer);
    this.worker ??= new Worker(workerFile(), {
      resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
    });
    const answer = await this.answerOf(this.worker, { job, input });
    this.idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
    if ('refusal' in answer) throw new TrackError(answer.refusal);
    return answer.result;
  }

  private async answerOf(worker: Worker, message: object): Promise<Answer> {
    const overdue = AbortSignal.timeout(TIME_LIMIT_S * 1000);
    try {
      worker.postMessage(message);
      const [answer] = await once(worker, 'message', { signal: AbortSignal.any([overdue, this.closing.signal]) });
      return answer;
    } catch (error) {
      await this.stop();
      if (overdue.aborted) return { refusal: `The track took more than ${TIME_LIMIT_S} s to check.` };
      if (Object(error).code === 'ERR_WORKER_OUT_OF_MEMORY') return { refusal: 'The track needs too much memory.' };
      throw error;
    }
  }

  private async stop(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.on('error', () => {}).terminate();
  }
}
