import { pick, type Random } from '../math/random.ts';
import { cyclic, magnitude } from '../math/scalar.ts';
import { headingOf, sin, TAU, turnBetween } from '../math/trig.ts';
import { carTurnRate } from '../sim/car.ts';
import type { CarPreset, Handling, Preset, TankPreset } from '../sim/handling.ts';
import { Key, type KeyState, NO_KEYS } from '../sim/keys.ts';
import { forwardSpeed, speedOf, topSpeed } from '../sim/readouts.ts';
import { TICK_S } from '../sim/time.ts';
import type { Vehicle } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { isJumpAhead, pointOnRoute, safeSpeed } from './route.ts';
import type { Skill } from './skills.ts';

/** What a bot knows as it chooses its keys. */
export interface Situation {
  /** Its own vehicle, as it will be when those keys take effect. */
  readonly vehicle: Vehicle;
  readonly sample: number;
  /** How far right of the racing line it means to drive. */
  readonly shiftM: number;
  /** Set by the vehicle in front. */
  readonly speedLimit: number;
  /** The keys that it holds until then. */
  readonly held: KeyState;
  readonly skill: Skill;
  readonly track: Track;
  readonly handling: Handling;
}

const LOOK_AHEAD_M = 5;
const LOOK_AHEAD_S = { car: 0.33, tank: 0.4 };
const RUNNER_LOOK_AHEAD_M = 4;
/** It leaves the wheel alone while it needs less than this share of full lock. */
const STEERING_DEAD_ZONE = { car: 0.12, tank: 0.06 };
/** A tank's driver lets go of the lever once the bend needs less than this share of what the lever gives. */
const TAP_SHARE = 0.35;
/** Facing further from its way than this, a vehicle slows to turn. */
const ASTRAY_RAD = 0.7;
const TURNING_SPEED = 11;
/** Over its safe speed by less than this, a car only lifts off. */
const BRAKING_MARGIN = 2;
/** It lets its speed wander by this much before it presses or releases the throttle. */
const THROTTLE_SLACK = 1.5;
/** How much tighter a driver who drifts can take a bend. */
const DRIFT_DARING = 1.2;

const EIGHT_WAYS: readonly KeyState[] = [
  Key.up,
  Key.up | Key.right,
  Key.right,
  Key.down | Key.right,
  Key.down,
  Key.down | Key.left,
  Key.left,
  Key.up | Key.left,
];

function run({ vehicle, sample, shiftM, skill, track }: Situation, random: Random): KeyState {
  // A runner has one speed, so a slower one takes a breath now and then.
  if (random() > skill.pace && !isJumpAhead(track, sample)) return NO_KEYS;
  const goal = pointOnRoute(track, sample + Math.round(RUNNER_LOOK_AHEAD_M / track.spacingM), shiftM);
  const eighths = (headingOf(goal.x - vehicle.x, goal.y - vehicle.y) / TAU) * EIGHT_WAYS.length;
  // Mixing the two nearest directions gives the ones in between.
  return cyclic(EIGHT_WAYS, Math.floor(eighths + random()));
}

function pedals(situation: Situation, preset: CarPreset | TankPreset, errorRad: number, daring: number): KeyState {
  const { vehicle, sample, held, skill, track, handling } = situation;
  const speed = forwardSpeed(vehicle);
  const limit = isJumpAhead(track, sample) ? Infinity : Math.min(situation.speedLimit, skill.pace * topSpeed(preset));
  const turning = preset.class === 'tank' && Math.abs(errorRad) > 2 * ASTRAY_RAD ? -Infinity : TURNING_SPEED;
  const wanted =
    Math.abs(errorRad) > ASTRAY_RAD
      ? turning
      : Math.min(limit, safeSpeed(preset, speed, sample, daring, track, handling));
  if (speed < wanted + (held & Key.up ? THROTTLE_SLACK : -THROTTLE_SLACK)) return Key.up;
  return preset.class === 'car' && speed > wanted + BRAKING_MARGIN ? Key.down : NO_KEYS;
}

