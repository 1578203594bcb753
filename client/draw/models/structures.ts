import { between, pick, type Random } from '#shared/math/random.ts';
import { CREAM, INK, mix, RED, WHITE, YELLOW } from '../colour.ts';
import type { Look } from '../world/looks.ts';
import type { Maker } from './scenery.ts';
import { box, type Face, GLOWING, lathe, loft, moved, NO_FACE, panel, turnedBy, type Vector } from './shapes.ts';

function windows(random: Random, look: Look, half: number, height: number): Face[] {
  const lit = pick(random, [0xffd98a, 0xffd98a, 0x9fe8ff]);
  const wall: Face[] = [];
  for (let z = 0.14; z < height - 0.2; z += 0.3) {
    for (let x = -half + 0.12; x < half - 0.2; x += 0.31) {
      const pane: Vector[] = [
        [x, half + 0.01, z],
        [x + 0.19, half + 0.01, z],
        [x + 0.19, half + 0.01, z + 0.16],
        [x, half + 0.01, z + 0.16],
      ];
      wall.push(...panel(pane, look.dark && random() < 0.65 ? GLOWING | lit : 0x2c4468, [0, 1, 0]));
    }
  }
  return [0, 1, 2, 3].flatMap((side) => moved(wall, [0, 0, 0], turnedBy((side * Math.PI) / 2)));
}

function tower(random: Random, look: Look): Face[] {
  const height = pick(random, [0.7, 1, 1.3]);
  const wall = pick(random, [0x5c5f94, 0x6d5a92, 0x4a6690]);
  const neon = GLOWING | pick(random, look.festive);
  const rim = [
    [0.96, height - 0.04],
    [0.96, height + 0.02],
    [0.92, height + 0.02],
    [0.92, height],
  ] as const;
  return [
    ...box([0, 0, 0], [1.32, 1.32, height], wall, mix(wall, INK, 0.3)),
    ...lathe(rim, 4, random() < 0.6 ? neon : 0x9a9cc4, { top: NO_FACE }),
    ...windows(random, look, 0.66, height),
    ...box([between(random, -0.3, 0.3), 0.25, height], [0.4, 0.3, 0.14], 0x9a9cc4),
    ...box([-0.25, -0.28, height], [0.22, 0.22, 0.08], 0x9a9cc4, GLOWING | 0x8fb8e8),
  ];
}

function house(random: Random, look: Look): Face[] {
  const wall = pick(random, [CREAM, 0xffd9a0, 0xffc0b0, 0xc8e8f0]);
  const tiles = pick(random, [0xe06a44, 0xd2553c, 0x3a7fc0]);
  return [
    ...box([0, 0, 0], [1.32, 1.32, 0.7], wall),
    ...windows(random, look, 0.66, 0.7),
    ...box([0, 0, 0.7], [1.44, 1.44, 0.36], tiles, mix(tiles, WHITE, 0.15), 0.25),
    ...box([0.36, 0.2, 0.75], [0.14, 0.14, 0.36], wall, INK),
  ];
}

function crate(colour: number, x: number, z: number): Face[] {
  const ribs = [-0.6, -0.3, 0, 0.3, 0.6].flatMap((y) => box([x, y, z], [0.69, 0.08, 0.62], mix(colour, INK, 0.18)));
  return [...box([x, 0, z], [0.66, 1.7, 0.6], colour), ...ribs];
}

export const STRUCTURES = {
  tent: (random, { festive }) => {
    const colour = pick(random, festive);
    return lathe(
      [
        [0.88, 0],
        [0.88, 0.5],
        [1, 0.5],
        [0.35, 0.95],
        [0, 1.4],
      ],
      10,
      (ring, side) => (ring === 1 ? NO_FACE : side % 2 ? colour : CREAM),
    );
  },
  container: (random, { festive }) => [
    ...crate(pick(random, festive), -0.36, 0),
    ...crate(pick(random, festive), 0.36, 0),
    ...(random() < 0.5 ? crate(pick(random, festive), 0.3, 0.62) : []),
  ],
  building: (random, look) => (look.dark ? tower(random, look) : house(random, look)),
  boat: (random, { festive }) => {
    const outline = [
      [0, 1],
      [0.32, 0.35],
      [0.3, -0.85],
      [-0.3, -0.85],
      [-0.32, 0.35],
    ];
    const ring = (scale: number, z: number): Vector[] => outline.map(([x, y]) => [x * scale, y * scale, z]);
    const sail: Vector[] = [
      [0, 0.25, 0.4],
      [0.3, -0.75, 0.42],
      [0, 0.25, 1.9],
    ];
    return [
      ...loft([ring(0.85, 0), ring(1, 0.2), ring(0.85, 0.2)], (band) => (band ? WHITE : 0x24508c), [NO_FACE, 0xd9a868]),
      ...box([0, -0.15, 0.2], [0.36, 0.6, 0.16], WHITE, pick(random, festive), 0.85),
      ...(random() < 0.6 ? [-1, 1].flatMap((side) => panel(sail, WHITE, [side, 0, 0])) : []),
    ];
  },
  tyres: () =>
    lathe(
      [
        [0.85, 0],
        [1, 0.22],
        [0.85, 0.45],
        [1, 0.68],
        [0.85, 0.9],
        [0.5, 0.9],
        [0.5, 0.6],
      ],
      8,
      (ring, side) => (ring < 2 ? 0x2b2e42 : ring === 5 ? NO_FACE : side % 2 ? RED : CREAM),
      { top: INK },
    ),
  barrel: () =>
    lathe(
      [
        [0.95, 0],
        [1, 0.55],
        [1, 1.05],
        [0.95, 1.6],
      ],
      8,
      (ring) => (ring === 1 ? CREAM : 0xff7a1a),
      { top: 0xd85c10 },
    ),
  pillar: (_random, { dark, festive }) =>
    lathe(
      [
        [1, 0],
        [1, 0.6],
        [0.8, 0.7],
        [0.8, 2.2],
        [0.8, 2.5],
      ],
      8,
      (ring, side) =>
        ring === 0 ? (side % 2 ? YELLOW : INK) : ring === 3 ? festive[0] | (dark ? GLOWING : 0) : 0xd5d8e2,
      { top: 0xd5d8e2 },
    ),
} satisfies Record<string, Maker>;
