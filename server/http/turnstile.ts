import { Refused } from './refused.ts';

const SLICE_MS = 1;
/** A process that its races keep busy still gives requests this much of its time. */
const MIN_SHARE = 0.1;
const MAX_JOBS_PER_SLICE = 16;
const MAX_WAITING = 10_000;

/**
 * Node handles every request that has arrived before it runs a timer, so a crowd at the door would make races late.
 * This lets requests through for about a millisecond on each turn of the event loop, one address after another.
 */
export class Turnstile {
  private readonly lanes = new Map<string, (() => void)[]>();
  private waiting = 0;
  private isTurning = false;

  pass(address: string, job: () => void): void {
    if (!this.isTurning) {
      this.turn();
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
  private turn(): void {
    this.isTurning = true;
    const pausedAtMs = performance.now();
    let endsAtMs: number | undefined;
    const step = (): void => {
      const nowMs = performance.now();
      endsAtMs ??= nowMs + Math.max(SLICE_MS, (nowMs - pausedAtMs) * MIN_SHARE);
      if (nowMs < endsAtMs) this.next()?.();
    };
    for (let jobs = Math.min(this.waiting, MAX_JOBS_PER_SLICE); jobs > 0; jobs--) setImmediate(step);
    setImmediate(() => {
      this.isTurning = false;
      if (this.waiting > 0) this.turn();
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
