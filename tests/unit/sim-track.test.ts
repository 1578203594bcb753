import { describe, expect, test } from 'vitest';
import { fieldOf, runBotRace } from '#shared/bots/bot-race.ts';
import { distanceToSegment } from '#shared/math/geometry.ts';
import { createRandom } from '#shared/math/random.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { beside } from '#shared/track/centre-line.ts';
import { forEachCrossing, segmentsOfLoop } from '#shared/track/crossings.ts';
import { parseTrack } from '#shared/track/format.ts';
import { trackHash } from '#shared/track/hash.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { createScenery } from '#shared/track/scenery.ts';
import { CHUNK_M, clearanceAt, surfaceAt } from '#shared/track/tiles.ts';
import { builtin, dragStrip, isInside, TRACK_IDS, trackThrough } from '../support/driving.ts';

const clover = BUILTIN_TRACKS['clover-park'];

describe('the format', () => {
  const withPoint = (fields) => ({ ...clover, points: clover.points.with(3, { ...clover.points[3], ...fields }) });

  test.each([
    [withPoint({ width: 2 }), /^points\[3\]\.width: .*6/],
    [withPoint({ x: '12' }), /^points\[3\]\.x: .*number/],
    [withPoint({ y: undefined }), /^points\[3\]\.y: is missing/],
    [withPoint({ widht: 9 }), /^points\[3\]: .*widht/],
    [{ ...clover, zones: [{ ...clover.zones[0], surface: 'lava' }] }, /^zones\[0\]\.surface: .*water/],
    [{ ...clover, points: clover.points.map(() => clover.points[0]) }, /^points: the lap is 0 m long/],
    [{ ...clover, version: 2, future: true }, /^version: .*newer/],
    [[], /^track: .*object/],
  ])('names the field at fault (%#)', (json, message) => {
    expect(() => parseTrack(json)).toThrow(TrackError);
    expect(() => parseTrack(json)).toThrow(message);
  });

  test('hashes content, and not the order of keys or whether defaults are written out', () => {
    const minimal = { points: clover.points, name: 'A', version: 1 };
    const reordered = Object.fromEntries(Object.entries(parseTrack(minimal)).reverse());
    expect(trackHash(reordered)).toBe(trackHash(parseTrack({ ...minimal, runoff: 8 })));
    expect(trackHash(reordered)).not.toBe(trackHash(parseTrack({ ...minimal, runoff: 9 })));
  });
});

/** Edges and walls never cross themselves, hold the whole road, and leave no stray edge lying on it. */
function expectCleanOutlines(track) {
  for (const loops of [track.roadEdges, track.walls]) {
    const crossed = [];
    forEachCrossing(loops.flatMap(segmentsOfLoop), (first) => crossed.push(first));
    expect(crossed).toEqual([]);
  }
  const edges = track.roadEdges.flatMap(segmentsOfLoop);
  const faults = track.samples.filter((sample, index) => {
    if (index % 3 !== 0) return false;
    const nearestEdgeM = edges.reduce(
      (least, edge) => Math.min(least, distanceToSegment(edge, sample.x, sample.y)),
      99,
    );
    const isOnRoad = [-0.8, 0, 0.8].every((share) => {
      const point = beside(sample, share * sample.halfWidthM);
      return isInside(track.roadEdges, point) && isInside(track.walls, point);
    });
    return !isOnRoad || nearestEdgeM < 0.8 * sample.halfWidthM;
  });
  expect(faults).toEqual([]);
}

