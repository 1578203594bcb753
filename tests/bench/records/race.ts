import type { RaceRecorder } from '#server/match/recording.ts';
import { botKeys, createBot } from '#shared/bots/bot.ts';
import { fieldOf } from '#shared/bots/bot-race.ts';
import { createRandom } from '#shared/math/random.ts';
import { createWorld } from '#shared/race/setup.ts';
import { step } from '#shared/race/step.ts';
import { type Input, InputKind } from '#shared/sim/input.ts';
import { withAim } from '#shared/sim/keys.ts';
import { TICKS_PER_SECOND } from '#shared/sim/time.ts';
import type { World } from '#shared/sim/world.ts';
import { COURSE, RACE } from '../load/course.ts';

export const THREE_MINUTES = 180 * TICKS_PER_SECOND;
/** A client sends its pointer's direction at most ten times a second. */
const AIM_TICKS = 4;

/** A race that bots drive, one tick a call. With `aiming`, each also waves a pointer about as a person might. */
export function createRace({ track = COURSE, presets = fieldOf('mixed', 8), aiming = false, seed = 1 } = {}) {
  const world = createWorld(RACE, presets, track);
  const bots = presets.map((_, seat) => createBot(seat, 'medium', seed));
  const [random, aims] = [createRandom(seed), presets.map(() => 0)];
  const advance = (recorder?: Pick<RaceRecorder, 'tick'>): void => {
    const inputs: Input[] = [];
    for (const [seat, bot] of bots.entries()) {
      if (aiming && (world.tick + seat) % AIM_TICKS === 0) aims[seat] += random() - 0.5;
      const keys = botKeys(bot, world, track);
      const value = aiming ? withAim(keys, aims[seat]) : keys;
      if (value !== world.vehicles[seat].keys) inputs.push({ kind: InputKind.keys, seat, value });
    }
    const events = step(world, inputs, track);
    recorder?.tick(world, inputs, events);
  };
  return { world, advance };
}

export function raceFor<Recorder extends Pick<RaceRecorder, 'tick'>>(
  ticks: number,
  start: (first: World) => Recorder,
  options?: Parameters<typeof createRace>[0],
) {
  const race = createRace(options);
  const recorder = start(race.world);
  for (let tick = 0; tick < ticks; tick++) race.advance(recorder);
  return { ...race, recorder };
}
