/** A clock that jumps from event to event. Events at the same instant run in the order they were set. */
export class FakeTime {
  nowMs = 0;
  #events = [];

  at(atMs, run) {
    const event = { atMs: Math.max(atMs, this.nowMs), run };
    this.#events.splice(this.#events.findLastIndex((other) => other.atMs > event.atMs) + 1, 0, event);
  }

  every(intervalMs, run) {
    this.at(this.nowMs + intervalMs, () => {
      this.every(intervalMs, run);
      run();
    });
  }

  /** For the server's scheduler. */
  timers = { now: () => this.nowMs, wake: (run, delayMs) => this.at(this.nowMs + Math.ceil(delayMs), run) };

  async runUntil(done, limitMs = 600_000) {
    const endMs = this.nowMs + limitMs;
    let yieldAtMs = this.nowMs;
    while (!done()) {
      const { atMs, run } = this.#events.pop();
      if (atMs > endMs) throw new Error(`Still waiting after ${limitMs} simulated ms`);
      this.nowMs = atMs;
      run();
      // Lets promises settle, such as that of a loading track.
      if (atMs < yieldAtMs) continue;
      yieldAtMs = atMs + 25;
      await null;
    }
  }

  runFor(durationMs) {
    let done = false;
    this.at(this.nowMs + durationMs, () => {
      done = true;
    });
    return this.runUntil(() => done, durationMs);
  }
}
