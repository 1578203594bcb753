import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../support/process.ts';
import { hairpin, startServer } from '../support/server.ts';

const folder = tempFolder('mistakes');
afterAll(folder.remove);

const file = join(folder.path, 'file');
writeFileSync(file, '');
const PATHS = { FOLDER: folder.path, MISSING: join(folder.path, 'missing'), UNDER_FILE: join(file, 'out') };
const run = (line: string) => hairpin([...line.split(' ').map((word) => PATHS[word] ?? word), '--json']);

test.each([
  ['simulate --track MISSING', /built-in track.*clover-park/, {}],
  ['simulate --bots 1 --laps 1 --replay FOLDER', /Cannot write .*: it is a folder/, {}],
  ['track check clover-park --svg UNDER_FILE', /Cannot write .*out: a file stands/, { lengthM: null }],
  ['track list --data-dir MISSING', /no folder/, {}],
  ['replay verify FOLDER', /it is a folder/, { results: [] }],
  ['backup MISSING --data-dir FOLDER', /no database.*--data-dir/, {}],
  ['loadtest 127.0.0.1:1', /cannot reach/, { passed: false }],
])('%s fails with one line and one document', async (line, message, fields) => {
  const { status, stdout, stderr } = await run(line);
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, error: expect.stringMatching(message), ...fields });
});

test.each([
  ['loadtest --report FOLDER', /it is a folder/],
  ['serve --port 0 --host= --data-dir UNDER_FILE', /--host is invalid/],
])('%s is wrong usage', async (line, message) => {
  expect(await run(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('only its owner can read the database, even in a folder that was already there', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  for (const name of ['hairpin.sqlite', 'hairpin.sqlite-wal']) {
    expect(statSync(join(server.dataDir, name)).mode & 0o777).toBe(0o600);
  }
});
