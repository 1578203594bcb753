import { createRandom, type Random } from '../math/random.ts';
import { approach, cyclic, magnitude } from '../math/scalar.ts';
import { bell } from '../math/scatter.ts';
import { nearestSample, raceDistanceM } from '../race/progress.ts';
import { drive } from '../sim/drive.ts';
import { copyVehicle } from '../sim/fields.ts';
import { HANDLING, type Handling, type Preset } from '../sim/handling.ts';
import { AIM_MASK, Key, type KeyState, NO_KEYS } from '../sim/keys.ts';
import { gunOf, isRespawning, isStunned, speedOf } from '../sim/readouts.ts';
import { TICKS_PER_SECOND } from '../sim/time.ts';
import { Phase, Status, type Vehicle, Warning, type World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { takeShot } from './gunner.ts';
import { backOut, pilot, type Situation } from './pilot.ts';
import { type BotSkill, type Skill, skillFor } from './skills.ts';
import { followingSpeed, lookAround, offsetFrom, shiftAlongside, shiftToPass, type Traffic } from './traffic.ts';

export { BOT_SKILLS, type BotSkill } from './skills.ts';

/** A driver's mind. It lives outside the world, and reaches it only through keys. */
export interface Bot {
  readonly seat: number;
  readonly skill: Skill;
  readonly random: Random;
  /** The keys that it holds, and those that it has decided on and will press next. */
  held: KeyState;
  decided: KeyState;
  decidedTick: number;
  /** How far right of the racing line it is driving, and where it strays to when no one is in the way. */
  shiftM: number;
  wanderM: number;
  /** When it was last seen moving, and until when it backs out of trouble. */
  movingTick: number;
  backOutEndTick: number;
  /** Where and when it last made headway. */
  headwayM: number;
  headwayTick: number;
}

const MOVING_SPEED = 2.5;
const BLOCKED_TICKS = 24;
const BACK_OUT_TICKS = 28;
/** Unless it gains this much ground in this time, it gives up and respawns. */
const HEADWAY_M = 10;
const PATIENCE_TICKS = 8 * TICKS_PER_SECOND;
const WANDER_CHANCE = 0.08;
/** At each decision. It eases back to its line slowly, so that a pack stays spread across the road. */
const SWERVE_STEP_M = 2;
const RETURN_STEP_M = 0.25;
/** Below this it swerves less, or the grid would scatter sideways at the green light. */
const SWERVE_SPEED = 30;

export function createBot(seat: number, skill: BotSkill, seed: number): Bot {
  const random = createRandom(seed, seat);
  return {
    seat,
    skill: skillFor(skill, seat, random()),
    random,
    held: NO_KEYS,
    decided: NO_KEYS,
    decidedTick: -1,
    shiftM: 0,
    wanderM: 0,
    movingTick: 0,
    backOutEndTick: 0,
    headwayM: 0,
    headwayTick: 0,
  };
}

/** Its own vehicle once the keys that it holds have run their course, as a driver feels it coming. */
function foresee(bot: Bot, own: Vehicle, preset: Preset, world: World, track: Track, handling: Handling): Vehicle {
  const vehicle = copyVehicle(own);
  for (let ahead = 1; ahead <= bot.skill.reactionTicks; ahead++)
    drive(vehicle, preset, bot.held, track, world.tick + ahead, handling);
  return vehicle;
}

function chooseShift(bot: Bot, traffic: Traffic, speed: number, sample: number, track: Track): void {
  if (bot.random() < WANDER_CHANCE) {
    bot.wanderM = bot.skill.wander * cyclic(track.samples, sample).halfWidthM * bell(bot.random, 2);
  }
  const wishM = approach(bot.shiftM, bot.wanderM, RETURN_STEP_M);
  const passingM = shiftToPass(traffic, wishM, bot.shiftM, sample, track);
  bot.shiftM = approach(
    bot.shiftM,
    shiftAlongside(traffic, passingM, cyclic(track.line, sample).offsetM),
    SWERVE_STEP_M * Math.min(1, speed / SWERVE_SPEED),
  );
}

/** Keeps track of whether it is getting anywhere. Returns whether it should give up and respawn. */
function isHopeless(bot: Bot, own: Vehicle, world: World, track: Track): boolean {
  const { tick } = world;
  const distanceM = raceDistanceM(own, track);
  const isExcused = isRespawning(own, tick) || tick < bot.headwayTick;
  if (isExcused || distanceM > bot.headwayM + HEADWAY_M) {
    bot.headwayM = distanceM;
    bot.headwayTick = tick;
  }
  const isMoving = speedOf(own) > MOVING_SPEED;
  if (isExcused || isMoving || isStunned(own, tick) || tick < bot.backOutEndTick) bot.movingTick = tick;
  if (tick - bot.movingTick > BLOCKED_TICKS) bot.backOutEndTick = tick + BACK_OUT_TICKS;
  return own.warning === Warning.missedGate || tick - bot.headwayTick > PATIENCE_TICKS;
}

function decide(bot: Bot, own: Vehicle, world: World, track: Track, handling: Handling): KeyState {
  if (isHopeless(bot, own, world, track)) return Key.respawn;
  const { skill, held, random } = bot;
  const preset = handling.presets[own.preset];
  const ownSample = nearestSample(own, track);
  const traffic = lookAround(
    own,
    cyclic(track.samples, ownSample),
    world.contact ? world.vehicles : [],
    world.tick,
    handling,
  );
  chooseShift(bot, traffic, speedOf(own), ownSample, track);

  const vehicle = foresee(bot, own, preset, world, track, handling);
  // A spin ends facing the way it began, so there is nothing to steer against.
  if (isStunned(vehicle, world.tick + skill.reactionTicks + 1)) return (held & AIM_MASK) | Key.up;
  const sample = ownSample + Math.round(magnitude(vehicle.x - own.x, vehicle.y - own.y) / track.spacingM);
  const situation: Situation = {
    vehicle,
    sample,
    shiftM: bot.shiftM,
    speedLimit: followingSpeed(traffic),
    held,
    skill,
    track,
    handling,
  };
  const keys = (world.tick < bot.backOutEndTick ? backOut : pilot)(situation, preset, random);

  const gun = world.weapons ? gunOf(preset) : undefined;
  if (!gun) return keys;
  // The aim stays where it is between shots, since moving it would cost a message.
  return (
    keys | (held & Key.fire ? held & AIM_MASK : takeShot(own, gun, skill, random, world, handling) || held & AIM_MASK)
  );
}

/** The keys that the bot holds for the world's next tick. Call it once a tick; ticks that are skipped do no harm. */
export function botKeys(bot: Bot, world: World, track: Track, handling: Handling = HANDLING): KeyState {
  const own = world.vehicles[bot.seat];
  if (own?.status !== Status.racing || world.phase !== Phase.racing) {
    bot.decidedTick = -1;
    return NO_KEYS;
  }
  if (bot.decidedTick < 0) startAfresh(bot, own, world, track);
  if (Math.abs(world.tick - bot.decidedTick) >= bot.skill.reactionTicks) {
    bot.held = bot.decided;
    bot.decided = decide(bot, own, world, track, handling);
    bot.decidedTick = world.tick;
  }
  return bot.held;
}

/** Each bot gets its own rhythm, so that a field of them does not press keys, or think, all on one tick. */
function startAfresh(bot: Bot, own: Vehicle, world: World, track: Track): void {
  bot.held = NO_KEYS;
  bot.decided = NO_KEYS;
  bot.decidedTick = Math.max(0, world.tick - 1 - Math.floor(bot.random() * bot.skill.reactionTicks));
  const sample = nearestSample(own, track);
  bot.shiftM = offsetFrom(cyclic(track.samples, sample), own) - cyclic(track.line, sample).offsetM;
  bot.headwayM = raceDistanceM(own, track);
  bot.headwayTick = world.tick;
  bot.movingTick = world.tick;
  bot.backOutEndTick = 0;
}
