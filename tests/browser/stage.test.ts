import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { QUALITY_LEVELS } from '#client/view/quality.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { launchBrowser, screenshot, type TestPage } from '../support/browser.ts';
import { openStage } from '../support/stage.ts';

const TRACKS = Object.keys(BUILTIN_TRACKS);

let browser: Browser;
let page: TestPage;

beforeAll(async () => {
  browser = await launchBrowser();
  page = await openStage(browser, { viewport: { width: 640, height: 360 } });
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => browser.close());

/** The mean colour of the picture, and the share of it that nothing was drawn on. */
const survey = () =>
  page.evaluate(() => {
    const bytes = rig.pixels();
    const mean = [0, 0, 0];
    let blank = 0;
    for (let at = 0; at < bytes.length; at += 4) {
      for (const channel of [0, 1, 2]) mean[channel] += (4 * bytes[at + channel]) / bytes.length;
      if (bytes[at] + bytes[at + 1] + bytes[at + 2] === 0) blank += 4 / bytes.length;
    }
    return { mean, blank };
  });

test('every track fills the view, in colours of its own, with no more textures or buffers than the first', async () => {
  const means: number[][] = [];
  const counts = [];
  for (const [index, track] of [...TRACKS, ...TRACKS].entries()) {
    const cameraMode = index < TRACKS.length ? 'north-up' : 'turning';
    await page.evaluate(
      async (setup) => {
        await rig.start({ ...setup, bots: 8 });
        rig.play(14_000, undefined, 17);
      },
      { track, cameraMode } as const,
    );
    const { mean, blank } = await survey();
    await screenshot(page, `stage-${track}-${cameraMode}`);
    expect(blank, track).toBeLessThan(0.0001);
    if (cameraMode === 'turning') counts.push(await page.evaluate(() => glObjects));
    else means.push(mean);
  }
  for (const [index, mean] of means.entries()) {
    for (const other of means.slice(index + 1)) {
      expect(Math.hypot(...mean.map((part, channel) => part - other[channel]))).toBeGreaterThan(12);
    }
  }
  expect(counts[0].Texture).toBeGreaterThan(0);
  expect(counts.at(-1)).toEqual(counts[0]);
});

test('each vehicle is drawn in its colour where the camera says that it is', async () => {
  const shares = await page.evaluate(async () => {
    await rig.start({ track: 'clover-park', bots: 5, followSeat: 2 });
    rig.play(500);
    return rig.race.entrants.map((entrant, seat) => {
      const before = rig.pixels();
      entrant.colour ^= 0xffffff;
      const after = rig.pixels();
      const changed = [...before.keys()].filter((at) => at % 4 === 0 && before[at] !== after[at]).map((at) => at / 4);
      const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
      const [x, y] = [mean(changed.map((at) => at % 640)), 360 - mean(changed.map((at) => at / 640))];
      const [own, followed] = [rig.world.vehicles[seat], rig.world.vehicles[2]];
      const aimed = rig.view.aimHeading(x, y + 5);
      const turn = aimed - Math.atan2(own.x - followed.x, followed.y - own.y);
      return { seat, pixels: changed.length, error: seat === 2 ? 0 : Math.abs(Math.sin(turn / 2)) };
    });
  });
  for (const { seat, pixels, error } of shares) {
    expect(pixels, `seat ${seat}`).toBeGreaterThan(30);
    expect(error, `seat ${seat}`).toBeLessThan(0.12);
  }
});

test('a ghost and the outlines show only when asked for, and names stay text', async () => {
  const differs = await page.evaluate(async () => {
    await rig.start({ track: 'clover-park', bots: 2 });
    rig.race.entrants[0].name = '<img src=x> 速い';
    rig.play(500);
    const plain = rig.pixels().join();
    const { x, y } = rig.world.vehicles[0];
    const ghost = () => ({ preset: 3, pose: { x: x - 8, y, heading: 1, turret: 0 } });
    return [{}, { ghost }, { serverOutlines: true }].map((extra) => {
      rig.options = { ...rig.options, ghost: undefined, ...extra };
      return rig.pixels().join() !== plain;
    });
  });
  expect(differs).toEqual([false, true, true]);
  expect(await page.locator('.name-tags > :visible').allTextContents()).toContain('<img src=x> 速い');
});

test('the picture comes back after the WebGL context is lost', async () => {
  const same = await page.evaluate(async () => {
    await rig.start({ track: 'harbour-leap', bots: 4 });
    rig.play(500);
    const before = rig.pixels().join();
    const { canvas, gl } = rig.stage.renderer;
    const event = (name: string) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
    const control = gl.getExtension('WEBGL_lose_context');
    control?.loseContext();
    await event('webglcontextlost');
    rig.frame(0);
    control?.restoreContext();
    await event('webglcontextrestored');
    return rig.pixels().join() === before;
  });
  expect(same).toBe(true);
});

test('slow frames step the quality down to its lowest, which still fills the view', async () => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const pixels = await page.evaluate(async () => {
    await rig.start({ track: 'harbour-leap', bots: 8 });
    const size = () => rig.stage.canvas.width * rig.stage.canvas.height;
    rig.play(8000);
    const smooth = size();
    rig.play(8000, undefined, 60);
    return { smooth, slow: size() };
  });
  expect(pixels.smooth).toBe(1280 * 720);
  expect(pixels.slow / (QUALITY_LEVELS.at(-1)?.maxPixels ?? 0)).toBeCloseTo(1, 1);
  expect((await survey()).blank).toBeLessThan(0.0001);
});
