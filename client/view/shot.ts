import { clamp } from '#shared/math/scalar.ts';
import { headingOf } from '#shared/math/trig.ts';
import { NO_SEAT } from '#shared/protocol/state.ts';
import { HANDLING, type Handling } from '#shared/sim/handling.ts';
import { isOnTrack, isStunned } from '#shared/sim/readouts.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { Status, type Vehicle, type World } from '#shared/sim/world.ts';
import { Camera, type CameraMode, type Framing, type Subject } from './camera.ts';
import type { Pose, Scene } from './scene.ts';
import type { Entrant, RaceSource } from './source.ts';

/** A see-through vehicle that is not in the race. */
export interface Ghost {
  pose: Pose;
  preset: number;
}

export interface ViewOptions {
  source: RaceSource;
  /** Without one that is on the track, the camera follows the viewer's own vehicle, or else a leader. */
  followSeat?: number;
  cameraMode?: CameraMode;
  /** Where menus leave the race visible. */
  spotlight?: Framing['spotlight'];
  /** True unless set. */
  nameTags?: boolean;
  /** Outlines each vehicle where the server last had it. */
  serverOutlines?: boolean;
  /** For a race run with other numbers than today's. */
  handling?: Handling;
  ghost?: (scene: Scene) => Ghost | undefined;
}

/** A scene, and how it is being watched. */
export interface Shot {
  scene: Scene;
  /** The instant shown, with its fraction. */
  tick: number;
  /** Race time since the last shot: 0 while a replay is paused. */
  stepS: number;
  /** Those whose vehicles are on the track. */
  seats: number[];
  followedSeat: number;
  ownSeat: number;
  entrants: ArrayLike<Entrant>;
  handling: Handling;
  camera: Camera;
  ghost: Ghost | undefined;
  serverOutlines: boolean;
  reducedMotion: boolean;
}

const MAX_STEP_S = 0.1;
/** The camera stays on a vehicle of its own choosing for this long, so that a close fight does not make it flit. */
const DWELL_MS = 12_000;

function leaderOf({ vehicles }: World, seats: readonly number[]): number {
  const racing = (vehicle: Vehicle): number => Number(vehicle.status === Status.racing);
  const ahead = (a: Vehicle, b: Vehicle): number => racing(a) - racing(b) || a.lapsDone - b.lapsDone || a.gate - b.gate;
  return seats.reduce((best, seat) => (ahead(vehicles[seat], vehicles[best]) > 0 ? seat : best), seats[0] ?? NO_SEAT);
}

/** Chooses whom to follow, and moves the camera. */
export class Director {
  readonly camera = new Camera();
  private choice = { seat: NO_SEAT, untilMs: 0 };
  private last = { seat: NO_SEAT, respawns: 0, timeMs: 0 };
  private subject: Subject | undefined;

  shoot(scene: Scene, options: ViewOptions, screen: Omit<Framing, 'mode'>): Shot {
    const { source, handling = HANDLING, cameraMode = 'north-up' } = options;
    const { vehicles } = scene.frame.current;
    const seats = [...vehicles.keys()].filter((seat) => isOnTrack(vehicles[seat]));
    const wanted = [options.followSeat ?? NO_SEAT, source.ownSeat].find((seat) => seats.includes(seat));
    const seat = wanted ?? this.choose(scene, seats);
    const vehicle: Vehicle | undefined = vehicles[seat];
    const { last } = this;
    this.last = { seat, respawns: vehicle?.respawns ?? 0, timeMs: scene.timeMs };

    // A runner's keys move it along the world's axes, so those must stay the screen's.
    const mode = vehicle && handling.presets[vehicle.preset].class === 'runner' ? 'north-up' : cameraMode;
    const leapt = seat !== last.seat || this.last.respawns !== last.respawns;
    this.subject = this.subjectOf(scene, seat);
    this.shakeFor(scene, seat);
    this.camera.follow(
      this.subject,
      { ...screen, mode, spotlight: options.spotlight },
      scene.cut ? Infinity : scene.elapsedMs,
      leapt,
    );
    return {
      scene,
      tick: scene.timeMs / TICK_MS,
      stepS: scene.cut ? 0 : clamp((scene.timeMs - last.timeMs) / 1000, 0, MAX_STEP_S),
      seats,
      followedSeat: seat,
      ownSeat: source.ownSeat,
      entrants: source.entrants,
      handling,
      camera: this.camera,
      ghost: options.ghost?.(scene),
      serverOutlines: options.serverOutlines ?? false,
      reducedMotion: screen.reducedMotion,
    };
  }

  /** From the followed vehicle to the ground under a point of the view. */
  aimHeading(xPx: number, yPx: number): number {
    const { x, y } = this.camera.toGround(xPx, yPx);
    const from = this.subject ?? this.camera;
    return headingOf(x - from.x, y - from.y);
  }

  private choose({ frame, timeMs, cut }: Scene, seats: readonly number[]): number {
    if (cut || timeMs > this.choice.untilMs || !seats.includes(this.choice.seat)) {
      this.choice = { seat: leaderOf(frame.current, seats), untilMs: timeMs + DWELL_MS };
    }
    return this.choice.seat;
  }

  private subjectOf({ frame, poses, cut }: Scene, seat: number): Subject {
    const held = cut ? undefined : this.subject;
    if (seat === NO_SEAT) return { heading: 0, ...(held ?? frame.track.samples[0]), vx: 0, vy: 0 };
    const vehicle = frame.current.vehicles[seat];
    const { x, y, heading } = poses[seat];
    // The view does not spin with a vehicle that a shell has hit.
    const steady = held && isStunned(vehicle, frame.current.tick - 1) ? held.heading : heading;
    return { x, y, vx: vehicle.vx, vy: vehicle.vy, heading: steady };
  }

  private shakeFor({ cues, frame }: Scene, followedSeat: number): void {
    for (const { kind, seat } of cues) {
      if (seat !== followedSeat) continue;
      if (kind === 'bumps') this.camera.shake(Math.min(frame.current.vehicles[seat].bumpSpeed / 40, 0.5));
      else if (kind === 'hits') this.camera.shake(0.8);
      else if (kind === 'shots' || kind === 'landings') this.camera.shake(0.25);
    }
  }
}
