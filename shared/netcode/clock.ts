/** How many recent messages the estimate rests on, and for how long each counts. */
const WINDOW_SAMPLES = 24;
const WINDOW_MS = 4000;
/** What is kept in hand beyond the slowest ordinary message. */
const BASE_MARGIN_MS = 3;
const JITTER_MARGIN_SHARE = 0.2;
/** One stall delays the messages sent during it. Only delay that lasts longer than this is the route's. */
const LONE_STALL_MS = 400;
/** A message this much slower than the median, plus twice the jitter, was stalled or took a new route. */
const OUTLIER_MS = 20;
/** The clock runs at most this much fast or slow, and so never backwards. */
const MAX_SLEW = 0.15;
/** Small errors close over this time, which no one can see. */
const SLEW_TIME_MS = 300;
/** Further off than this, slewing would take seconds: the clock jumps ahead, or stands still. */
const SNAP_MS = 400;

interface Sample {
  sentAtMs: number;
  /** When the message arrived by the room's clock, less when it was sent by ours. */
  offsetMs: number;
}

/**
 * The time on the room's clock at which a message sent now will have arrived, with a small margin. It learns from
 * when past messages arrived, which does not depend on its own earlier guesses, so it cannot oscillate.
 */
export class RoomClock {
  /** The spread of the way up, from the median to the slowest ordinary message. */
  jitterMs = 0;
  private samples: Sample[] = [];
  private outliers: Sample[] = [];
  private targetOffsetMs = 0;
  private offsetMs = 0;
  private readAtMs: number | undefined;

  get synced(): boolean {
    return this.samples.length > 0;
  }

  /** How much earlier than needed a typical message sent now arrives. */
  get marginMs(): number {
    return this.offsetMs - this.medianOffsetMs();
  }

  /** A first guess from a patch, which serves until a message is acknowledged. */
  guess(roomTimeMs: number, nowMs: number): void {
    if (this.readAtMs !== undefined) return;
    this.readAtMs = nowMs;
    this.offsetMs = this.targetOffsetMs = roomTimeMs - nowMs;
  }

  observe(sentAtMs: number, arrivedAtRoomMs: number): void {
    const sample = { sentAtMs, offsetMs: arrivedAtRoomMs - sentAtMs };
    const first = !this.synced;
    if (!first && Math.abs(sample.offsetMs - this.medianOffsetMs()) > OUTLIER_MS + 2 * this.jitterMs) {
      this.outliers.push(sample);
      if (sentAtMs - this.outliers[0].sentAtMs < LONE_STALL_MS) return;
      this.samples = this.outliers.slice(-Math.ceil(this.outliers.length / 2));
    } else {
      this.samples = [...this.samples.filter((old) => sentAtMs - old.sentAtMs < WINDOW_MS), sample];
      this.samples = this.samples.slice(-WINDOW_SAMPLES);
    }
    this.outliers = [];
    const slowestMs = Math.max(...this.samples.map(({ offsetMs }) => offsetMs));
    this.jitterMs = slowestMs - this.medianOffsetMs();
    this.targetOffsetMs = slowestMs + BASE_MARGIN_MS + JITTER_MARGIN_SHARE * this.jitterMs;
    if (first) this.offsetMs = Math.max(this.offsetMs, this.targetOffsetMs);
  }

  /** Never decreases while `nowMs` does not. */
  read(nowMs: number): number {
    const elapsedMs = Math.max(0, nowMs - (this.readAtMs ?? nowMs));
    this.readAtMs = (this.readAtMs ?? nowMs) + elapsedMs;
    const errorMs = this.targetOffsetMs - this.offsetMs;
    if (errorMs > SNAP_MS) {
      this.offsetMs = this.targetOffsetMs;
    } else {
      const slew = errorMs < -SNAP_MS ? 1 : Math.min(MAX_SLEW, Math.abs(errorMs) / SLEW_TIME_MS);
      this.offsetMs += Math.sign(errorMs) * Math.min(Math.abs(errorMs), slew * elapsedMs);
    }
    return this.readAtMs + this.offsetMs;
  }

  private medianOffsetMs(): number {
    const sorted = this.samples.map(({ offsetMs }) => offsetMs).sort((a, b) => a - b);
    return sorted[sorted.length >> 1] ?? this.offsetMs;
  }
}
