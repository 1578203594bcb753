import type { Random } from '../math/random.ts';
import { magnitude } from '../math/scalar.ts';
import { bell } from '../math/scatter.ts';
import { headingOf } from '../math/trig.ts';
import type { Gun, Handling } from '../sim/handling.ts';
import { Key, type KeyState, NO_KEYS, withAim } from '../sim/keys.ts';
import { isImmune, isSolid, raceClockMs } from '../sim/readouts.ts';
import { TICK_S } from '../sim/time.ts';
import { isLoaded } from '../sim/weapons.ts';
import type { Vehicle, World } from '../sim/world.ts';
import type { Skill } from './skills.ts';

const RANGE_M = 45;
/** Bots let the field get away from the grid. */
const TRUCE_MS = 4000;

function nearestTarget(own: Vehicle, world: World, handling: Handling): Vehicle | undefined {
  let target: Vehicle | undefined;
  let nearest = RANGE_M * RANGE_M;
  for (const rival of world.vehicles) {
    const squared = (rival.x - own.x) * (rival.x - own.x) + (rival.y - own.y) * (rival.y - own.y);
    if (squared >= nearest || rival === own || !isSolid(rival, world.tick) || isImmune(rival, world.tick, handling))
      continue;
    nearest = squared;
    target = rival;
  }
  return target;
}

/** The aim and trigger for a shot at the nearest rival, or no keys if this is not the moment. */
export function takeShot(
  own: Vehicle,
  gun: Gun,
  skill: Skill,
  random: Random,
  world: World,
  handling: Handling,
): KeyState {
  if (raceClockMs(world) < TRUCE_MS || !isLoaded(own, gun, world.tick) || random() >= skill.aggression) return NO_KEYS;
  const target = nearestTarget(own, world, handling);
  if (!target) return NO_KEYS;
  const delayS = (skill.reactionTicks + gun.windUpTicks) * TICK_S;
  const dx = target.x - own.x + (target.vx - own.vx) * delayS;
  const dy = target.y - own.y + (target.vy - own.vy) * delayS;
  let flightS = 0;
  for (let pass = 0; pass < 4; pass++) {
    flightS = magnitude(dx + target.vx * flightS, dy + target.vy * flightS) / handling.shell.speed;
  }
  const aim = headingOf(dx + target.vx * flightS, dy + target.vy * flightS);
  return withAim(Key.fire, aim + skill.aimErrorRad * bell(random, 2));
}
