import type { Page } from 'playwright-core';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { launchBrowser } from '../support/browser.ts';
import { openStage } from '../support/stage.ts';
import { atMost, note, percentile, type Row, setting } from './harness.ts';

const VEHICLES = 32;
const WARM_UP_MS = 8000;
// A software renderer's time goes by the pixel, and script time does not: a small view of the same shape shows the same world.
const SMALL_VIEW = { viewport: { width: 320, height: 180 } };

/** A wavy ring. */
function longTrack(lengthM: number): TrackFile {
  const count = Math.round(lengthM / 100);
  const points = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radiusM = lengthM / (2 * Math.PI) + (index % 2 ? 10 : -10);
    return { x: radiusM * Math.cos(angle), y: radiusM * Math.sin(angle), width: 16 };
  });
  return { ...BUILTIN_TRACKS['clover-park'], points, zones: [], props: [] };
}

/** From the camera to the last WebGL call, at full quality, following the middle of an armed field. */
function frameTimesMs(page: Page, track: string | TrackFile, frames: number): Promise<number[]> {
  return page.evaluate(
    async ({ track, frames, bots, warmUpMs }) => {
      await rig.start({ track, bots, followSeat: bots / 2, cameraMode: 'turning' });
      rig.play(warmUpMs);
      const timesMs = [];
      while (timesMs.length < frames) {
        timesMs.push(rig.frame());
        rig.settle();
        await new Promise(requestAnimationFrame);
      }
      return timesMs;
    },
    { track, frames, bots: VEHICLES, warmUpMs: WARM_UP_MS },
  );
}

async function afterRaces(page: Page, races: number): Promise<{ heapMb: number; Texture: number; Buffer: number }> {
  const tracks = Object.keys(BUILTIN_TRACKS);
  // Every series ends on the same track, so that the heap holds the same things.
  for (let race = races; race > 0; race--) {
    await page.evaluate(
      async (track) => {
        await rig.start({ track, bots: 8, laps: 1 });
        for (let lap = 0; lap < 8; lap++) rig.play(5000, undefined, 100);
        rig.settle();
      },
      tracks[race % tracks.length],
    );
  }
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  return { heapMb: (usedSize + backingStorageSize) / 1e6, ...(await page.evaluate(() => glObjects)) };
}

async function frameRows(page: Page): Promise<Row[]> {
  const frames = setting('frames', 600);
  const p95 = async (track: string | TrackFile): Promise<number> =>
    percentile(await frameTimesMs(page, track, frames), 0.95);
  const rows: Row[] = [];
  for (const track of Object.keys(BUILTIN_TRACKS)) {
    note(`frames: ${track}`);
    rows.push(
      atMost(4, {
        figure: `script per frame, p95, ${VEHICLES} vehicles, ${track}`,
        unit: 'ms',
        ours: await p95(track),
      }),
    );
  }
  const [ours, baseline] = [await p95(longTrack(20_000)), await p95(longTrack(1000))];
  return [...rows, atMost(4, { figure: 'the same on a 20 km track, against a 1 km one', unit: 'ms', ours, baseline })];
}

async function leakRows(page: Page): Promise<Row[]> {
  const races = setting('races', 20);
  note(`frames: ${races} races`);
  const before = await afterRaces(page, Object.keys(BUILTIN_TRACKS).length);
  const after = await afterRaces(page, races);
  const row = (name: string, unit: string, key: keyof typeof after): Row => {
    return {
      figure: `${name} after ${races} more races, against before`,
      unit,
      ours: after[key],
      baseline: before[key],
    };
  };
  return [
    atMost(Math.ceil(before.heapMb + 1), row('heap and array buffers', 'MB', 'heapMb')),
    atMost(before.Texture, row('WebGL textures', 'textures', 'Texture')),
    atMost(before.Buffer, row('WebGL buffers', 'buffers', 'Buffer')),
  ];
}

export default async function frames(): Promise<Row[]> {
  const browser = await launchBrowser();
  try {
    const page = await openStage(browser, SMALL_VIEW);
    // A click lets the page make sound.
    await page.mouse.click(1, 1);
    const rows = [...(await frameRows(page)), ...(await leakRows(page))];
    if (page.errors.length > 0) throw new Error(page.errors.join('\n'));
    return rows;
  } finally {
    await browser.close();
  }
}
