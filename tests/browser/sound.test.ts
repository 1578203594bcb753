import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser, type TestPage } from '../support/browser.ts';
import { openStage } from '../support/stage.ts';

let browser: Browser;
let page: TestPage;

beforeAll(async () => {
  browser = await launchBrowser();
  page = await openStage(browser, { viewport: { width: 160, height: 90 } });
  await page.mouse.click(10, 10);
  await page.waitForFunction(() => rig.audio.audibleMixer());
});
afterAll(() => browser.close());

/** The highest sample that reaches the speakers in 0.7 s, while the race runs or stands still. */
const peak = (racing: boolean) =>
  page.evaluate(async (racing) => {
    const mixer = rig.audio.audibleMixer();
    if (!mixer) throw new Error('Nothing can be heard.');
    const analyser = new AnalyserNode(mixer.context, { fftSize: 32_768 });
    mixer.master.connect(analyser);
    for (const endS = mixer.context.currentTime + 0.7; mixer.context.currentTime < endS; ) {
      if (racing) rig.frame();
      await new Promise(requestAnimationFrame);
    }
    const samples = new Float32Array(analyser.fftSize);
    analyser.getFloatTimeDomainData(samples);
    mixer.master.disconnect(analyser);
    return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  }, racing);

const SILENCE = 0.001;
const PATIENCE = { timeout: 30_000 };

test('music plays, and its volume silences it', async () => {
  expect(await peak(false)).toBe(0);
  await page.evaluate(() => rig.audio.setMusicPlaying(true));
  await expect.poll(() => peak(false), PATIENCE).toBeGreaterThan(0.03);
  await page.evaluate(() => rig.audio.setVolumes({ ...rig.audio.DEFAULT_VOLUMES, music: 0 }));
  await expect.poll(() => peak(false), PATIENCE).toBeLessThan(SILENCE);
});

test('a crowded race is heard without clipping, and falls silent when its frames stop', async () => {
  await page.evaluate(async () => {
    await rig.start({ track: 'fox-hollow', bots: 24, followSeat: 12 });
    rig.skip(8000);
  });
  const loudest = Math.max(await peak(true), await peak(true), await peak(true));
  expect(loudest).toBeGreaterThan(0.05);
  expect(loudest).toBeLessThan(1);
  await expect.poll(() => peak(false), PATIENCE).toBeLessThan(SILENCE);
});

test('all sound stops when muted and in a hidden tab, and comes back', async () => {
  const audible = (wanted: boolean) => page.waitForFunction((wanted) => !!rig.audio.audibleMixer() === wanted, wanted);
  for (const off of [true, false]) {
    await page.evaluate((muted) => rig.audio.setVolumes({ ...rig.audio.DEFAULT_VOLUMES, muted }), off);
    await audible(!off);
  }
  for (const off of [true, false]) {
    // A headless browser never hides its tabs.
    await page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, off);
    await audible(!off);
  }
  expect(page.errors).toEqual([]);
});
