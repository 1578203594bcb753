import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { tempFolder } from '../support/process.ts';
import { hairpin } from '../support/server.ts';

const folder = tempFolder('simulate');
afterAll(folder.remove);

async function json(...args) {
  const { status, stdout, stderr } = await hairpin([...args, '--json']);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('a seed gives the same race on every run, and its replay verifies', async () => {
  const replay = join(folder.path, 'race.replay');
  const first = await json('simulate', '--seed', '1');
  expect(first).toMatchObject({ finishers: 8, worldHash: expect.stringMatching(/^[0-9a-f]{8}$/) });
  expect(await json('simulate', '--seed', '1', '--replay', replay)).toEqual(first);
  expect(await json('replay', 'verify', replay)).toMatchObject({
    ok: true,
    ticks: first.ticks,
    results: first.results,
  });
});

test('races the given field on a track file', async () => {
  const file = join(folder.path, 'mine.json');
  writeFileSync(file, JSON.stringify({ ...BUILTIN_TRACKS['neon-eight'], name: 'Mine' }));
  const { track, results } = await json('simulate', '--track', file, '--bots', '3', '--vehicle', 'tank', '--laps', '1');
  expect(track).toBe('Mine');
  expect(results).toMatchObject([1, 2, 3].map((place) => ({ place, vehicle: 'tank', lapsDone: 1 })));
});

test.each([
  [['--bots', '129'], 2, /1 to 128/],
  [['--track', 'nowhere'], 1, /nowhere/],
])('%j gets one clear line', async (args, expectedStatus, message) => {
  const { status, stderr } = await hairpin(['simulate', ...args]);
  expect(status).toBe(expectedStatus);
  expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
});
