import { fieldOf, runBotRace } from '#shared/bots/bot-race.ts';
import { step } from '#shared/race/step.ts';
import { copyWorld } from '#shared/sim/fields.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { Status } from '#shared/sim/world.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { builtin, ring, TRACK_IDS } from '../support/driving.ts';
import { atLeast, atMost, cpuMs, median, medianOf, setting } from './harness.ts';

const RUNS = setting('runs', 9);
/** Each timing covers about this many vehicle-ticks. */
const WORK = 400_000;

/** A mixed bot race with contact and weapons, from the grid to the first finish, as keys to play back without bots. */
function recordRace(track, size, laps) {
  const log = [];
  let first = null;
  runBotRace(track, {
    presets: fieldOf('mixed', size),
    laps,
    onStart: (world) => {
      first = copyWorld(world);
    },
    onTick: ({ vehicles }, inputs) => vehicles.every(({ status }) => status === Status.racing) && log.push(inputs),
  });
  const repeats = Math.ceil(WORK / size / log.length);
  return async () => {
    const ms = await cpuMs(() => {
      for (let repeat = 0; repeat < repeats; repeat++) {
        const world = copyWorld(first);
        for (const inputs of log) step(world, inputs, track);
      }
    });
    return (1e6 * ms) / (repeats * log.length * size);
  };
}

/** Takes the two measurements in turn, so that a busy spell disturbs both alike. */
async function compare([baseName, measureBase], [name, measure], limit) {
  const pairs = [];
  for (let run = 0; run <= RUNS; run++) pairs.push([await measureBase(), await measure()]);
  const middle = (of) => median(pairs.slice(1).map(of));
  return [
    { figure: `step per vehicle, ${baseName}`, unit: 'ns', ours: middle(([base]) => base) },
    { figure: `step per vehicle, ${name}`, unit: 'ns', ours: middle(([, ours]) => ours) },
    atMost(limit, { figure: `${name} over ${baseName}`, unit: 'x', ours: middle(([base, ours]) => ours / base) }),
  ];
}

async function timesRealTime() {
  let ticks = 0;
  const ms = await cpuMs(() => {
    for (const id of TRACK_IDS) ticks += runBotRace(builtin(id), { presets: fieldOf('mixed', 8) }).ticks;
  });
  return (ticks * TICK_MS) / ms;
}

async function compileRow(name, { file }) {
  return { figure: `compile ${name}`, unit: 'ms', ours: await medianOf(3, () => cpuMs(() => compileTrack(file))) };
}

export default async function simulation() {
  const [bowl, short, long] = [builtin('dust-bowl'), ring(1000), ring(20_000)];
  return [
    ...(await compare(['8 vehicles', recordRace(bowl, 8, 3)], ['128 vehicles', recordRace(bowl, 128, 3)], 1.5)),
    ...(await compare(['a 1 km track', recordRace(short, 8, 20)], ['a 20 km track', recordRace(long, 8, 1)], 1.2)),
    atLeast(1000, {
      figure: 'a 3-lap race of 8 bots, over real time',
      unit: 'x',
      ours: await medianOf(RUNS, timesRealTime),
      higherIsBetter: true,
    }),
    await compileRow('a 1 km track', short),
    await compileRow('a 20 km track', long),
    await compileRow('a 60 km track', ring(60_000)),
  ];
}