describe('the built-in tracks', () => {
  test.each(TRACK_IDS)('%s is valid as it stands, with clean edges, gates from wall to wall and a full grid', (id) => {
    const track = builtin(id);
    expect(parseTrack(track.file)).toEqual(track.file);
    expectCleanOutlines(track);
    for (const { ax, ay, bx, by } of track.gates)
      expect(Math.max(clearanceAt(track, ax, ay), clearanceAt(track, bx, by))).toBeLessThan(0);
    expect(track.grid).toHaveLength(128);
  });

  test('each has its own look; one crosses itself, one jumps water, and one starts 128 on a straight', () => {
    expect(new Set(TRACK_IDS.map((id) => builtin(id).file.theme)).size).toBe(6);
    expect(builtin('neon-eight').crossings).toHaveLength(1);
    const harbour = builtin('harbour-leap');
    expect(harbour.samples.some(({ x, y }) => surfaceAt(harbour, x, y) === 'water')).toBe(true);
    const { grid } = builtin('dust-bowl');
    expect(grid.every(({ heading }) => Math.abs(heading - grid[0].heading) < 0.02)).toBe(true);
  });

  test('scenery is the same every time, and stays beyond the walls', () => {
    const track = builtin('fox-hollow');
    const itemsOf = (scenery) =>
      track.gates.flatMap(({ ax, ay }) => scenery(Math.floor(ax / CHUNK_M), Math.floor(ay / CHUNK_M)));
    const items = itemsOf(createScenery(track));
    expect(items.length).toBeGreaterThan(20);
    expect(itemsOf(createScenery(track))).toEqual(items);
    expect(items.filter((item) => isInside(track.walls, item))).toEqual([]);
  });
});

describe('the compiler', () => {
  const paperclip = (apartM) => {
    const out = [0, 50, 100, 150, 190, 200].map((x) => [x, 0]);
    const back = [200, 190, 150, 100, 50, 0, -50, -60].map((x) => [x, apartM]);
    return trackThrough(
      [...out, [200 + apartM / 2, apartM / 2], ...back, [-60 - apartM / 2, apartM / 2], [-60, 0], [-50, 0]],
      {},
      10,
    );
  };

  test('paints the road, the ground and zones in order', () => {
    const zones = [
      { surface: 'ice', x: 0, y: -50, width: 10, length: 30, headingDeg: 90 },
      { surface: 'boost', shape: 'ellipse', x: 0, y: -50, width: 6, length: 6 },
    ];
    const track = dragStrip({ zones, ground: 'sand' });
    const places = [
      [7.4, 0],
      [8.6, 0],
      [-14, -50],
      [0, -57],
      [0, -50],
      [2.9, -52.9],
      [5000, 0],
    ];
    expect(places.map(([x, y]) => surfaceAt(track, x, y))).toEqual([
      'road',
      'sand',
      'ice',
      'road',
      'boost',
      'ice',
      'sand',
    ]);
  });

  test('puts a wall between stretches 13 m apart, and bots get round the hairpins that join them', () => {
    const track = paperclip(13);
    expectCleanOutlines(track);
    for (let x = 0; x < 150; x += 5) expect(isInside(track.walls, { x, y: 6.5 })).toBe(false);
    expect(runBotRace(track, { presets: fieldOf('mixed', 8), laps: 2 }).finishers).toBe(8);
  });

  test.each([10.5, 10, 7])(
    'keeps edges clean where 10 m roads run %d m apart, round corners tighter than that',
    (apartM) => {
      expectCleanOutlines(paperclip(apartM));
    },
  );

  test('gives clean, drivable tracks from random points, crossings and all', () => {
    for (let seed = 1; seed <= 12; seed++) {
      const random = createRandom(seed);
      const corners = Array.from({ length: 4 + (seed % 4) }, () => [350 * random(), 350 * random()]);
      const track = trackThrough(corners, { runoff: 12 * random() }, 8 + 10 * random());
      expectCleanOutlines(track);
      expect(
        runBotRace(track, { presets: fieldOf('mixed', 5), laps: 1, mode: 'time-trial' }).finishers,
        `seed ${seed}`,
      ).toBe(5);
    }
  });

  test('refuses a zigzag far finer than its road is wide', () => {
    const corners = Array.from({ length: 3000 }, (_, index) => {
      const [radius, angle] = [1000 + 3 * (index % 2), (2 * Math.PI * index) / 3000];
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    expect(() => trackThrough(corners, {}, 60)).toThrow(/^points: .*zigzags/);
  });

  test('refuses a scribble', () => {
    const corners = Array.from({ length: 2000 }, (_, index) => [30 * Math.cos(index), 30 * Math.sin(index)]);
    expect(() => trackThrough(corners)).toThrow(/points\[\d+\]: .*too many times/);
  });
});
