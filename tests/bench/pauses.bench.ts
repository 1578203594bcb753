import { figuresOf, type Reading } from '#server/loadtest/reading.ts';
import { countAbove } from '#server/metrics/histogram.ts';
import { LATE_TICK_MS, LATENESS_BOUNDS_MS } from '#server/metrics/names.ts';
import { bean, csv, lengthOf } from '../support/circuits.ts';
import { atMost, type Row, setting } from './harness.ts';
import { OURS, trial } from './load/trial.ts';

export const onlyByName = true;

const LONG_TRACK = csv(bean(2000, 20_000 / lengthOf(bean())));
const UPLOADS = 5;

function latenessRows(during: string, reading: Reading): Row[] {
  const { ticks, lateTicks, tickLatenessP99Ms } = figuresOf(reading);
  const latestMs = LATENESS_BOUNDS_MS.find((boundMs) => countAbove(reading.server.tickLatenessMs, boundMs) === 0);
  return [
    atMost(LATE_TICK_MS, { figure: `${during}: tick lateness p99`, unit: 'ms', ours: tickLatenessP99Ms }),
    { figure: `${during}: late ticks`, unit: '%', ours: (100 * lateTicks) / ticks },
    { figure: `${during}: the latest tick, at most`, unit: 'ms', ours: latestMs ?? Infinity },
  ];
}

async function bringTracks(url: string): Promise<number> {
  const startMs = performance.now();
  for (let upload = 0; upload < UPLOADS; upload++) {
    const response = await fetch(`${url}api/tracks`, { method: 'POST', body: LONG_TRACK });
    if (!response.ok) throw new Error(await response.text());
  }
  return (performance.now() - startMs) / UPLOADS;
}

/** The rare late ticks that a p99 hides, where other threads share the ticks' core: the collector's, and the checker's. */
export default function pauses(): Promise<Row[]> {
  return trial(OURS, {}, async ({ load, server }) => {
    await load.resize(setting('players', 2200));
    await load.measure(setting('warm', 5));
    const racing = await load.measure(setting('seconds', 180));
    const [checking, checkMs] = await Promise.all([load.measure(10), bringTracks(server.url)]);
    return [
      { figure: 'server CPU', unit: '% of a core', ours: 100 * figuresOf(racing).serverCpuShare },
      ...latenessRows('racing', racing),
      ...latenessRows('checking tracks too', checking),
      { figure: 'checking a track of 20 km meanwhile', unit: 'ms', ours: checkMs },
    ];
  });
}
