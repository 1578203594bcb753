import { signal } from '@preact/signals';
import type { GhostLap } from '#shared/replay/ghost.ts';
import { LapTrace } from '#shared/replay/trace.ts';
import { raceClockMs } from '#shared/sim/readouts.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { Phase, Status } from '#shared/sim/world.ts';
import type { Scene } from '../view/scene.ts';
import type { Ghost } from '../view/shot.ts';

/** A lap that the page saw with longer holes than this would make a ghost that cuts corners. */
const MAX_HOLE_MS = 750;
/** Slow enough to read. */
const GAP_INTERVAL_MS = 150;
export const OWN_GHOST_NAME = 'Your best';

/** A time trial against one lap, which sets off afresh each time the driver crosses the line. */
export class GhostRace {
  readonly rival = signal<GhostLap | undefined>(undefined);
  /** Positive when the driver is behind. */
  readonly gapMs = signal<number | undefined>(undefined);
  readonly problem = signal('');
  private seat = -1;
  private driving?: { trace: LapTrace; startTick: number };
  private gapShownAtMs = 0;

  /** With `racesOwnBest`, each better lap that the driver sets becomes the ghost. */
  constructor(private racesOwnBest: boolean) {}

  /** For `RaceView`. */
  readonly pose = (scene: Scene): Ghost | undefined => {
    const rival = this.rival.peek();
    const { current } = scene.frame;
    const own = current.vehicles[this.seat];
    if (!rival || own?.status !== Status.racing || current.phase !== Phase.racing) return undefined;
    const pose = rival.trace.poseAt(scene.timeMs - current.startTick * TICK_MS - own.lapStartMs);
    return pose && { pose, preset: rival.preset };
  };

  /** Takes a lap for the ghost, unless the ghost is faster already. */
  offer(lap: GhostLap): void {
    if (lap.lapMs >= (this.rival.peek()?.lapMs ?? Infinity)) return;
    this.rival.value = lap;
    this.problem.value = '';
  }

  /** The lap that was asked for cannot be had, so the driver's own will do. */
  fail(problem: string): void {
    this.problem.value = problem;
    this.racesOwnBest = true;
  }

  /** Call with every scene. */
  watch(scene: Scene, seat: number): void {
    this.seat = seat;
    if (this.racesOwnBest) this.traceOwnLap(scene);
    if (Math.abs(scene.timeMs - this.gapShownAtMs) < GAP_INTERVAL_MS) return;
    this.gapShownAtMs = scene.timeMs;
    const { current } = scene.frame;
    const own = current.vehicles[seat];
    this.gapMs.value =
      own?.status === Status.racing
        ? this.rival.peek()?.trace.gapMs(own, own.lapsDone + 1, raceClockMs(current) - own.lapStartMs)
        : undefined;
  }

  private traceOwnLap({ frame: { confirmed, track } }: Scene): void {
    const own = confirmed.vehicles[this.seat];
    if (!own) return;
    const clockMs = raceClockMs(confirmed);
    const { startTick } = confirmed;
    const before = this.driving?.startTick === startTick ? this.driving.trace : undefined;
    if (before?.lap === own.lapsDone) {
      before.add(clockMs - own.lapStartMs + own.lastLapMs, own);
      const lap = { name: OWN_GHOST_NAME, preset: own.preset, lapMs: own.lastLapMs, trace: before };
      if (before.isUnbroken(MAX_HOLE_MS)) this.offer(lap);
    }
    const trace = before?.lap === own.lapsDone + 1 ? before : new LapTrace(track, own.lapsDone + 1);
    this.driving = { trace, startTick };
    if (own.status === Status.racing && clockMs >= 0) trace.add(clockMs - own.lapStartMs, own);
  }
}
