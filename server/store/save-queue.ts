import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { SaveStatus } from '#shared/protocol/state.ts';
import type { FinishedRace } from './save.ts';

export type Report = (status: SaveStatus, replayId?: string) => void;

const QUEUE_LIMITS = { maxRaces: 2000, maxBytes: 64 * 2 ** 20, firstRetryMs: 100, lastRetryMs: 5000 };

interface Job {
  race: FinishedRace;
  bytes: number;
  report: Report;
  status?: SaveStatus;
}

/** Roughly what a waiting race holds in memory. */
function sizeOf({ recording: { header, keyframes, inputs } }: FinishedRace): number {
  return keyframes.length + inputs.length + 100 * (header.laps.length + 3 * header.roster.length);
}

/** Saves races one at a time, and keeps them, up to a limit, for as long as saving fails. */
export class SaveQueue {
  saved = 0;
  lost = 0;
  bytes = 0;
  /** Why the last attempt failed, if it did. */
  problem?: string;
  private readonly jobs: Job[] = [];
  private working?: Promise<void>;

  constructor(
    private readonly save: (race: FinishedRace) => Promise<void>,
    private readonly log: Logger,
    private readonly limits = QUEUE_LIMITS,
  ) {}

  get length(): number {
    return this.jobs.length;
  }

  add(race: FinishedRace, report: Report): void {
    const job = { race, report, bytes: sizeOf(race) };
    if (this.jobs.length >= this.limits.maxRaces || this.bytes + job.bytes > this.limits.maxBytes) {
      this.lose(job, 'the queue is full');
      return;
    }
    this.jobs.push(job);
    this.bytes += job.bytes;
    this.tell(job, this.problem ? 'retrying' : 'saving');
    this.working ??= this.work();
  }

  /** Waits until all is saved, and gives up what is not by the deadline. */
  async close(deadlineMs: number): Promise<void> {
    await Promise.race([this.working, sleep(deadlineMs, undefined, { ref: false })]);
    for (const job of this.jobs.splice(0)) this.lose(job, 'the server is stopping');
  }

  private async work(): Promise<void> {
    let retryMs = this.limits.firstRetryMs;
    // The first save starts after the tick that asked for it.
    await sleep(0);
    while (this.jobs.length > 0) {
      if (await this.attempt(this.jobs[0])) {
        retryMs = this.limits.firstRetryMs;
      } else {
        await sleep(retryMs, undefined, { ref: false });
        retryMs = Math.min(2 * retryMs, this.limits.lastRetryMs);
      }
    }
    this.working = undefined;
  }

  private async attempt(job: Job): Promise<boolean> {
    const problem = await this.save(job.race).then(
      () => undefined,
      (error) => String(error.message),
    );
    if (this.jobs.shift() !== job) return false;
    if (problem === undefined) {
      if (this.problem) this.log.info({ waiting: this.jobs.length }, 'races are being saved again');
      this.bytes -= job.bytes;
      this.saved++;
      this.tell(job, 'saved');
    } else {
      if (problem !== this.problem) this.log.error({ problem }, 'races cannot be saved; keeping them to try again');
      // It goes to the back, so that one race that cannot be saved holds up no other.
      this.jobs.push(job);
      for (const waiting of this.jobs) this.tell(waiting, 'retrying');
    }
    this.problem = problem;
    return problem === undefined;
  }

  private lose(job: Job, why: string): void {
    this.lost++;
    this.log.error({ problem: this.problem, lost: this.lost }, `a race was not saved: ${why}`);
    this.tell(job, 'lost');
  }

  private tell(job: Job, status: SaveStatus): void {
    if (job.status === status) return;
    job.status = status;
    try {
      job.report(status, status === 'saved' ? job.race.id : undefined);
    } catch (error) {
      this.log.error({ err: error }, 'a room could not be told how its save went');
    }
  }
}
