import { clamp, magnitude } from '../math/scalar.ts';
import { cos, sin } from '../math/trig.ts';
import { type Gun, HANDLING, type Handling, type Preset } from './handling.ts';
import { Key } from './keys.ts';
import { TICK_MS } from './time.ts';
import { Status, type Vehicle, type World } from './world.ts';

// What the fields of a vehicle mean. A `tick` may have a fraction, for drawing between ticks.

export function presetOf(vehicle: Vehicle, handling: Handling = HANDLING): Preset {
  return handling.presets[vehicle.preset];
}

export function gunOf(preset: Preset): Gun | undefined {
  return preset.class === 'car' ? undefined : preset.gun;
}

/** Milliseconds since the green light; negative in the countdown. */
export function raceClockMs(world: World, tick = world.tick): number {
  return (tick - world.startTick) * TICK_MS;
}

/** Whether there is anything to move and draw. */
export function isOnTrack(vehicle: Vehicle): boolean {
  return vehicle.status === Status.racing || vehicle.status === Status.finished;
}

export function speedOf(vehicle: Vehicle): number {
  return magnitude(vehicle.vx, vehicle.vy);
}

/** Its speed along its heading; negative when it moves tail first. */
export function forwardSpeed(vehicle: Vehicle): number {
  return vehicle.vx * sin(vehicle.heading) - vehicle.vy * cos(vehicle.heading);
}

/** How fast it slides sideways; positive to its right. Tyres mark the road from about 3 m/s. */
export function slipSpeed(vehicle: Vehicle): number {
  return vehicle.vx * cos(vehicle.heading) + vehicle.vy * sin(vehicle.heading);
}

/** On the road, without a boost. */
export function topSpeed(preset: Preset): number {
  return preset.class === 'car' ? (preset.acceleration * TICK_MS) / 1000 / preset.drag : preset.speed;
}

/** From -1 (full left) to 1 (full right). */
export function steeringShare(vehicle: Vehicle, handling: Handling = HANDLING): number {
  const preset = presetOf(vehicle, handling);
  return preset.class === 'runner' ? 0 : vehicle.steering / preset.steering.notches;
}

export function isBraking(vehicle: Vehicle): boolean {
  return (vehicle.keys & (vehicle.reversing ? Key.up : Key.down)) !== 0;
}

export function isAirborne(vehicle: Vehicle, tick: number): boolean {
  return tick < vehicle.landTick;
}

export function heightM(vehicle: Vehicle, tick: number, { jump }: Handling = HANDLING): number {
  const left = clamp((vehicle.landTick - tick) / jump.airTicks, 0, 1);
  return 4 * jump.heightM * left * (1 - left);
}

export function isBoosting(vehicle: Vehicle, tick: number): boolean {
  return tick < vehicle.boostEndTick;
}

/** How much boost the present drift has charged, from 0 to 1. */
export function chargeShare(vehicle: Vehicle, { drift }: Handling = HANDLING): number {
  return vehicle.charge / drift.fullChargeTicks;
}

/** Whether letting go of the drift now gives a boost. */
export function isBoostReady(vehicle: Vehicle, { drift }: Handling = HANDLING): boolean {
  return vehicle.charge >= drift.minChargeTicks;
}

/** Rises from 0 to 1 between the trigger and the shot, and is 0 at all other times. */
export function windUpShare(vehicle: Vehicle, tick: number, handling: Handling = HANDLING): number {
  const gun = gunOf(presetOf(vehicle, handling));
  return gun && tick < vehicle.fireTick ? Math.max(0, 1 - (vehicle.fireTick - tick) / gun.windUpTicks) : 0;
}

/** Rises from 0 at the shot to 1 when it can fire again. Always 0 without a gun. */
export function reloadShare(vehicle: Vehicle, tick: number, handling: Handling = HANDLING): number {
  const gun = gunOf(presetOf(vehicle, handling));
  if (!gun) return 0;
  return vehicle.fireTick === 0 ? 1 : clamp((tick - vehicle.fireTick) / gun.reloadTicks, 0, 1);
}

export function isStunned(vehicle: Vehicle, tick: number): boolean {
  return tick < vehicle.stunEndTick;
}

/** Shells pass through a vehicle that one has just hit. */
export function isImmune(vehicle: Vehicle, tick: number, { shell }: Handling = HANDLING): boolean {
  return vehicle.stunEndTick !== 0 && tick < vehicle.stunEndTick + shell.immuneTicks;
}

/** Held still, in water or not, until it is put back on the road. */
export function isRespawning(vehicle: Vehicle, tick: number): boolean {
  return tick < vehicle.respawnTick;
}

/** Whether its own state lets vehicles and shells touch it. A room may still have contact or weapons off. */
export function isSolid(vehicle: Vehicle, tick: number): boolean {
  return vehicle.status === Status.racing && !vehicle.dropped && tick >= vehicle.ghostEndTick;
}
