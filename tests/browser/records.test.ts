import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openDatabase } from '#server/store/database.ts';
import { locate } from '#server/store/location.ts';
import { saveRace } from '#server/store/save.ts';
import { fieldOf } from '#shared/bots/bot-race.ts';
import { IDENTITY_HEADER } from '#shared/replay/records.ts';
import { openReplay } from '#shared/replay/replay.ts';
import { verifyReplay } from '#shared/replay/verify.ts';
import { accessibilityProblems, DESKTOP, PHONE, screenshot } from '../support/browser.ts';
import { tempFolder, until } from '../support/process.ts';
import { raceOf, recordBotRace } from '../support/races.ts';
import { button, REFUSED_REQUEST, SMALL, sees, useGame } from './game/support.ts';

const NAMES = ['<b>Ann</b>', 'Zoë 🏁', 'مريم', 'WWWWWWWWWWWWWWWWWWWW', 'Kenji'];
const FIXTURE = fileURLToPath(new URL('../fixtures/format-1.hairpin', import.meta.url));

const folder = tempFolder('records');
const { recording } = recordBotRace({
  presets: fieldOf('mixed', 5),
  laps: 2,
  startTick: 160,
  contact: false,
  weapons: false,
});
const race = raceOf(
  recording,
  Object.fromEntries(NAMES.map((name) => [name, []])),
  { laps: 2 },
  { laps: recording.header.laps },
);

beforeAll(async () => {
  const db = await openDatabase(locate({ dataDir: folder.path }));
  for (let rank = 0; rank < 30; rank++)
    await saveRace(db, raceOf(recording, { [`Driver ${rank}`]: [70_000 + 137 * rank] }), Infinity);
  race.recording.header.recordedAt = Date.now() - 3e5;
  await saveRace(db, race, Infinity);
  await db.destroy();
});
const game = useGame({ dataDir: folder.path });
afterAll(folder.remove);

const clockOf = (page) => page.getByTestId('replay-clock').textContent();
const followed = (page) => page.getByLabel('Watching').locator('option:checked').textContent();