/** A drift pays in a bend that is sharp enough to hold it and long enough to charge a boost. */
function wantsDrift(
  { vehicle, sample, held, skill, track, handling }: Situation,
  preset: CarPreset,
  lock: number,
): boolean {
  const speed = speedOf(vehicle);
  if (!skill.drifts || speed < 1.5 * handling.drift.minSpeed || isJumpAhead(track, sample)) return false;
  const demandIn = (seconds: number): number => {
    const { curvature } = cyclic(track.line, sample + Math.round((speed * seconds) / track.spacingM));
    return (Math.sign(lock) * curvature * speed) / carTurnRate(preset, speed);
  };
  return held & Key.drift ? demandIn(0.3) > 0.45 : demandIn(0.2) > 0.7 && demandIn(0.6) > 0.7;
}

function wheelKey(vehicle: Vehicle, preset: CarPreset | TankPreset, lock: number): KeyState {
  const leverShare = preset.class === 'tank' ? (Math.sign(lock) * vehicle.steering) / preset.steering.notches : 0;
  if (Math.abs(lock) <= Math.max(STEERING_DEAD_ZONE[preset.class], TAP_SHARE * leverShare)) return NO_KEYS;
  return lock > 0 ? Key.right : Key.left;
}

/** Pure pursuit: steers onto the arc that meets a point a little way up the route. */
function steer(situation: Situation, preset: CarPreset | TankPreset): KeyState {
  const { vehicle, sample, shiftM, skill, track } = situation;
  const speed = speedOf(vehicle);
  const aheadM = LOOK_AHEAD_M + speed * LOOK_AHEAD_S[preset.class];
  const goal = pointOnRoute(track, sample + Math.round(aheadM / track.spacingM), shiftM);
  const [dx, dy] = [goal.x - vehicle.x, goal.y - vehicle.y];
  const fullRate = preset.class === 'car' ? carTurnRate(preset, Math.max(speed, 5)) : preset.turnRate;
  // The wheel or lever goes on turning the vehicle while it returns to the centre.
  const { notches, fall } = preset.steering;
  const carryRad = (fullRate * TICK_S * vehicle.steering * Math.abs(vehicle.steering)) / (2 * notches * fall);
  const errorRad = turnBetween(vehicle.heading + carryRad, headingOf(dx, dy));

  const arcRate =
    Math.abs(errorRad) > ASTRAY_RAD ? 10 * errorRad : (2 * Math.max(speed, 10) * sin(errorRad)) / magnitude(dx, dy);
  const lock = arcRate / fullRate;
  const wheel = wheelKey(vehicle, preset, lock);
  const drift = preset.class === 'car' && wantsDrift(situation, preset, cyclic(track.line, sample + 3).curvature);
  const daring = skill.cornering * (skill.drifts && preset.class === 'car' ? DRIFT_DARING : 1);
  return wheel | (drift ? Key.drift : NO_KEYS) | pedals(situation, preset, drift ? 0 : errorRad, daring);
}

/** The keys that follow the route. */
export function pilot(situation: Situation, preset: Preset, random: Random): KeyState {
  return preset.class === 'runner' ? run(situation, random) : steer(situation, preset);
}

/** Backs away from whatever is in the way, swinging the nose toward the route. */
export function backOut({ vehicle, sample, track }: Situation, preset: Preset, random: Random): KeyState {
  if (preset.class === 'runner') return pick(random, EIGHT_WAYS);
  const goal = pointOnRoute(track, sample + 4, 0);
  const isGoalRight = turnBetween(vehicle.heading, headingOf(goal.x - vehicle.x, goal.y - vehicle.y)) > 0;
  return Key.down | (isGoalRight === (preset.class === 'tank') ? Key.right : Key.left);
}
