import { figuresOf } from '#server/loadtest/reading.ts';
import { LATE_TICK_MS } from '#server/metrics/names.ts';
import { atLeast, atMost, median, type Row, setting } from './harness.ts';
import { OURS, trial } from './load/trial.ts';

const BURST_S = 3;

/** Many joins at once, and what they do to the races that are running. */
export default function burst(): Promise<Row[]> {
  const [players, joins, runs] = [setting('players', 400), setting('joins', 200), setting('runs', 3)];
  return trial(OURS, {}, async ({ load }) => {
    await load.resize(players);
    await load.measure(2);
    const calm = figuresOf(await load.measure(BURST_S));
    const bursts: (typeof calm)[] = [];
    for (let run = 0; run < runs; run++) {
      load.burst(joins);
      bursts.push(figuresOf(await load.measure(BURST_S)));
      load.burst(0);
      await load.measure(1);
    }
    const all = (name: keyof typeof calm) => bursts.map((figures) => Number(figures[name] ?? Number.NaN));
    const answered = Math.min(...bursts.map((figures) => figures.joins + figures.refusals));
    return [
      atLeast(joins, { figure: `of ${joins} joins at once, seated or refused`, unit: '', ours: answered }),
      atMost(0, { figure: 'errors', unit: '', ours: Math.max(...all('errors')) }),
      { figure: 'join time p99', unit: 'ms', ours: median(all('joinP99Ms')) },
      {
        figure: `tick lateness p99 of ${players} racers, before`,
        unit: 'ms',
        ours: calm.tickLatenessP99Ms ?? Number.NaN,
      },
      atMost(LATE_TICK_MS, {
        figure: `and in the ${BURST_S} s of a burst`,
        unit: 'ms',
        ours: median(all('tickLatenessP99Ms')),
      }),
      { figure: 'patch gap p99 then', unit: 'ms', ours: median(all('patchGapP99Ms')) },
    ];
  });
}
