import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Gap } from '#shared/math/gap.ts';
import { distanceToSegment } from '#shared/math/geometry.ts';
import { createRandom } from '#shared/math/random.ts';
import * as scatter from '#shared/math/scatter.ts';
import { atan2, cos, sin } from '#shared/math/trig.ts';

const number = (limit) => fc.integer({ min: -1e6, max: 1e6 }).map((value) => (value / 1e6) * limit);

test('the trigonometry is accurate to 1e-8', () => {
  fc.assert(
    fc.property(number(100), number(100), (a, b) => {
      const errors = [sin(a) - Math.sin(a), cos(a) - Math.cos(a), atan2(a, b) - Math.atan2(a, b)];
      return errors.every((error) => Math.abs(error) < 1e-8);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('the gap between segments is the least distance between their points', () => {
  const segment = fc.record({ ax: number(5), ay: number(5), bx: number(5), by: number(5) });
  fc.assert(
    fc.property(segment, segment, (a, b) => {
      const distances = Array.from({ length: 501 }, (_, step) =>
        distanceToSegment(b, a.ax + ((a.bx - a.ax) * step) / 500, a.ay + ((a.by - a.ay) * step) / 500),
      );
      return Math.abs(new Gap().measure(a, b) - Math.min(...distances)) < 0.02;
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe('scatter', () => {
  const shareOf = (draw, isCounted) => {
    const random = createRandom(7);
    return Array.from({ length: 8000 }, () => draw(random)).filter(isCounted).length / 8000;
  };
  const within = (radius) => (point) => Math.hypot(point.x, point.y) < radius;

  test('a seed fixes the sequence', () => {
    expect(createRandom(1, 2)()).toBe(createRandom(1, 2)());
    expect(createRandom(1, 2)()).not.toBe(createRandom(2, 1)());
  });

  test('each kind has its density', () => {
    const inRectangle = (random) => scatter.scatterInRectangle(random, 8, 2);
    expect(shareOf(inRectangle, ({ x, y }) => x > 2 && y < 0)).toBeCloseTo(1 / 8, 1.5);
    expect(shareOf((random) => scatter.scatterInDisc(random, 2), within(1))).toBeCloseTo(1 / 2, 1.5);
    expect(shareOf((random) => scatter.scatterEvenlyInDisc(random, 2), within(1))).toBeCloseTo(1 / 4, 1.5);
    const isCentral = ({ x }) => Math.abs(x) < 1;
    expect(shareOf((random) => scatter.scatterInBell(random, 2, 2), isCentral)).toBeCloseTo(3 / 4, 1.5);
    expect(shareOf((random) => scatter.scatterInBell(random, 2, 6), isCentral)).toBeGreaterThan(0.95);
  });

  test('a Brownian step is a kick of up to 0.5, then friction of 0.9', () => {
    expect(scatter.brownianStep(() => 1, 2)).toBeCloseTo(2.25);
    expect(scatter.brownianStep(() => 0, 2)).toBeCloseTo(1.35);
  });
});

describe('maths that differs between engines', () => {
  const EXACT = 'abs|ceil|floor|fround|imul|max|min|round|sign|sqrt|trunc|PI|SQRT2|SQRT1_2';
  const BANNED = new RegExp(
    `\\bMath\\b(?!\\.(${EXACT})\\b)\\S*|\\*\\*|\\b(Date|performance|crypto|Intl|localeCompare)\\b`,
    'g',
  );
  const offences = (source) => source.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, '').match(BANNED) ?? [];

  test('is recognised', () => {
    for (const source of ['Math.sin(a)', 'a ** 2', 'const { hypot } = Math;', 'Math.random()', 'Date.now()']) {
      expect(offences(source), source).toHaveLength(1);
    }
    expect(offences('/** Math.sin */ Math.sqrt(a) // a ** 2')).toEqual([]);
  });

  test.each(['math', 'track', 'sim', 'race', 'bots'])('is not used in shared/%s', (layer) => {
    const folder = new URL(`../../shared/${layer}/`, import.meta.url);
    const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'));
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) expect(offences(readFileSync(new URL(file, folder), 'utf8')), file).toEqual([]);
  });
});
