/**
 * One direction of a TCP connection. A message takes `delayMs(now)`, give or take up to `jitterMs`, and never
 * overtakes another. What would arrive during a stall arrives in a burst at its end.
 */
export class Path {
  #lastArrivalMs = 0;

  constructor(time, random, { delayMs, jitterMs = 0, stall }) {
    Object.assign(this, { time, random, delayMs, jitterMs, stall });
  }

  send(deliver) {
    const { nowMs } = this.time;
    let arrivalMs = nowMs + Math.max(0, this.delayMs(nowMs) + (2 * this.random() - 1) * this.jitterMs);
    if (this.stall) {
      const { everyMs, lastsMs, firstAtMs } = this.stall;
      const intoMs = (arrivalMs - firstAtMs) % everyMs;
      if (intoMs >= 0 && intoMs < lastsMs) arrivalMs += lastsMs - intoMs;
    }
    this.#lastArrivalMs = Math.max(this.#lastArrivalMs, arrivalMs);
    this.time.at(this.#lastArrivalMs, deliver);
  }
}
