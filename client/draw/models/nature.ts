import { between, pick, type Random } from '#shared/math/random.ts';
import { CREAM, mix, WHITE, YELLOW } from '../colour.ts';
import type { Maker } from './scenery.ts';
import { box, type Face, lathe, moved, panel, turnedBy } from './shapes.ts';

const BARK = 0x7a5238;
const SNOW = 0xf8fbff;
const NEEDLES = [0x36926a, 0x2b7f60, 0x48a064];

const roughly = (random: Random, share: number) => (): number => between(random, 1 - share, 1 + share);

function crown(random: Random, colour: number, radius: number, z: number): Face[] {
  const profile = [
    [0.7, 0],
    [1, 0.42],
    [0.85, 0.95],
    [0.4, 1.3],
  ].map(([r, up]) => [r * radius, z + up * radius] as const);
  const skin = (ring: number): number => mix(colour, 0xfff6b0, 0.05 * ring + 0.07 * random());
  return lathe(profile, 7, skin, { top: skin(3), rough: roughly(random, 0.1) });
}

export const NATURE = {
  tree: (random, { leaves }) => {
    const colour = pick(random, leaves);
    return [
      ...lathe(
        [
          [0.16, 0],
          [0.1, 0.6],
        ],
        4,
        BARK,
      ),
      ...crown(random, colour, 0.8, 0.5),
      ...moved(crown(random, mix(colour, 0xfff6b0, 0.12), 0.45, 0.45), [0.55, 0.15, 0]),
    ];
  },
  pine: (random, { snowy }) => {
    const colour = pick(random, NEEDLES);
    const tier = (radius: number, z: number): Face[] =>
      lathe(
        [
          [radius, z],
          [0.66 * radius, z + 0.36],
          [0, z + 1.05],
        ],
        7,
        (ring) => (ring && snowy ? SNOW : mix(colour, 0xc8f090, 0.1 * z)),
        { rough: roughly(random, 0.08) },
      );
    return [
      ...lathe(
        [
          [0.15, 0],
          [0.12, 0.4],
        ],
        4,
        BARK,
      ),
      ...tier(1, 0.35),
      ...tier(0.76, 0.9),
      ...tier(0.5, 1.45),
    ];
  },
  palm: (random, { leaves }) => {
    const frond = (colour: number): Face[] => [
      ...panel(
        [
          [0, 0, 0],
          [0.2, 0.5, 0.08],
          [0, 1.05, -0.22],
          [0, 0.5, 0.2],
        ],
        colour,
      ),
      ...panel(
        [
          [0, 0, 0],
          [-0.2, 0.5, 0.08],
          [0, 1.05, -0.22],
          [0, 0.5, 0.2],
        ],
        colour,
      ),
    ];
    const fronds = [0, 1, 2, 3, 4, 5, 6].flatMap((index) =>
      moved(frond(pick(random, leaves)), [0.25, 0, 1.7], turnedBy(0.9 * index)),
    );
    return [
      ...moved(
        lathe(
          [
            [0.12, 0],
            [0.07, 1.7],
          ],
          5,
          0xb08858,
        ),
        [0, 0, 0],
        ([x, y, z]) => [x + 0.15 * z, y, z],
      ),
      ...fronds,
    ];
  },
  bush: (random, { leaves }) => crown(random, pick(random, leaves), 0.85, 0),
  flowers: (random) => {
    const petals = pick(random, [WHITE, YELLOW, 0xff8fb8, 0xb98cff]);
    const bloom = lathe(
      [
        [0.2, 0.18],
        [0.05, 0.26],
      ],
      4,
      petals,
      { top: 0xff9d2e },
    );
    return [0, 1, 2, 3, 4, 5].flatMap((index) =>
      moved(bloom, [Math.sin(2.4 * index) * (0.3 + 0.14 * index), Math.cos(2.4 * index) * (0.3 + 0.14 * index), 0]),
    );
  },
  cactus: (random) => {
    const green = pick(random, [0x4a9c58, 0x62aa54]);
    const stem = (radius: number, from: number, to: number): Face[] =>
      lathe(
        [
          [radius, from],
          [radius, to],
          [radius / 2, to + 0.2],
        ],
        5,
        green,
        { top: 0xff8fb8 },
      );
    const arm = (x: number, z: number): Face[] => [
      ...box([x / 2, 0, z], [Math.abs(x), 0.3, 0.3], green),
      ...moved(stem(0.22, z, z + 0.9), [x, 0, 0]),
    ];
    return [...stem(0.34, 0, 2.7), ...arm(0.75, between(random, 0.8, 1.4)), ...arm(-0.75, between(random, 0.8, 1.4))];
  },
  rock: (random, { rock, snowy }) => {
    const height = between(random, 0.6, 1.3);
    const strata = (ring: number): number =>
      snowy && ring === 2 ? SNOW : mix(rock, CREAM, 0.12 * ring + 0.08 * random());
    return lathe(
      [
        [1, 0],
        [0.92, 0.4 * height],
        [0.74, 0.8 * height],
        [0.48, height],
      ],
      6,
      strata,
      { top: snowy ? SNOW : strata(3), rough: roughly(random, 0.13) },
    );
  },
} satisfies Record<string, Maker>;
