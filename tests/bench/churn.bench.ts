import { eventsOf, type Reading } from '#server/loadtest/reading.ts';
import { SEAT_HOLD_S } from '#shared/protocol/codes.ts';
import { TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { atMost, median, note, type Row, setting } from './harness.ts';
import { OURS, trial } from './load/trial.ts';

export const onlyByName = true;

const HEAP_SAMPLES = 20;
const MAX_GROWTH_PERCENT = 5;
/** Past the last held seat, and the last idle HTTP connection. */
const MAX_EMPTYING_S = SEAT_HOLD_S + 20;

/** Short races on every track while players leave, drop and return: whether the server keeps anything that it should not. */
export default function churn(): Promise<Row[]> {
  const seconds = setting('seconds', 600);
  const plan = { churnPercent: setting('churn', 100), laps: 1, track: TRACK_BY_VOTE };
  return trial(OURS, plan, async ({ load, inside }) => {
    const heapMb = async () => (await inside({ type: 'collect' })) / 1e6;
    const serverNow = async () => (await load.measure(1)).server ?? { rooms: Number.NaN, timers: Number.NaN };
    await load.measure(1);
    const idle = await serverNow();
    await load.resize(setting('players', 400));
    const heaps: number[] = [];
    while (heaps.length < HEAP_SAMPLES) {
      await load.measure(seconds / HEAP_SAMPLES);
      heaps.push(await heapMb());
    }
    note(`  Heap after each collection, MB: ${heaps.map((mb) => mb.toFixed(1)).join(' ')}`);
    await load.resize(0);
    let emptied = await serverNow();
    for (let waitedS = 0; waitedS < MAX_EMPTYING_S && (emptied.rooms > 0 || emptied.timers > idle.timers); waitedS++) {
      emptied = await serverNow();
    }
    const { leaves, drops, races, errors, desyncs } = eventsOf(load.whole as Reading);
    // The first quarter is left out: tracks and code are being compiled, and held seats build up.
    const [early, late] = [median(heaps.slice(5, 10)), median(heaps.slice(15))];
    return [
      { figure: `leaves and drops in ${seconds} s, over ${races} races`, unit: '', ours: leaves + drops },
      { figure: 'live heap in the second quarter', unit: 'MB', ours: early },
      atMost(MAX_GROWTH_PERCENT, {
        figure: 'its growth by the last quarter',
        unit: '%',
        ours: 100 * (late / early - 1),
      }),
      { figure: 'live heap afterwards', unit: 'MB', ours: await heapMb() },
      atMost(0, { figure: 'rooms afterwards', unit: '', ours: emptied.rooms }),
      atMost(0, { figure: "timers afterwards, beyond an idle server's", unit: '', ours: emptied.timers - idle.timers }),
      atMost(0, { figure: 'errors and desyncs', unit: '', ours: errors + desyncs }),
    ];
  });
}