async function inspect(page, name: string) {
  await screenshot(page, name);
  expect(await accessibilityProblems(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

test.each([
  ['desktop', DESKTOP],
  ['phone', PHONE],
])('on a %s, boards and races page, show names as typed, and lead to a replay', async (name, device) => {
  const page = await game.open('#/boards', { device });
  await sees(page, 'Set the first lap');
  await inspect(page, `${name}-boards`);
  await page.getByRole('link', { name: NAMES[0] }).click();
  const rows = page.locator('tbody tr');
  await until('a page of laps', async () => (await rows.count()) === 25);
  await inspect(page, `${name}-board`);
  await button(page, 'Show more').click();
  await until('the rest', async () => (await rows.count()) === 31);
  expect(await rows.last().textContent()).toMatch(/^31Driver 29/);

  await button(page, 'Recent races').click();
  await page.getByRole('table', { name: 'Races' }).waitFor();
  await inspect(page, `${name}-races`);
  await rows.first().getByRole('link').first().click();
  for (const driver of NAMES) await sees(page, driver);
  await inspect(page, `${name}-race`);
  await rows.filter({ hasText: 'Kenji' }).getByRole('link').click();
  expect(await followed(page)).toContain('Kenji');
  await button(page, 'Pause').click();
  await page.getByLabel('Race time').fill('12000');
  await until('the seek', async () => (await page.getByTestId('clock').textContent()) === '0:12.00');
  await inspect(page, `${name}-viewer`);
});

test('the viewer seeks, changes speed and driver, links to a moment, downloads, and ends', async () => {
  const page = await game.open(`#/replay/${race.id}?seat=1&t=20`, { device: SMALL });
  expect(await followed(page)).toContain(NAMES[1]);
  await until('it to play on', async () => (await clockOf(page)) > '0:20.2');
  await page.keyboard.press('Space');
  await button(page, 'Play').waitFor();
  await page.getByLabel('Race time').fill('30000');
  await page.keyboard.press('ArrowLeft');
  await until('the skip', async () => (await clockOf(page)) === '0:25.0');
  await page.getByLabel('Watching').selectOption({ label: 'Kenji' });
  await until('the other driver', async () => (await followed(page)).includes('Kenji'));

  await button(page, 'Link to this moment').click();
  expect(await page.getByLabel('Link', { exact: true }).inputValue()).toMatch(
    new RegExp(`#/replay/${race.id}\\?seat=4&t=25.00$`),
  );
  await button(page, 'Close').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(download.suggestedFilename()).toMatch(/\.hairpin$/);
  expect(verifyReplay(await openReplay(readFileSync(await download.path()))).ok).toBe(true);

  await page.getByLabel('Speed').selectOption('8');
  await button(page, 'Play').click();
  await until('the end', async () => (await clockOf(page)) > '0:45' && button(page, 'Play').isVisible());
  expect(await page.getByTestId('place').textContent()).toMatch(
    new RegExp(`^${recording.header.results.find(({ seat }) => seat === 4).place}`),
  );
});

test('a file plays, and a broken file or link says what is wrong', async () => {
  const page = await game.open('#/replay/unknown', { device: SMALL, expectedErrors: REFUSED_REQUEST });
  await sees(page, 'There is no such race');
  await button(page, 'Open a replay').click();
  const chooser = page.locator('input[type=file]');
  await chooser.setInputFiles({ name: 'cut.hairpin', mimeType: '', buffer: readFileSync(FIXTURE).subarray(0, 3000) });
  await sees(page, 'cut.hairpin: The replay is truncated');
  await inspect(page, 'open-replay');
  await chooser.setInputFiles(FIXTURE);
  await button(page, 'Results').click();
  await page.getByRole('dialog').getByText('Zoë 🏁').waitFor();
  await inspect(page, 'viewer-results');
});

test("a board's lap can be raced as a ghost, with a live gap", async () => {
  const page = await game.open('#/boards', { device: SMALL });
  await page.getByRole('link', { name: NAMES[0] }).click();
  await button(page, 'Race ghost').first().click();
  await page.locator('.ghost-gap').getByText(NAMES[0]).waitFor();
  await page.keyboard.down('ArrowUp');
  await page.locator('.ghost-gap strong').waitFor();
  await page.keyboard.up('ArrowUp');
  await screenshot(page, 'ghost');
  await until('the ghost to pull away', async () => Number(await page.locator('.ghost-gap .bad').textContent()) > 1);
});

test('a lap becomes a ghost and a record, which a key takes to another device', async () => {
  const page = await game.open(`#/trial/${game.ringHash}`, {
    device: SMALL,
    preferences: { name: 'Mover', vehicle: 'swift' },
  });
  await page.locator('[data-driving="true"]').waitFor();
  await page.keyboard.down('ArrowUp');
  await page.locator('.ghost-gap').getByText('Your best').waitFor();
  await page.keyboard.up('ArrowUp');
  await page.goto(page.url().replace(/#.*/, '#/identity'));
  await button(page, 'Show my key').click();
  const key = await page.getByRole('textbox', { name: 'Your key' }).inputValue();
  const headers = { [IDENTITY_HEADER]: key.replaceAll('-', '') };
  await until('the lap of a trial that was left to be saved', async () => {
    return (await (await fetch(`${game.server.url}api/me/bests`, { headers })).json()).items.length > 0;
  });
  await inspect(page, 'identity');

  const other = await game.open('#/identity', { device: { ...PHONE, deviceScaleFactor: 1 } });
  await other.getByLabel('Key', { exact: true }).fill(key.slice(1));
  await button(other, 'Use it').tap();
  await sees(other, 'That is not a key');
  await other.getByLabel('Key', { exact: true }).fill(key.toLowerCase().replaceAll('-', ' '));
  await button(other, 'Use it').tap();
  await inspect(other, 'phone-identity');
  await button(other, 'Switch').tap();
  await other.getByRole('table', { name: 'Personal bests' }).getByText('Ring').waitFor();
  await inspect(other, 'phone-own-records');
  await other.goto(other.url().replace(/#.*/, `#/trial/${game.ringHash}?vehicle=swift`));
  await other.locator('.ghost-gap').getByText('Your best').waitFor();
});
