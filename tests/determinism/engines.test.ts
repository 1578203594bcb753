import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { tempFolder } from '../support/process.ts';
import { chaoticRace } from './chaotic-race.ts';

// After a deliberate change to the rules, handling, bots or built-in tracks, renew this file with `vitest -u`.
// If the change was to `step` or the track compiler, raise RULES_VERSION as well.
const EXPECTED = fileURLToPath(new URL('./chaotic-race.expected.txt', import.meta.url));
const expected = () => readFileSync(EXPECTED, 'utf8');

let bundle = '';
const folder = tempFolder('determinism');
const script = join(folder.path, 'race.js');
afterAll(folder.remove);

beforeAll(async () => {
  const entry = fileURLToPath(new URL('./chaotic-race.ts', import.meta.url));
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, target: 'es2022', lib: { entry, name: 'hairpin', formats: ['iife'] } },
  });
  bundle = output[0].code;
  writeFileSync(script, `${bundle};(typeof print === 'function' ? print : console.log)(hairpin.chaoticRace());`);
});

async function outputOf(engine, args, remedy) {
  const { stdout } = await promisify(execFile)(engine, args).catch((error) => {
    throw error.code === 'ENOENT' ? new Error(`This test needs ${engine}: ${remedy}.`) : error;
  });
  return stdout.trim();
}

test(`Node ${process.versions.node} gives the checked-in hash, of a race in which everything happens`, async () => {
  const result = chaoticRace();
  await expect(result).toMatchFileSnapshot(EXPECTED);
  expect(Object.values(JSON.parse(result))).not.toContain(0);
});

test('Node 24 agrees', async () => {
  const node = process.env.NODE_24 ?? process.execPath;
  const remedy = 'set NODE_24 to the path of a Node 24 binary';
  expect(await outputOf(node, ['--version'], remedy), remedy).toMatch(/^v24\./);
  expect(await outputOf(node, [script], remedy)).toBe(expected());
});

test('JavaScriptCore agrees', async () => {
  expect(await outputOf('jsc', [script], "install Debian's libjavascriptcoregtk-4.0-bin")).toBe(expected());
});

test('SpiderMonkey agrees', async () => {
  expect(await outputOf('js102', [script], "install Debian's libmozjs-102-dev")).toBe(expected());
});

test('Chromium agrees', async () => {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    expect(await page.evaluate(`${bundle};hairpin.chaoticRace()`)).toBe(expected());
  } finally {
    await browser.close();
  }
});
