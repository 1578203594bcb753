const SAMPLE_MS = 500;
/** With this weight for each sample, a lone pause does not count as overload, and a lasting one does within 3 s. */
const SAMPLE_WEIGHT = 0.3;

/** The share of recent time for which the thread that runs the races was busy. */
export class LoadMeter {
  share = 0;
  private last = performance.eventLoopUtilization();

  constructor() {
    setInterval(() => this.sample(), SAMPLE_MS).unref();
  }

  private sample(): void {
    const now = performance.eventLoopUtilization();
    this.share += SAMPLE_WEIGHT * (performance.eventLoopUtilization(now, this.last).utilization - this.share);
    this.last = now;
  }
}
