import { createBot } from '../bots/bot.ts';
import { botInputs } from '../bots/bot-race.ts';
import { modulo } from '../math/scalar.ts';
import { raceDistanceM } from '../race/progress.ts';
import { createWorld } from '../race/setup.ts';
import { step } from '../race/step.ts';
import { HANDLING, VEHICLE_CLASSES, type VehicleClass } from '../sim/handling.ts';
import { TICKS_PER_SECOND } from '../sim/time.ts';
import { Phase, Status, type World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { type Problem, problemAt } from './problem.ts';

/** The laps are called off when no bot has got any further for this long. */
const PATIENCE_TICKS = 40 * TICKS_PER_SECOND;
const LOOK_TICKS = 10;

export interface TestLap {
  vehicle: VehicleClass;
  /** From a standing start. */
  lapMs: number;
}

/** A bot in each vehicle drives one lap alone. Gives how far each got. */
function drive(track: Track): { world: World; furthestM: number[] } {
  const seats = [...HANDLING.presets.keys()];
  const world = createWorld(
    { tick: 0, startTick: 1, mode: 'time-trial', laps: 1, weapons: false, contact: false },
    seats,
    track,
  );
  const bots = seats.map((seat) => createBot(seat, 'hard', 1));
  const furthestM = seats.map(() => -Infinity);
  for (let gainTick = 0; world.phase !== Phase.over && world.tick < gainTick + PATIENCE_TICKS; ) {
    step(world, botInputs(bots, world, track), track);
    if (world.tick % LOOK_TICKS !== 0) continue;
    for (const [seat, vehicle] of world.vehicles.entries()) {
      const distanceM = vehicle.status === Status.racing ? raceDistanceM(vehicle, track) : -Infinity;
      if (distanceM > furthestM[seat] + 1) [furthestM[seat], gainTick] = [distanceM, world.tick];
    }
  }
  return { world, furthestM };
}

export function driveTestLaps(track: Track): { laps: TestLap[]; problems: Problem[] } {
  const { world, furthestM } = drive(track);
  const laps: TestLap[] = [];
  const problems: Problem[] = [];
  for (const vehicle of VEHICLE_CLASSES) {
    const seats = [...HANDLING.presets.keys()].filter((seat) => HANDLING.presets[seat].class === vehicle);
    const stuck = seats.find((seat) => world.vehicles[seat].finishMs === 0);
    if (stuck === undefined) {
      laps.push({ vehicle, lapMs: Math.min(...seats.map((seat) => world.vehicles[seat].finishMs)) });
    } else {
      const sample = modulo(Math.round(furthestM[stuck] / track.spacingM), track.samples.length);
      const hint = world.vehicles[stuck].splashes > 1 ? 'It keeps falling in the water' : 'It cannot get past here';
      problems.push(problemAt(track, sample, 'bots', `A bot did not finish a lap as a ${vehicle}. ${hint}.`));
    }
  }
  return { laps, problems };
}
