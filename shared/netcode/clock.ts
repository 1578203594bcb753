import { clamp } from '../math/scalar.ts';

/** How many recent messages the estimate rests on, and for how long each counts. */
const WINDOW_SAMPLES = 24;
const WINDOW_MS = 2400;
/** The weight of each new message in the estimate of jitter. */
const JITTER_SMOOTHING = 1 / 24;
/** What is kept in hand on a steady link. It covers a clock that drifts by 0.5%. */
const BASE_MARGIN_MS = 10;
const MARGIN_PER_JITTER = 2;
/** One stall delays the messages sent during it. Only delay that lasts longer than this is the route's. */
const LONE_STALL_MS = 400;
/** A message this much slower than the median, plus the jitter's margin, was stalled or took a new route. */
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
  /** The mean change in delay from one message to the next, which drift does not disturb. It starts at a guess. */
  jitterMs = 5;
  /** How much earlier than needed the clock means a typical message to arrive. */
  marginMs = 0;
  private samples: Sample[] = [];
  private outliers: Sample[] = [];
  private medianMs = 0;
  /** The offset from our time runs in a straight line to its target, so it is the same however often it is read. */
  private slew: { startMs: number; fromMs: number; toMs: number; rate: number } | undefined;

  get synced(): boolean {
    return this.samples.length > 0;
  }

  /** A first guess from a patch, which serves until a message is acknowledged. */
  guess(roomTimeMs: number, nowMs: number): void {
    this.slew ??= { startMs: nowMs, fromMs: roomTimeMs - nowMs, toMs: roomTimeMs - nowMs, rate: 0 };
  }

  observe(sentAtMs: number, arrivedAtRoomMs: number, nowMs: number): void {
    const first = !this.synced;
    if (!this.admit({ sentAtMs, offsetMs: arrivedAtRoomMs - sentAtMs })) return;
    const offsetsMs = this.samples.map(({ offsetMs }) => offsetMs).sort((a, b) => a - b);
    this.medianMs = offsetsMs[offsetsMs.length >> 1];
    this.marginMs = BASE_MARGIN_MS + MARGIN_PER_JITTER * this.jitterMs;

    const fromMs = this.read(nowMs) - nowMs;
    const toMs = this.medianMs + this.marginMs;
    const errorMs = toMs - fromMs;
    const rate = errorMs < -SNAP_MS ? 1 : Math.min(MAX_SLEW, Math.abs(errorMs) / SLEW_TIME_MS);
    this.slew = { startMs: nowMs, fromMs: errorMs > (first ? 0 : SNAP_MS) ? toMs : fromMs, toMs, rate };
  }

  /** Never decreases while `nowMs` does not. */
  read(nowMs: number): number {
    if (!this.slew) return 0;
    const { startMs, fromMs, toMs, rate } = this.slew;
    const reachMs = rate * Math.max(0, nowMs - startMs);
    return nowMs + clamp(toMs, fromMs - reachMs, fromMs + reachMs);
  }

  /** Says whether the sample counts. Outliers do only when they have lasted, and then they replace all others. */
  private admit(sample: Sample): boolean {
    if (this.synced && Math.abs(sample.offsetMs - this.medianMs) > OUTLIER_MS + MARGIN_PER_JITTER * this.jitterMs) {
      this.outliers.push(sample);
      if (sample.sentAtMs - this.outliers[0].sentAtMs < LONE_STALL_MS) return false;
      this.samples = this.outliers.slice(-Math.ceil(this.outliers.length / 2));
    } else {
      const changeMs = Math.abs(sample.offsetMs - (this.samples.at(-1) ?? sample).offsetMs);
      this.jitterMs += (changeMs - this.jitterMs) * JITTER_SMOOTHING;
      const recent = this.samples.filter(({ sentAtMs }) => sample.sentAtMs - sentAtMs < WINDOW_MS);
      this.samples = [...recent, sample].slice(-WINDOW_SAMPLES);
    }
    this.outliers = [];
    return true;
  }
}
