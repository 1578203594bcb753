import { fieldOf, runBotRace } from '#shared/bots/bot-race.ts';
import type { BotSkill } from '#shared/bots/skills.ts';
import { createRandom } from '#shared/math/random.ts';
import { type ClassChoice, DEFAULT_SETTINGS } from '#shared/protocol/settings.ts';
import { packReplay } from '#shared/replay/container.ts';
import { ReplayRecorder } from '#shared/replay/recorder.ts';
import type { NamedResult } from '#shared/replay/records.ts';
import { resultsOf } from '#shared/replay/results.ts';
import { hashWorld } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { TICK_S, TICKS_PER_SECOND } from '#shared/sim/time.ts';
import type { Mode } from '#shared/sim/world.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { writeWhole } from '../files.ts';
import { lineUp } from '../match/line-up.ts';
import { findTrack } from './find-track.ts';
import { resultLines } from './replay.ts';

export interface SimulateOptions {
  track: string;
  dataDir: string;
  bots: number;
  vehicle: ClassChoice;
  laps: number;
  seed: number;
  skill: BotSkill;
  mode: Mode;
  weapons: boolean;
  contact: boolean;
  replay?: string;
}

export interface Simulation {
  track: string;
  trackHash: string;
  ticks: number;
  finishers: number;
  respawns: number;
  worldHash: string;
  results: NamedResult[];
}

/** So that a replay opens on the grid. */
const COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND;

export async function simulate({ replay, dataDir, ...options }: SimulateOptions): Promise<Simulation> {
  const { file } = await findTrack(options.track, dataDir);
  const track = compileTrack(file);
  const { vehicle, bots, seed } = options;
  const presets = fieldOf(vehicle, bots, seed);
  const starters = lineUp([], { ...DEFAULT_SETTINGS, seats: bots, bots }, bots, createRandom(seed));
  const roster = starters.map(({ name, colour }) => ({ name, colour, bot: true }));

  let recorder: ReplayRecorder | undefined;
  const { world, ticks, finishers, respawns } = runBotRace(track, {
    ...options,
    presets,
    startTick: COUNTDOWN_TICKS,
    onStart: (first) => {
      if (replay) recorder = new ReplayRecorder(first, track);
    },
    onTick: (next, inputs, events) => recorder?.tick(next, inputs, events),
  });
  if (replay && recorder) await writeWhole(replay, await packReplay(recorder.finish(world, roster)));

  const results = resultsOf(world, track, HANDLING).map((result) => ({ ...result, ...roster[result.seat] }));
  return {
    track: track.file.name,
    trackHash: track.hash,
    ticks,
    finishers,
    respawns,
    worldHash: hashWorld(world),
    results,
  };
}

export function describeSimulation({ ticks, finishers, respawns, worldHash, results }: Simulation): string {
  return [
    `${finishers} of ${results.length} finished in ${(ticks * TICK_S).toFixed(1)} s (${ticks} ticks).`,
    `Respawns: ${respawns}. World hash: ${worldHash}.`,
    '',
    ...resultLines(results),
  ].join('\n');
}
