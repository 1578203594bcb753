import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readTrack } from '#shared/import/read-track.ts';
import { trackHash } from '#shared/track/hash.ts';
import { accessibilityProblems, PHONE, screenshot } from '../support/browser.ts';
import { bean, eight, feature, geojson, svg } from '../support/circuits.ts';
import { join } from '../support/players.ts';
import { until } from '../support/process.ts';
import { button, onGrid, sees, useGame } from './game/support.ts';

const game = useGame();

const point = (page: Page, index: number) => page.locator(`[data-list=points][data-index="${index}"]`);
const isReady = (page: Page) => sees(page, 'Ready to race');
const SMALL = { viewport: { width: 800, height: 500 } };

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function dragThrough(page: Page, [first, ...rest]: number[][]) {
  await page.mouse.move(first[0], first[1]);
  await page.mouse.down();
  for (const [x, y] of rest) await page.mouse.move(x, y);
  await page.mouse.up();
}

async function saved(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save').click()]);
  return readTrack(readFileSync(await download.path()));
}

async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('.editor-map', 'drop', { dataTransfer });
}

test('edits can be undone, show their problems at once, and outlive a reload', async () => {
  const page = await game.open('#/editor');
  await isReady(page);
  await sees(page, 'Double-click to add');
  const start = await saved(page);

  const [x, y] = await middleOf(point(page, 1));
  await dragThrough(page, [await middleOf(point(page, 6)), [x - 40, y - 60], [x - 40, y - 10]]);
  await sees(page, 'The road overlaps');
  expect(await button(page, 'Host a room').isDisabled()).toBe(true);
  await screenshot(page, 'editor-problem');
  expect(await accessibilityProblems(page)).toEqual([]);
  await page.keyboard.press('Control+z');
  expect(await saved(page)).toEqual(start);
  await button(page, 'Redo').click();
  await sees(page, 'The road overlaps');
  await button(page, 'Undo').click();

  await point(page, 4).click();
  await page.getByLabel(/^Width/).fill('24');
  await button(page, 'Add next').click();
  await page.mouse.dblclick(x - 50, y + 8);
  await page.keyboard.press('Delete');
  for (const [tool, dx, dy] of [
    ['Boost', 50, -4],
    ['Ramp', -80, 0],
    ['Prop', -100, -120],
    ['Surface', -300, -120],
  ] as const) {
    await button(page, tool).click();
    await page.mouse.click(x + dx, y + dy);
  }
  await page.getByLabel('Surface').selectOption({ label: 'Water' });
  const [gripX, gripY] = await middleOf(page.locator('[data-grip=size]'));
  await dragThrough(page, [
    [gripX, gripY],
    [gripX - 20, gripY + 15],
  ]);
  await isReady(page);
  await screenshot(page, 'editor-items');
  await page.keyboard.press('Escape');
  await point(page, 8).click();
  await button(page, 'Start here').click();
  await page.keyboard.press('Escape');
  await button(page, 'Reverse').click();

  const edited = await saved(page);
  expect(edited.points).toHaveLength(start.points.length + 1);
  expect(edited.points.slice(0, 2)).toEqual([start.points[7], start.points[6]]);
  expect(edited.points).toContainEqual({ ...start.points[4], width: 24 });
  expect([edited.zones.map(({ surface }) => surface), edited.props.length]).toEqual([['boost', 'ramp', 'water'], 1]);
  expect(edited.zones[2].length).toBeGreaterThan(28);
  await page.reload();
  expect(await saved(page)).toEqual(edited);
});

test('a dropped file is imported, asking for what it leaves open, on a phone too', async () => {
  const page = await game.open('#/editor', { device: PHONE });
  await isReady(page);
  await sees(page, 'Pinch to zoom');
  await drop(page, 'both.geojson', geojson(feature(bean(), { name: 'Bean' }), feature(eight(), { name: '<b>Eight' })));
  await button(page, /<b>Eight/).tap();
  await until('the import', async () => (await page.getByLabel('Name').inputValue()) === '<b>Eight');
  await isReady(page);
  await screenshot(page, 'editor-phone');
  expect(await accessibilityProblems(page)).toEqual([]);

  await drop(page, 'oval.svg', svg('<ellipse rx="90" ry="50"/>'));
  await page.getByLabel('Lap length').fill('700');
  await button(page, 'Import').tap();
  await until('the import', async () => Math.abs(Number(await page.getByLabel('Lap (m)').inputValue()) - 700) < 3);

  await drop(page, 'notes.txt', 'Not a track');
  await sees(page, 'notes.txt: No coordinates found');
  await button(page, /Neon Eight/).waitFor();
  await screenshot(page, 'editor-open');
  await button(page, /Neon Eight/).tap();
  await until('the built-in track', async () => (await page.getByLabel('Name').inputValue()) === 'Neon Eight');
});

test('a drawn track is test-driven, hosted, and raced by a second page in step', async () => {
  const preferences = { networkPanel: true };
  const host = await game.open('#/editor', { preferences });
  await button(host, 'Draw').click();
  const [x, y] = await middleOf(host.locator('.editor-map'));
  await dragThrough(
    host,
    bean(60).map(([east, north]) => [x + east, y - north]),
  );
  await host.locator('[data-tool=select]').waitFor();
  await isReady(host);
  await screenshot(host, 'editor-drawn');
  const drawn = await saved(host);
  expect(drawn.points.length).toBeGreaterThan(20);

  await host.setViewportSize(SMALL.viewport);
  await button(host, 'Test drive').click();
  await onGrid(host);
  await host.keyboard.down('ArrowUp');
  await until('the car to get going', async () => Number(await host.getByTestId('speed').textContent()) > 30);
  await screenshot(host, 'editor-drive');
  await host.keyboard.up('ArrowUp');
  await host.keyboard.press('Escape');

  await button(host, 'Host a room').click();
  await button(host, 'Create room').click();
  const code = await host.getByTestId('code').textContent();
  const guest = await game.open(`#/room/${code}`, { preferences, device: SMALL });
  const watcher = await join(game.server.url, { code, spectate: true });
  await guest.getByTestId('code').waitFor();
  for (const page of [guest, host]) await button(page, 'Ready').click();
  for (const page of [guest, host]) await onGrid(page).then(() => page.keyboard.down('ArrowUp'));
  const frame = () => watcher.client.frame(performance.now());
  await until('eight seconds of racing', () => frame()?.current.tick > frame()?.current.startTick + 320, 60_000);
  expect(frame().track.hash).toBe(trackHash(drawn));
  for (const page of [guest, host]) expect(await page.getByTestId('Desyncs').textContent()).toBe('0');
});
