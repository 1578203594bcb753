import type { Point } from '#shared/math/geometry.ts';
import { clamp, lerp } from '#shared/math/scalar.ts';
import { turnBetween } from '#shared/math/trig.ts';
import type { Preset } from '#shared/sim/handling.ts';
import * as read from '#shared/sim/readouts.ts';
import { Status, type Vehicle } from '#shared/sim/world.ts';
import type { Surface } from '#shared/track/kinds.ts';
import { surfaceAt } from '#shared/track/tiles.ts';
import type { Shot } from '../../view/shot.ts';
import { WHITE } from '../colour.ts';
import { restingStance, type Stance } from '../models/vehicles.ts';

import { deckHeightM, RAMP_HEIGHT_M } from '../world/zones.ts';

const RECOIL_TICKS = 12;
const SUSPENSION_S = 0.09;
const SINK_S = 0.45;
/** Height is exaggerated, and brings a vehicle nearer than perspective alone would, so that a jump reads from above. */
const JUMP_LIFT = 1.5;
const GROWTH_PER_M = 0.06;

/** One vehicle as it is shown, with the little that this remembers between frames. */
export class Actor {
  readonly stance: Stance;
  surface: Surface = 'road';
  /** Where its left and right marks have got to. */
  markEnds: Point[] | undefined;
  /** As the server last had it. */
  racing = false;
  private speed = 0;
  private sunk = 0;

  constructor(
    readonly seat: number,
    public vehicle: Vehicle,
    public preset: Preset,
  ) {
    this.stance = restingStance(vehicle.x, vehicle.y, vehicle.heading, WHITE);
  }

  update(shot: Shot): void {
    const { scene, tick, handling, stepS } = shot;
    const { stance } = this;
    const vehicle = scene.frame.current.vehicles[this.seat];
    const pose = scene.poses[this.seat];
    const turnRad = turnBetween(stance.heading, pose.heading);
    this.vehicle = vehicle;
    this.preset = read.presetOf(vehicle, handling);
    this.surface = surfaceAt(scene.frame.track, pose.x, pose.y);
    const speed = this.preset.class === 'runner' ? read.speedOf(vehicle) : read.forwardSpeed(vehicle);
    const sinking = this.surface === 'water' && read.isRespawning(vehicle, tick);
    this.sunk = sinking ? Math.min(this.sunk + stepS / SINK_S, 1) : 0;

    Object.assign(stance, pose);
    stance.paint = shot.entrants[this.seat]?.colour ?? WHITE;
    stance.z = this.heightM(shot);
    stance.scale = (1 + GROWTH_PER_M * stance.z) * (1 - 0.5 * this.sunk);
    const opaque =
      read.isSolid(vehicle, tick) || (vehicle.status === Status.finished && this.seat === shot.followedSeat);
    stance.alpha = (opaque ? 1 : 0.55) * (1 - this.sunk);
    stance.steer = read.steeringShare(vehicle, handling);
    stance.braking = read.isBraking(vehicle);
    stance.pace = Math.min(Math.abs(speed) / read.topSpeed(this.preset), 1);
    stance.leftM += speed * stepS + turnRad * this.preset.widthM;
    stance.rightM += speed * stepS - turnRad * this.preset.widthM;
    stance.windUp = read.windUpShare(vehicle, tick, handling);
    const sinceShot = vehicle.fireTick === 0 ? Infinity : tick - vehicle.fireTick;
    stance.recoil = sinceShot < 0 ? 0 : Math.max(0, 1 - sinceShot / RECOIL_TICKS);
    if (stepS > 0) this.lean(shot, speed, turnRad);
  }

  /** On a ramp it climbs the deck, and its jump starts from the lip. */
  private heightM({ scene, tick, handling }: Shot): number {
    const left = (this.vehicle.landTick - tick) / handling.jump.airTicks;
    if (left > 0) return JUMP_LIFT * read.heightM(this.vehicle, tick, handling) + RAMP_HEIGHT_M * Math.min(left, 1);
    return this.surface === 'ramp' ? deckHeightM(scene.frame.track, this.stance) : 0;
  }

  /** It squats, dives and rolls on its springs, and follows the arc of a jump. */
  private lean({ stepS, tick, handling }: Shot, speed: number, turnRad: number): void {
    const { stance, vehicle } = this;
    const softness = { car: 1, tank: 0.4, runner: 0 }[this.preset.class];
    const climbM = read.heightM(vehicle, tick + 1, handling) - read.heightM(vehicle, tick, handling);
    const squat = clamp((speed - this.speed) / stepS / 500, -0.05, 0.04) * softness;
    const roll = clamp((speed * turnRad) / stepS / 400, -0.11, 0.11) * softness;
    const ease = 1 - Math.exp(-stepS / SUSPENSION_S);
    stance.pitch = lerp(stance.pitch, squat + climbM - 0.5 * this.sunk, ease);
    stance.roll = lerp(stance.roll, roll, ease);
    this.speed = speed;
  }
}
