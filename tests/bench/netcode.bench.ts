import { LINKS } from '../netsim/links.ts';
import { raceOver, recoveryMs, settlingMs } from '../netsim/scenarios.ts';
import { atMost, note, percentile, setting } from './harness.ts';

const RIVAL_TARGET_M = { good: 0.5, slow: 1.5 };
const RUNNERS = Array(8).fill('runner');

function rivalRows(label, run, targetM) {
  const p95 = (kind) => percentile(run.errors(kind), 0.95);
  const predicted = { figure: `${label}: rival predicted, p95`, unit: 'm', ours: p95('predictedM') };
  return [
    targetM ? atMost(targetM, predicted) : predicted,
    {
      figure: `${label}: rival drawn, p95, against interpolation`,
      unit: 'm',
      ours: p95('drawnM'),
      baseline: p95('interpolatedM'),
    },
  ];
}

function linkRows(name, run) {
  const row = (figure, unit, ours) => ({ figure: `${name}: ${figure}`, unit, ours });
  const faults = run.races.flatMap(({ faults }) => Object.values(faults)).reduce((sum, count) => sum + count);
  const late = row('key changes late', '%', (100 * run.sum('lateKeys')) / run.sum('keyChanges'));
  const own = row('own correction, p99', 'm', percentile(run.ownCorrectionsM, 0.99));
  return [
    atMost(0, row('desyncs, lost keys and other faults', '', faults)),
    row('key changes a second', '', run.sum('changesPerSecond') / run.races.length),
    name === 'good' ? atMost(1, late) : late,
    name === 'stalling' ? atMost(2, own) : own,
    ...rivalRows(name, run, RIVAL_TARGET_M[name]),
    name === 'good' &&
      atMost(0, row('own corrections with no late key or contact', '', run.sum('unexplainedCorrections'))),
    name === 'good' && atMost(1000, row('bytes down a second', 'B', run.sum('bytesDown') / 8 / run.sum('seconds'))),
    name === 'stalling' && atMost(1000, row('back on its margin after a stall', 'ms', recoveryMs(run.drivers))),
    name === 'rerouted' && atMost(2000, row('settled after the route change', 'ms', settlingMs(run.drivers))),
  ].filter(Boolean);
}

/** Simulated time only, so these figures are the same on every machine. */
export default async function netcode() {
  const seeds = Array.from({ length: setting('seeds', 12) }, (_, seed) => seed);
  const rows = [];
  for (const name of Object.keys(LINKS)) {
    note(`Racing over the ${name} link`);
    rows.push(...linkRows(name, await raceOver(name, seeds)));
    if (name in RIVAL_TARGET_M)
      rows.push(...rivalRows(`${name}, runners`, await raceOver(name, seeds, { vehicles: RUNNERS })));
  }
  return rows;
}
