import { type Figures, figuresOf } from '#server/loadtest/reading.ts';
import { amount, percent } from '#server/loadtest/words.ts';
import { median, note, type Row, ratioAtLeast, setting } from './harness.ts';
import { type Contender, FLOOR, OURS, STOCK, trial } from './load/trial.ts';

const PATCHES_PER_SECOND = 20;
const FRAME_HEADER_BYTES = 2;
const CPU_RATIO = 2.5;
const BYTES_RATIOS: Record<number, number> = { 8: 6, 32: 8 };

async function measure(contender: Contender, roomSize: number): Promise<Figures> {
  const players = setting('players', 800);
  const profile = setting('profile', 0) ? `${contender.name}-${roomSize}.cpuprofile` : undefined;
  const figures = await trial(contender, { roomSize }, async ({ load, inside }) => {
    await load.resize(players);
    // Racing code first runs at the green light, and for some seconds its compiler shares the server's core.
    await load.measure(setting('warm', 8));
    if (profile) await inside({ type: 'startProfile' });
    // The profiler's start stalls the server, so one more second is let go.
    await load.measure(1);
    const reading = await load.measure(setting('seconds', 6));
    if (profile) await inside({ type: 'saveProfile', file: profile });
    return figuresOf(reading);
  });
  // An average over two threads' clocks, so it can be a few short of a full count.
  if (figures.racingPlayers < 0.99 * players)
    throw new Error(`Only ${figures.racingPlayers} raced on ${contender.name}.`);
  const parts = [
    `${amount(figures.serverCpuMicrosPerPlayerSecond, 'µs')} and ${amount(figures.bytesDownPerPlayerSecond, 'bytes')}`,
    `${amount(figures.messagesUpPerPlayerSecond)} messages up`,
    `server ${percent(figures.serverCpuShare)}, generator ${percent(figures.generatorBusyShare)}`,
    `tick p99 ${amount(figures.tickLatenessP99Ms, 'ms')}`,
  ];
  note(`  ${contender.name}, rooms of ${roomSize}: ${parts.join(', ')}${profile ? `; wrote ${profile}` : ''}`);
  return figures;
}

/** Bare sockets with the traffic that ours has just had. */
function floorLike({ messagesUpPerPlayerSecond, bytesDownPerPlayerSecond }: Figures): Contender {
  const patchBytes = Math.round((bytesDownPerPlayerSecond ?? 0) / PATCHES_PER_SECOND) - FRAME_HEADER_BYTES;
  return { ...FLOOR, query: `?messagesUp=${messagesUpPerPlayerSecond}&patchBytes=${patchBytes}` };
}

async function compare(roomSize: number, withFloor: boolean): Promise<Row[]> {
  const [ours, stock, floor]: Figures[][] = [[], [], []];
  for (let run = 0; run < setting('runs', 3); run++) {
    ours.push(await measure(OURS, roomSize));
    if (setting('baseline', 1)) stock.push(await measure(STOCK, roomSize));
    if (withFloor) floor.push(await measure(floorLike(ours[run]), roomSize));
  }
  const row = (figure: string, unit: string, name: keyof Figures, runs = ours): Row => {
    const middle = (figures: Figures[]) => median(figures.map((each) => Number(each[name])));
    const baseline = stock.length > 0 ? middle(stock) : undefined;
    return { figure: `${figure}, rooms of ${roomSize}`, unit, ours: middle(runs), baseline };
  };
  const bytes = row('bytes down per player', 'B/s', 'bytesDownPerPlayerSecond');
  return [
    ratioAtLeast(CPU_RATIO, row('server CPU per player', 'µs/s', 'serverCpuMicrosPerPlayerSecond')),
    ...(withFloor ? [row('the floor: CPU of bare ws sockets', 'µs/s', 'serverCpuMicrosPerPlayerSecond', floor)] : []),
    roomSize in BYTES_RATIOS ? ratioAtLeast(BYTES_RATIOS[roomSize], bytes) : bytes,
    row('server memory', 'MB', 'serverMemoryMb'),
    row('key changes per player, which should match', '/s', 'keyChangesPerRacerSecond'),
    row('time between patches, which should match', 'ms', 'patchGapP50Ms'),
  ];
}

/** Server CPU and bytes per player, against stock Colyseus. */
export default async function cost(): Promise<Row[]> {
  const room = setting('room', 0);
  const rows: Row[] = [];
  for (const size of room ? [room] : [8, 32]) {
    rows.push(...(await compare(size, Boolean(setting('floor', setting('baseline', 1))) && rows.length === 0)));
  }
  return rows;
}
