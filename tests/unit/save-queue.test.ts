import { pino } from 'pino';
import { expect, test } from 'vitest';
import { SaveQueue } from '#server/store/save-queue.ts';
import { until } from '../support/process.ts';

function setUp(save, limits = {}) {
  const logs = [];
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line).msg) });
  const queue = new SaveQueue(save, log, { maxRaces: 3, maxBytes: 1000, firstRetryMs: 1, lastRetryMs: 2, ...limits });
  const add = (id, bytes = 10) => {
    const told = [];
    const recording = { header: { laps: [], roster: [] }, keyframes: new Uint8Array(bytes), inputs: new Uint8Array() };
    queue.add({ id, recording }, (...report) => told.push(report.filter(Boolean).join(' ')));
    return told;
  };
  return { queue, add, logs };
}

test('a race is shown as saved only once its write has committed', async () => {
  let commit: () => void;
  const { add } = setUp(() => new Promise<void>((resolve) => (commit = resolve)));
  const told = add('a');
  await until('the write', () => commit);
  expect(told).toEqual(['saving']);
  commit();
  await until('the report', () => told.length > 1);
  expect(told).toEqual(['saving', 'saved a']);
});

test('while writes fail races wait, up to the limits, and everyone is told once', async () => {
  let [attempts, isAway] = [0, true];
  const { queue, add, logs } = setUp(async () => {
    attempts++;
    if (isAway) throw new Error('no database');
  });
  const first = add('a');
  await until('some retries', () => attempts > 3);
  const rest = [add('huge', 995), add('b'), add('c'), add('one too many')];
  expect(queue).toMatchObject({ length: 3, lost: 2, problem: 'no database' });
  isAway = false;
  await until('the queue to empty', () => queue.length === 0);
  expect(first).toEqual(['saving', 'retrying', 'saved a']);
  expect(rest).toEqual([['lost'], ['retrying', 'saved b'], ['retrying', 'saved c'], ['lost']]);
  expect(queue).toMatchObject({ bytes: 0, saved: 3, problem: undefined });
  expect(logs.filter((line) => /cannot be saved|saved again/.test(line))).toHaveLength(2);
});

test('a race that can never be saved holds up no other, and is given up on closing', async () => {
  const { queue, add } = setUp(async ({ id }) => {
    if (id === 'bad') throw new Error('refused');
  });
  const [bad, good] = [add('bad'), add('good')];
  await until('the good race', () => good.includes('saved good'));
  await queue.close(5);
  expect([bad.at(-1), queue.length]).toEqual(['lost', 0]);
});
