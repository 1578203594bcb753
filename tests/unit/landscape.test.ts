import { expect, test } from 'vitest';
import { byLayer, STILL_LAYERS } from '#client/draw/layers.ts';
import { Quads, VERTEX_WORDS } from '#client/draw/quads.ts';
import { Landscape } from '#client/draw/world/landscape.ts';
import { Camera } from '#client/view/camera.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { parseTrack, type TrackFileInput } from '#shared/track/format.ts';
import { GROUNDS, PROP_KINDS, SURFACES, THEMES, ZONE_SHAPES } from '#shared/track/kinds.ts';

const ring = (lengthM: number) =>
  Array.from({ length: 24 }, (_, index) => {
    const [radiusM, angle] = [lengthM / (2 * Math.PI), (index * Math.PI) / 12];
    return { x: radiusM * Math.cos(angle), y: radiusM * Math.sin(angle), width: 14 };
  });

/** Drives the first 600 m, and gives the most quads held at once and whether all were numbers. */
function drive(file: Omit<TrackFileInput, 'version' | 'name'>) {
  const track = compileTrack(parseTrack({ version: 1, name: 'Test', ...file }));
  const [landscape, camera, layers] = [new Landscape(track), new Camera(), byLayer(STILL_LAYERS, () => new Quads())];
  let [most, finite] = [0, true];
  for (const { x, y } of track.samples.slice(0, 300).filter((_, index) => index % 10 === 0)) {
    const framing = { mode: 'north-up', widthPx: 1280, heightPx: 720, reducedMotion: false } as const;
    camera.follow({ x, y, vx: 40, vy: 0, heading: 0 }, framing, Infinity);
    landscape.gather(camera, layers);
    most = Math.max(
      most,
      Object.values(layers).reduce((sum, { count }) => sum + count, 0),
    );
    for (const { floats, words } of Object.values(layers)) {
      for (let at = 0; at < words; at += VERTEX_WORDS)
        finite &&= Number.isFinite(floats[at] + floats[at + 1] + floats[at + 2]);
    }
  }
  return { most, finite };
}

test('a 20 km track holds no more quads than a 1 km one', () => {
  const [short, long] = [1000, 20_000].map((lengthM) => drive({ points: ring(lengthM) }).most);
  expect(short).toBeGreaterThan(1000);
  expect(long).toBeLessThan(1.25 * short);
});

test.each([...THEMES.entries()])(
  'theme %i, %s, builds every zone and prop on a track with a hairpin and no run-off',
  (index, theme) => {
    const points = [
      [0, 0],
      [80, 0],
      [160, 0],
      [80, 16],
      [0, 40],
      [-30, 20],
    ].map(([x, y]) => ({ x, y, width: 6 + 2 * index }));
    const zones = SURFACES.flatMap((surface, at) =>
      ZONE_SHAPES.map((shape, big) => ({ surface, shape, x: 20 * at, y: -30, width: 2 + 20 * big, length: 2 + index })),
    );
    const props = PROP_KINDS.map((kind, at) => ({ kind, x: 20 * at, y: -15, radius: 0.5 + index }));
    const { most, finite } = drive({ theme, ground: GROUNDS[index % GROUNDS.length], runoff: 0, points, zones, props });
    expect(most).toBeGreaterThan(1000);
    expect(finite).toBe(true);
  },
);
