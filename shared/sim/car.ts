import { approach, clamp, magnitude } from '../math/scalar.ts';
import { cos, sin, wrapAngle } from '../math/trig.ts';
import { counted } from './fields.ts';
import type { CarPreset, Handling, SurfaceHandling } from './handling.ts';
import { axis, Key, type KeyState, steerShare } from './keys.ts';
import { isBoosting, isBoostReady, slipSpeed, speedOf } from './readouts.ts';
import { TICK_S } from './time.ts';
import type { Vehicle } from './world.ts';

const GEAR_CHANGE_SPEED = 1;
/** Slower than this, a coasting car stops, so that a parked one costs nothing to send. */
const REST_SPEED = 0.05;
const DRIFT_DRIVE = 0.5;
/** A drift charges only while the car really slides. */
const CHARGING_SLIP_SPEED = 2.5;

export function startBoost(vehicle: Vehicle, tick: number, ticks: number): void {
  if (!isBoosting(vehicle, tick)) vehicle.boosts = counted(vehicle.boosts);
  vehicle.boostEndTick = Math.max(vehicle.boostEndTick, tick + ticks);
}

/** Radians a second at full lock. */
export function carTurnRate(preset: CarPreset, speed: number): number {
  const cap = clamp(preset.maxTurn - speed * preset.turnFalloff, preset.minTurn, preset.maxTurn);
  return Math.min(speed / preset.turnRadiusM, cap);
}

function selectGear(car: Vehicle, keys: KeyState): void {
  const pedal = axis(keys, Key.down, Key.up);
  if (pedal !== 0 && speedOf(car) < GEAR_CHANGE_SPEED) car.reversing = pedal < 0 ? 1 : 0;
}

export function turnWheel(car: Vehicle, { steering }: CarPreset, keys: KeyState): void {
  const target = Math.round(axis(keys, Key.left, Key.right) * steering.notches * steerShare(keys));
  const isRising = target * car.steering >= 0 && Math.abs(target) > Math.abs(car.steering);
  car.steering = approach(car.steering, target, isRising ? steering.rise : steering.fall) + 0;
}

function accelerate(car: Vehicle, preset: CarPreset, keys: KeyState, surface: SurfaceHandling, power: number): void {
  let kept = 1 - preset.drag * surface.drag;
  let gain = 0;
  if (keys & (car.reversing ? Key.up : Key.down)) {
    const speed = speedOf(car);
    const loss = preset.braking * surface.grip * TICK_S;
    kept *= speed > loss ? 1 - loss / speed : 0;
  } else if (keys & (car.reversing ? Key.down : Key.up)) {
    gain = (car.reversing ? -preset.reverseAcceleration : preset.acceleration) * surface.drive * power * TICK_S;
  } else if (speedOf(car) < REST_SPEED) {
    kept = 0;
  }
  car.vx = car.vx * kept + gain * sin(car.heading);
  car.vy = car.vy * kept - gain * cos(car.heading);
}

/** Pulls the velocity toward the way the gear drives, by `share` of the difference and at most `limit`. */
function pullIntoLine(car: Vehicle, speed: number, share: number, limit: number): void {
  const along = car.reversing ? -speed : speed;
  const pullX = along * sin(car.heading) - car.vx;
  const pullY = -along * cos(car.heading) - car.vy;
  const needed = magnitude(pullX, pullY);
  const taken = needed * share > limit ? limit / needed : share;
  car.vx += pullX * taken;
  car.vy += pullY * taken;
}

function drift(car: Vehicle, speed: number, grip: number, { drift: rules }: Handling): void {
  pullIntoLine(car, speed, rules.recovery, grip * rules.grip);
  const restored = 1 + rules.carry * (speed / Math.max(speedOf(car), 1) - 1);
  car.vx *= restored;
  car.vy *= restored;
  if (car.charge < rules.fullChargeTicks && Math.abs(slipSpeed(car)) > CHARGING_SLIP_SPEED) car.charge++;
}

/** Letting go of the key pays out the charge; a drift that stalls loses it. */
function endDrift(car: Vehicle, keys: KeyState, tick: number, handling: Handling): void {
  if (!(keys & Key.drift) && isBoostReady(car, handling)) {
    startBoost(car, tick, Math.round((handling.drift.fullBoostTicks * car.charge) / handling.drift.fullChargeTicks));
  }
  car.charge = 0;
}

export function driveCar(
  car: Vehicle,
  preset: CarPreset,
  keys: KeyState,
  surface: SurfaceHandling,
  tick: number,
  handling: Handling,
): void {
  selectGear(car, keys);
  turnWheel(car, preset, keys);
  const boost = isBoosting(car, tick) ? handling.boost.drive : 1;
  accelerate(car, preset, keys, surface, keys & Key.drift ? boost * DRIFT_DRIVE : boost);

  const speed = speedOf(car);
  const isDrifting = (keys & Key.drift) !== 0 && !car.reversing && speed >= handling.drift.minSpeed;
  if (car.steering !== 0 && speed >= preset.minSteerSpeed) {
    const lock = (car.reversing ? -car.steering : car.steering) / preset.steering.notches;
    car.heading = wrapAngle(
      car.heading + lock * carTurnRate(preset, speed) * (isDrifting ? preset.driftTurn : 1) * TICK_S,
    );
  }

  const grip = preset.grip * surface.grip * TICK_S;
  if (isDrifting) drift(car, speed, grip, handling);
  else pullIntoLine(car, speed, 1, grip);
  if (!isDrifting && car.charge > 0) endDrift(car, keys, tick, handling);
}
