import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { pack, unpack } from '#server/tracks/parcels.ts';
import { checkTrack } from '#shared/check/check-track.ts';
import { findShortcuts, findUnfairRespawns } from '#shared/check/fairness.ts';
import { trackPicture } from '#shared/check/picture.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { eight, polygon, trackThrough } from '../support/circuits.ts';

const BOX = [
  [0, 0],
  [200, 0],
  [200, 120],
  [-200, 120],
  [-200, 0],
];
const box = (rest = {}) => trackThrough(polygon(BOX, 20), 14, rest);
const pinched = (apartM: number) =>
  trackThrough(
    polygon(
      [
        [-150, 0],
        [250, 0],
        [250, 120],
        [120, 120],
        [60, apartM],
        [0, apartM],
        [-60, 120],
        [-250, 120],
        [-250, 0],
      ],
      15,
    ),
  );

function expectProblem(problems, kind: string, x: number, y: number, withinM = 40) {
  const near = problems.filter(
    (problem) => problem.kind === kind && Math.hypot(problem.x - x, problem.y - y) < withinM,
  );
  expect(near, JSON.stringify(problems)).not.toEqual([]);
}

test.each(Object.entries(BUILTIN_TRACKS))('%s passes', (_, file) => {
  const { problems, laps } = checkTrack(file);
  expect(problems).toEqual([]);
  expect(laps.map(({ vehicle }) => vehicle)).toEqual(['car', 'tank', 'runner']);
});

describe('each problem is found, with its place', () => {
  test('none on a plain track, at a square crossing, or where stretches pass close', () => {
    const crossed = trackThrough([...eight(40).slice(8), ...eight(40).slice(0, 8)]);
    for (const file of [box(), crossed, pinched(18)]) expect(checkTrack(file).problems).toEqual([]);
  });

  test('overlap', () => expectProblem(checkTrack(pinched(9)).problems, 'overlap', 30, 0));

  test('a crossing too shallow to tell the roads apart', () => {
    const line = polygon(
      [
        [200, -20],
        [300, -60],
        [340, 0],
        [300, 60],
        [200, 20],
        [-200, -20],
        [-300, -60],
        [-340, 0],
        [-300, 60],
        [-200, 20],
      ],
      25,
    );
    expect(checkTrack(trackThrough(line)).problems[0].message).toMatch(/cross more squarely/);
  });

  test('a corner too tight', () => {
    const spike = trackThrough(
      polygon(
        [
          [0, 0],
          [200, 0],
          [0, 110],
          [-200, 110],
          [-200, 0],
        ],
        4,
      ),
      6,
    );
    expectProblem(checkTrack(spike).problems, 'corner', 200, 0, 10);
  });

  test('a grid under water', () => {
    const zones = [{ surface: 'water', x: -100, y: 0, width: 190, length: 40 }];
    expectProblem(checkTrack(box({ zones })).problems, 'grid', 0, 0);
  });

  test('a start line that another road passes', () =>
    expectProblem(checkTrack(trackThrough(eight(40))).problems, 'missed-gate', 0, 0));

  test('a shortcut and a respawn that gain ground, where a loop has no gate', () => {
    const track = compileTrack(pinched(9));
    const ungated = { ...track, gates: track.gates.filter(({ ax }) => ax < -20) };
    expect(findShortcuts(track)).toEqual([]);
    expect(findShortcuts(ungated)[0].message).toMatch(/skips \d{3} m/);
    expect(findUnfairRespawns(track)).toEqual([]);
    expectProblem(findUnfairRespawns(ungated), 'respawn', 30, 0);
  });

  test.each([
    [/falling in the water/, { zones: [{ surface: 'water', x: 0, y: 120, width: 30, length: 60 }] }],
    [/cannot get past/, { props: [108, 120, 132].map((y) => ({ kind: 'rock', x: 0, y, radius: 8 })) }],
  ])('a road that bots %s', (message, rest) => {
    const { problems, ok } = checkTrack(box(rest));
    expectProblem(problems, 'bots', 0, 120);
    expect([ok, problems.length, problems[0].message]).toEqual([false, 3, expect.stringMatching(message)]);
  });

  test('a draft that is no valid track', () => {
    expect(checkTrack({ ...box(), name: '' }).problems).toEqual([
      { kind: 'invalid', message: expect.stringMatching(/^name/) },
    ]);
  });
});

test('the picture is well-formed, lists the problems, and keeps a name as text', () => {
  const file = { ...pinched(9), name: '</text><script>&\u0001' };
  const [elements, texts] = [new Set(), []];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name }) => elements.add(name));
  parser.on('text', (text) => texts.push(text));
  parser.write(trackPicture(file, checkTrack(file))).close();
  expect([elements.has('circle'), elements.has('script')]).toEqual([true, false]);
  expect(texts.join('\n')).toMatch(/<\/text><script>&[\s\S]*1\. At \d+ m .* overlaps/);
});

test('a compiled track comes through its parcels whole, and no parcel is large', async () => {
  const track = compileTrack(BUILTIN_TRACKS['harbour-leap']);
  const parcels = pack(track);
  expect(Math.max(...parcels.sizes)).toBeLessThan(150_000);
  expect(await unpack(parcels)).toEqual(track);
});
