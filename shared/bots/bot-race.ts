import { cyclic } from '../math/scalar.ts';
import type { RaceEvent } from '../race/events.ts';
import { createWorld, type RaceSetup } from '../race/setup.ts';
import { type Standing, standings } from '../race/standings.ts';
import { step } from '../race/step.ts';
import { HANDLING, type Handling, presetsOfClass, type VehicleClass } from '../sim/handling.ts';
import { type Input, InputKind } from '../sim/input.ts';
import { Phase, type World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { type Bot, botKeys, createBot } from './bot.ts';
import type { BotSkill } from './skills.ts';

export interface BotRaceOptions extends Partial<RaceSetup> {
  /** By seat. */
  readonly presets: readonly number[];
  readonly skill?: BotSkill;
  readonly seed?: number;
  readonly handling?: Handling;
  /** Sees the world on the grid, before the first step. */
  readonly onStart?: (world: World) => void;
  /** Sees the world after each step, with what went into that step and came out of it. */
  readonly onTick?: (world: World, inputs: readonly Input[], events: readonly RaceEvent[]) => void;
}

export interface BotRace {
  readonly world: World;
  readonly ticks: number;
  readonly finishers: number;
  readonly respawns: number;
  readonly results: readonly Standing[];
}

const DEFAULT_SETUP: RaceSetup = { tick: 0, startTick: 1, mode: 'race', laps: 3, weapons: true, contact: true };

/** Presets for a field of one class, or of every preset in turn. `rotation` changes who gets pole. */
export function fieldOf(
  vehicle: VehicleClass | 'mixed',
  size: number,
  rotation = 0,
  handling: Handling = HANDLING,
): number[] {
  const choices = presetsOfClass(vehicle, handling);
  return Array.from({ length: size }, (_, seat) => cyclic(choices, seat + rotation));
}

/** The key changes that the bots make for the world's next tick. */
export function botInputs(bots: readonly Bot[], world: World, track: Track, handling: Handling = HANDLING): Input[] {
  const inputs: Input[] = [];
  for (const bot of bots) {
    const value = botKeys(bot, world, track, handling);
    if (value !== world.vehicles[bot.seat].keys) inputs.push({ kind: InputKind.keys, seat: bot.seat, value });
  }
  return inputs;
}

/** Races bots from the grid until the race is over, as fast as the machine goes. */
export function runBotRace(track: Track, options: BotRaceOptions): BotRace {
  const { presets, skill = 'hard', seed = 1, handling = HANDLING, onStart, onTick } = options;
  const world = createWorld({ ...DEFAULT_SETUP, ...options }, presets, track);
  const bots = presets.map((_, seat) => createBot(seat, skill, seed));
  const firstTick = world.tick;
  let respawns = 0;
  onStart?.(world);
  while (world.phase !== Phase.over) {
    const inputs = botInputs(bots, world, track, handling);
    const events = step(world, inputs, track, handling);
    for (const event of events) if (event.kind === 'respawn') respawns++;
    onTick?.(world, inputs, events);
  }
  const results = standings(world, track);
  return {
    world,
    ticks: world.tick - firstTick,
    finishers: results.filter(({ finishMs }) => finishMs > 0).length,
    respawns,
    results,
  };
}
