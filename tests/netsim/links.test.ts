import { expect, test } from 'vitest';
import { percentile } from '../bench/harness.ts';
import { raceOver, recoveryMs, settlingMs } from './scenarios.ts';

// Each seed is another track. `npm run bench -- netcode` runs every link on all of them.
async function race(linkName, seeds, options) {
  const run = await raceOver(linkName, seeds, options);
  for (const { faults, finishers, keyframesChecked, taps, cues } of run.races) {
    expect(Object.entries(faults).filter(([, count]) => count > 0)).toEqual([]);
    expect(Math.min(finishers, keyframesChecked, taps, cues)).toBeGreaterThan(3);
  }
  return run;
}

test('100 ms: keys are on time, our own vehicle is exact, and rivals are within 0.5 m', async () => {
  const run = await race('good', [0, 1]);
  expect(run.sum('lateKeys') / run.sum('keyChanges')).toBeLessThan(0.01);
  expect(run.sum('unexplainedCorrections')).toBe(0);
  expect(percentile(run.errors('predictedM'), 0.95)).toBeLessThan(0.5);
  expect(run.sum('bytesDown') / 8 / run.sum('seconds')).toBeLessThan(1000);
});

test('200 ms: rivals are within 1.5 m', async () => {
  const run = await race('slow', [2, 3]);
  expect(percentile(run.errors('predictedM'), 0.95)).toBeLessThan(1.5);
});

test('250 ms with stalls: our own corrections are under 2 m, and the clock keeps its margin', async () => {
  const run = await race('stalling', [4]);
  expect(run.sum('lateKeys')).toBeGreaterThan(0);
  expect(percentile(run.ownCorrectionsM, 0.99)).toBeLessThan(2);
  expect(recoveryMs(run.drivers)).toBeLessThan(1000);
});

test('a route change and drifting clocks: settled within 2 s', async () => {
  const run = await race('rerouted', [5]);
  expect(settlingMs(run.drivers)).toBeGreaterThan(0);
  expect(settlingMs(run.drivers)).toBeLessThan(2000);
});
