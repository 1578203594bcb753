import { TICK_MS } from '#shared/sim/time.ts';

/** Rooms tick in this many batches, spread evenly over a tick, so that none waits long behind the others. */
const LANES = 5;
const SLOT_MS = TICK_MS / LANES;
/** After a longer stall the clock slips, since replaying it all would only fast-forward every race. */
const MAX_CATCH_UP_MS = 4 * TICK_MS;

export interface Timers {
  now(): number;
  /** Calls back after about `delayMs`, and after any waiting messages have been read. */
  wake(callback: () => void, delayMs: number): void;
}

export interface Job {
  /** `dueMs` is on the clock of `Timers`. */
  tick(dueMs: number, lateMs: number): void;
  /** Its tick threw, and it has been removed. */
  fail(error: unknown): void;
}

const realTimers: Timers = {
  now: () => performance.now(),
  // Node runs timers before it polls sockets, and immediates after.
  wake: (callback, delayMs) => void setTimeout(setImmediate, Math.ceil(delayMs), callback),
};

/** Ticks every room of a process, by deadlines that do not drift, from one timer. With no rooms it has none. */
export class Scheduler {
  private readonly lanes = Array.from({ length: LANES }, () => new Set<Job>());
  private lane = 0;
  private dueMs = 0;
  private running = false;

  /** `onTick` hears how late each room's each tick began. */
  constructor(
    private readonly onTick: (lateMs: number) => void = () => {},
    private readonly timers: Timers = realTimers,
  ) {}

  get size(): number {
    return this.lanes.reduce((sum, lane) => sum + lane.size, 0);
  }

  /** Gives the function that removes the job. */
  add(job: Job): () => void {
    const emptiest = this.lanes.reduce((best, lane) => (lane.size < best.size ? lane : best));
    emptiest.add(job);
    if (!this.running) {
      this.running = true;
      this.lane = 0;
      this.dueMs = this.timers.now() + TICK_MS;
      this.timers.wake(this.run, TICK_MS);
    }
    return () => void emptiest.delete(job);
  }

  private readonly run = (): void => {
    const startMs = this.timers.now();
    const slipMs = Math.max(0, startMs - this.dueMs - MAX_CATCH_UP_MS);
    this.dueMs += slipMs;
    // Only what was due at the start: an overloaded process must still get back to its sockets.
    while (this.dueMs <= startMs) {
      this.runLane(this.lanes[this.lane], slipMs);
      this.running = this.size > 0;
      if (!this.running) return;
      do {
        this.lane = (this.lane + 1) % LANES;
        this.dueMs += SLOT_MS;
      } while (this.lanes[this.lane].size === 0);
    }
    this.timers.wake(this.run, Math.max(0, this.dueMs - this.timers.now()));
  };

  private runLane(lane: Set<Job>, slipMs: number): void {
    for (const job of lane) {
      const lateMs = this.timers.now() - this.dueMs + slipMs;
      this.onTick(lateMs);
      try {
        job.tick(this.dueMs, lateMs);
      } catch (error) {
        lane.delete(job);
        job.fail(error);
      }
    }
  }
}
