import { turnBetween } from '../math/trig.ts';
import { raceDistanceM } from '../race/progress.ts';
import type { Vehicle } from '../sim/world.ts';
import type { Track } from '../track/track.ts';

export type TracePose = Pick<Vehicle, 'x' | 'y' | 'heading' | 'turret'>;

interface Sample extends TracePose {
  lapClockMs: number;
  /** The furthest that it has got on this lap. */
  reachedM: number;
  respawns: number;
}

/** How far a vehicle is past the line at which its lap `lap` began. Negative on the grid. */
function intoLapM(vehicle: Vehicle, lap: number, track: Track): number {
  return raceDistanceM(vehicle, track) - (lap - 1) * track.lengthM;
}

/** The course of one lap: where a ghost is at any time, and when it got to any place. */
export class LapTrace {
  private readonly samples: Sample[] = [];

  constructor(
    private readonly track: Track,
    /** Counts from 1. */
    readonly lap: number,
  ) {}

  /** A sample that is no later than the last is ignored. */
  add(lapClockMs: number, vehicle: Vehicle): void {
    const last = this.samples.at(-1);
    if (last && lapClockMs <= last.lapClockMs) return;
    const { x, y, heading, turret, respawns } = vehicle;
    const reachedM = Math.max(intoLapM(vehicle, this.lap, this.track), last?.reachedM ?? -Infinity);
    this.samples.push({ lapClockMs, reachedM, x, y, heading, turret, respawns });
  }

  /** Whether it has no holes, as a hidden tab leaves, from the lap's start on. */
  isUnbroken(maxGapMs: number): boolean {
    return this.samples.every(({ lapClockMs }, at) => lapClockMs - (this.samples[at - 1]?.lapClockMs ?? 0) <= maxGapMs);
  }

  /** Nothing once the lap is over. */
  poseAt(lapClockMs: number): TracePose | undefined {
    const span = this.around('lapClockMs', lapClockMs);
    if (!span) return undefined;
    const [from, to, share] = span;
    const blend = from.respawns === to.respawns ? share : 1;
    return {
      x: from.x + (to.x - from.x) * blend,
      y: from.y + (to.y - from.y) * blend,
      heading: from.heading + turnBetween(from.heading, to.heading) * blend,
      turret: from.turret + turnBetween(from.turret, to.turret) * blend,
    };
  }

  /** How much later than this lap a vehicle on its lap `lap` has got to where it is. Negative when it is ahead. */
  gapMs(vehicle: Vehicle, lap: number, lapClockMs: number): number | undefined {
    const distanceM = intoLapM(vehicle, lap, this.track);
    const span = distanceM > 0 && this.around('reachedM', distanceM);
    if (!span) return undefined;
    const [from, to, share] = span;
    return lapClockMs - (from.lapClockMs + (to.lapClockMs - from.lapClockMs) * share);
  }

  /** The samples either side of a value, and how far between them it lies. */
  private around(key: 'lapClockMs' | 'reachedM', value: number): [Sample, Sample, number] | undefined {
    const { samples } = this;
    let [low, high] = [0, samples.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (samples[middle][key] < value) low = middle + 1;
      else high = middle;
    }
    const [from, to] = [samples[low - 1], samples[low]];
    if (!to) return undefined;
    return from ? [from, to, (value - from[key]) / (to[key] - from[key])] : [to, to, 0];
  }
}
