import { turnBetween } from '#shared/math/trig.ts';
import type { RaceFrame } from '#shared/netcode/frame.ts';
import { TICK_MS, TICK_S } from '#shared/sim/time.ts';
import type { Shell, Vehicle } from '#shared/sim/world.ts';
import { type Cue, CueWatcher } from './cues.ts';
import { type Offset, Smoothing } from './smoothing.ts';

export type Pose = Pick<Vehicle, 'x' | 'y' | 'heading' | 'turret'>;

/** Everything that one frame draws and sounds. */
export interface Scene {
  frame: RaceFrame;
  /** The instant shown, on the world's clock. */
  timeMs: number;
  /** Real time since the last scene. */
  elapsedMs: number;
  /** This scene does not follow from the last: a new race, a seek, or a tab that was hidden. */
  cut: boolean;
  /** By seat: between ticks, with corrections faded. All else about a vehicle is in `frame.current`. */
  poses: Pose[];
  shells: Shell[];
  cues: Cue[];
}

/** A longer leap than this in a race's time is a cut. */
const CUT_MS = 1000;

function blendPose(from: Vehicle, to: Vehicle, blend: number, offset?: Offset): Pose {
  // A respawn is a jump, not a journey.
  const back = from.respawns === to.respawns ? 1 - blend : 0;
  return {
    x: to.x + (from.x - to.x) * back + (offset?.xM ?? 0),
    y: to.y + (from.y - to.y) * back + (offset?.yM ?? 0),
    heading: to.heading + turnBetween(to.heading, from.heading) * back + (offset?.headingRad ?? 0),
    turret: to.turret + turnBetween(to.turret, from.turret) * back + (offset?.turretRad ?? 0),
  };
}

/** Turns a source's frames, one after another, into scenes. */
export class SceneBuilder {
  private smoothing = new Smoothing();
  private cues = new CueWatcher();
  private last = { nowMs: 0, timeMs: -Infinity, startTick: 0, trackHash: '' };

  build(frame: RaceFrame, nowMs: number): Scene {
    const { previous, current, blend, track } = frame;
    const { last } = this;
    const timeMs = (current.tick - 1 + blend) * TICK_MS;
    const sameRace = current.startTick === last.startTick && track.hash === last.trackHash;
    const cut = !sameRace || timeMs < last.timeMs - TICK_MS || timeMs > last.timeMs + CUT_MS;
    this.last = { nowMs, timeMs, startTick: current.startTick, trackHash: track.hash };
    if (cut) {
      this.smoothing = new Smoothing();
      this.cues = new CueWatcher();
    }
    const elapsedMs = cut ? 0 : nowMs - last.nowMs;
    this.smoothing.update(cut ? [] : frame.corrections, elapsedMs);
    const backS = (1 - blend) * TICK_S;
    return {
      frame,
      timeMs,
      elapsedMs,
      cut,
      poses: current.vehicles.map((to, seat) =>
        blendPose(previous.vehicles[seat], to, blend, this.smoothing.offset(seat)),
      ),
      shells: current.shells.map((shell) => ({
        ...shell,
        x: shell.x - shell.vx * backS,
        y: shell.y - shell.vy * backS,
      })),
      cues: this.cues.read(current, frame.confirmed.tick),
    };
  }
}
