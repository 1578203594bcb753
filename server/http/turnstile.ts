import { Refused } from './refused.ts';

const SLICE_MS = 1;
/** Between slices. A crowd sets V8's compiler and collector threads going, which on a full core take time from ticks. */
const REST_MS = 3;
/** A process that its races keep busy still gives requests this much of its time. */
const MIN_SHARE = 0.1;
const MAX_JOBS_PER_SLICE = 16;
const MAX_WAITING = 10_000;

/**
 * Node handles every request that has arrived before it runs a timer, so a crowd at the door would make races late.
 * This lets requests through for about a millisecond at a time, one address after another.
 */
export class Turnstile {
  private readonly lanes = new Map<string, (() => void)[]>();
  private waiting = 0;
  private isTurning = false;

  pass(address: string, job: () => void): void {
    if (!this.isTurning) {
      this.turn(performance.now());
      job();
      return;
    }
    if (this.waiting >= MAX_WAITING) throw new Refused(503, 'The server is too busy. Try again shortly.', 5);
    this.waiting++;
    const lane = this.lanes.get(address);
    if (lane) lane.push(job);
    else this.lanes.set(address, [job]);
  }

  /** Each job has an immediate of its own, so that the promises that it starts count towards the slice. */
  private turn(pausedAtMs: number): void {
    this.isTurning = true;
    let endsAtMs: number | undefined;
    const step = (): void => {
      const nowMs = performance.now();
      endsAtMs ??= nowMs + Math.max(SLICE_MS, (nowMs - pausedAtMs) * MIN_SHARE);
      if (nowMs < endsAtMs) this.next()?.();
    };
    for (let jobs = Math.min(this.waiting, MAX_JOBS_PER_SLICE); jobs > 0; jobs--) setImmediate(step);
    setImmediate(() => {
      this.isTurning = this.waiting > 0;
      if (this.isTurning) setTimeout((sinceMs) => this.turn(sinceMs), REST_MS, performance.now());
    });
  }

  private next(): (() => void) | undefined {
    for (const [address, lane] of this.lanes) {
      this.lanes.delete(address);
      if (lane.length > 1) this.lanes.set(address, lane);
      this.waiting--;
      return lane.shift();
    }
    return undefined;
  }
}
