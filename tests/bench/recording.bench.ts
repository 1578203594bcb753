import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { figuresOf } from '#server/loadtest/reading.ts';
import type { RaceRecorder } from '#server/match/recording.ts';
import { Scheduler } from '#server/match/scheduler.ts';
import { LATE_TICK_MS } from '#server/metrics/names.ts';
import { openStore, type Store } from '#server/store/store.ts';
import { copyWorld } from '#shared/sim/fields.ts';
import { TICK_MS, TICK_S } from '#shared/sim/time.ts';
import type { World } from '#shared/sim/world.ts';
import { tempFolder } from '../support/process.ts';
import { atMost, cpuMs, median, type Row, setting } from './harness.ts';
import { COURSE } from './load/course.ts';
import { OURS, trial } from './load/trial.ts';
import { createRace, raceFor, THREE_MINUTES } from './records/race.ts';

const ROOM_SIZE = 8;
const ROOMS = 100;
let guests = 0;

/** Every driver is new, so each race also writes eight best laps: the most that it can. */
function finish(recorder: RaceRecorder, world: World): Promise<void> {
  const drivers = world.vehicles.map(() => ({ name: 'Driver', colour: 0, bot: false, identity: `guest ${guests++}` }));
  return new Promise((resolve, reject) =>
    recorder.finish(world, drivers, (status) => {
      if (status === 'saved') resolve();
      else if (status !== 'saving') reject(new Error(`A race's save was reported as "${status}".`));
    }),
  );
}

/** All that a room tells its recorder in three minutes. */
function tapeOfRace() {
  const first = copyWorld(createRace().world);
  const ticks: Parameters<RaceRecorder['tick']>[] = [];
  const { world } = raceFor(THREE_MINUTES, () => ({
    tick: (now, ...rest) => void ticks.push([copyWorld(now), ...rest]),
  }));
  /** Rooms take turns, a tick at a time, as they do in a server. */
  const playInto = (store: Store): RaceRecorder[] => {
    const recorders = Array.from({ length: ROOMS }, () => store.startRecording(first, COURSE, 'public'));
    for (const [now, inputs, events] of ticks) for (const recorder of recorders) recorder.tick(now, inputs, events);
    return recorders;
  };
  return { world, playInto };
}

type Tape = ReturnType<typeof tapeOfRace>;

/** Of every thread: encoding in the tick, then compressing and writing. */
async function recordingMicrosPerPlayerSecond(store: Store, { world, playInto }: Tape): Promise<number> {
  const ms = await cpuMs(() => Promise.all(playInto(store).map((recorder) => finish(recorder, world))));
  return (1000 * ms) / (ROOMS * ROOM_SIZE * THREE_MINUTES * TICK_S);
}

/** A load test's races are recorded too, but none of these ends. */
function serverMicrosPerPlayerSecond(): Promise<number> {
  return trial(OURS, { roomSize: ROOM_SIZE }, async ({ load }) => {
    await load.resize(setting('players', ROOMS * ROOM_SIZE));
    await load.measure(setting('warm', 4));
    return Number(figuresOf(await load.measure(setting('seconds', 6))).serverCpuMicrosPerPlayerSecond);
  });
}

/** The latest that any of a hundred racing rooms ticks, from the tick on which each calls `end` until all have ended. */
async function worstLatenessMs(end: (room: number) => Promise<unknown>): Promise<number> {
  const endings: Promise<unknown>[] = [];
  let [worstMs, isEnding] = [0, false];
  const scheduler = new Scheduler((lateMs) => {
    if (isEnding) worstMs = Math.max(worstMs, lateMs);
  });
  const stops = Array.from({ length: ROOMS }, (_, room) => {
    const race = createRace({ seed: room });
    const tick = (): void => {
      race.advance();
      if (isEnding) endings[room] ??= end(room);
    };
    return scheduler.add({ tick, fail: (error) => endings.push(Promise.reject(error)) });
  });
  await sleep(2000);
  isEnding = true;
  await sleep(4 * TICK_MS);
  await Promise.all(endings);
  for (const stop of stops) stop();
  return worstMs;
}

async function measure(store: Store): Promise<Row[]> {
  const tape = tapeOfRace();
  const [costs, saving, idle]: number[][] = [[], [], []];
  for (let run = 0; run < setting('runs', 3); run++) {
    costs.push(await recordingMicrosPerPlayerSecond(store, tape));
    const recorders = tape.playInto(store);
    saving.push(await worstLatenessMs((room) => finish(recorders[room], tape.world)));
    idle.push(await worstLatenessMs(() => sleep(1000)));
  }
  // Taking off the whole of recording's cost, where only its share in the tick was spent, errs against us.
  const serverMicros = (await serverMicrosPerPlayerSecond()) - median(costs);
  return [
    { figure: 'recording and saving, CPU per player', unit: 'µs/s', ours: median(costs) },
    { figure: 'the server without, CPU per player', unit: 'µs/s', ours: serverMicros },
    atMost(5, { figure: 'what recording adds to server CPU', unit: '%', ours: (100 * median(costs)) / serverMicros }),
    atMost(LATE_TICK_MS, {
      figure: 'latest tick while 100 races end together, against none ending',
      unit: 'ms',
      ours: median(saving),
      baseline: median(idle),
    }),
  ];
}

/** What recording costs the server, with SQLite. */
export default async function recording(): Promise<Row[]> {
  const folder = tempFolder('bench');
  const store = await openStore({ dataDir: folder.path, log: pino({ level: 'error' }, process.stderr) });
  return measure(store).finally(() => store.close().then(folder.remove));
}
