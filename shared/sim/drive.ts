import { TAU, wrapAngle } from '../math/trig.ts';
import type { Surface } from '../track/kinds.ts';
import { surfaceAt } from '../track/tiles.ts';
import type { Track } from '../track/track.ts';
import { driveCar, startBoost, turnWheel } from './car.ts';
import { counted } from './fields.ts';
import type { Handling, Preset, SurfaceHandling } from './handling.ts';
import type { KeyState } from './keys.ts';
import { isAirborne, isBoosting, isStunned, speedOf } from './readouts.ts';
import { driveRunner } from './runner.ts';
import { driveTank } from './tank.ts';
import { TICK_S } from './time.ts';
import type { Vehicle } from './world.ts';

/** The share of its velocity that a spinning vehicle loses each tick. */
const SPIN_DRAG = 0.015;
const SPENT_KNOCK_SPEED = 0.05;

function fadeKnock(vehicle: Vehicle, { contact }: Handling): void {
  const kept = Math.abs(vehicle.knockX) + Math.abs(vehicle.knockY) < SPENT_KNOCK_SPEED ? 0 : 1 - contact.knockDrag;
  vehicle.knockX *= kept;
  vehicle.knockY *= kept;
}

/** Exactly one turn in all, so that the driver comes out facing the way they were going. */
function spin(vehicle: Vehicle, { shell }: Handling): void {
  vehicle.heading = wrapAngle(vehicle.heading + (vehicle.spin * TAU) / shell.stunTicks);
  vehicle.vx *= 1 - SPIN_DRAG;
  vehicle.vy *= 1 - SPIN_DRAG;
}

function handlingOn(surface: Surface, { surfaces }: Handling): SurfaceHandling {
  // Spares the usual case a look-up by name.
  return surface === 'road' ? surfaces.road : surfaces[surface];
}

function driveOn(
  surface: Surface,
  vehicle: Vehicle,
  preset: Preset,
  keys: KeyState,
  tick: number,
  handling: Handling,
): void {
  if (surface === 'boost') startBoost(vehicle, tick, handling.boost.padTicks);
  const ground = handlingOn(surface, handling);
  const boost = isBoosting(vehicle, tick) ? handling.boost.speed : 1;
  if (preset.class === 'car') driveCar(vehicle, preset, keys, ground, tick, handling);
  else if (preset.class === 'tank') driveTank(vehicle, preset, keys, ground.tank * boost);
  else driveRunner(vehicle, preset, keys, ground.runner * boost);
}

/**
 * Moves one vehicle into `tick` as though it were alone on a track without walls. Returns false, without moving it,
 * if it is in water.
 */
export function drive(
  vehicle: Vehicle,
  preset: Preset,
  keys: KeyState,
  track: Track,
  tick: number,
  handling: Handling,
): boolean {
  const surface = isAirborne(vehicle, tick) ? undefined : surfaceAt(track, vehicle.x, vehicle.y);
  if (surface === 'water') return false;
  if (tick === vehicle.landTick) vehicle.landings = counted(vehicle.landings);
  if (preset.class !== 'car') fadeKnock(vehicle, handling);

  if (isStunned(vehicle, tick)) spin(vehicle, handling);
  else if (surface) driveOn(surface, vehicle, preset, keys, tick, handling);
  else if (preset.class === 'car') turnWheel(vehicle, preset, keys);
  vehicle.x += vehicle.vx * TICK_S;
  vehicle.y += vehicle.vy * TICK_S;

  const leftRamp = surface === 'ramp' && surfaceAt(track, vehicle.x, vehicle.y) !== 'ramp';
  if (leftRamp && speedOf(vehicle) >= handling.jump.minSpeed) vehicle.landTick = tick + handling.jump.airTicks;
  return true;
}
