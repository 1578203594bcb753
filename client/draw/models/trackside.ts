import { CREAM, INK, RED, STEEL, YELLOW } from '../colour.ts';
import { logo } from './lettering.ts';
import {
  box,
  type Face,
  GLOWING,
  lathe,
  loft,
  type Model,
  moved,
  PAINT,
  paired,
  panel,
  turnedBy,
  type Vector,
} from './shapes.ts';

// Each of these faces the track along +y.

export const SHIRTS = [RED, YELLOW, CREAM, 0x3e9bff, 0xff8b3e, 0xb56bff, 0x2cd5c4, 0xf06eb6, 0x39406a];

export const POST: Model = box([0, 0, 0], [0.8, 0.5, 1.25], PAINT);

export const SPECTATOR: Model = [
  ...lathe(
    [
      [0.3, 0],
      [0.46, 1.1],
    ],
    4,
    PAINT,
  ),
  ...lathe(
    [
      [0.32, 1.1],
      [0.26, 1.55],
    ],
    4,
    0xe8b088,
    { top: 0x5a3a2c },
  ),
];

function cloth(points: readonly Vector[], colour: number): Face[] {
  return [...panel(points, colour, [0, -1, 0]), ...panel(points, colour, [0, 1, 0])];
}

export const FLAG: Model = [
  ...lathe(
    [
      [0.1, 0],
      [0.08, 5],
    ],
    3,
    CREAM,
  ),
  ...cloth(
    [
      [0, 0, 3.5],
      [1.2, -0.3, 3.7],
      [1.2, -0.3, 4.7],
      [0, 0, 5],
    ],
    PAINT,
  ),
  ...cloth(
    [
      [1.2, -0.3, 3.7],
      [2.5, 0.1, 4.1],
      [1.2, -0.3, 4.7],
    ],
    PAINT,
  ),
];

/** A board with the game's name on both faces, which lean together so that they can be read from above. */
export function banner(lengthM: number, heightM: number, board: number, letters: number): Face[] {
  const [lean, rise] = [0.45, 0.893];
  const foot = (heightM * lean) / rise + 0.1;
  const cut = (x: number): Vector[] => [
    [x, -foot, 0],
    [x, -0.1, heightM],
    [x, 0.1, heightM],
    [x, foot, 0],
  ];
  const slope = ([x, y, z]: Vector): Vector => [x, y * lean - z * rise, y * rise + z * lean];
  const name = moved(logo(Math.min(0.82 * lengthM, 3.2 * heightM), letters), [0, -foot / 2 - 0.1, heightM / 2], slope);
  return [
    ...loft([cut(-lengthM / 2), cut(lengthM / 2)], board, [board, board]),
    ...name,
    ...moved(name, [0, 0, 0], turnedBy(Math.PI)),
  ];
}

export const HOARDING: Model = moved(banner(7, 1.7, GLOWING | PAINT, GLOWING | INK), [0, -0.3, 0.5]);

export const STREET_LAMP: Model = [
  ...lathe(
    [
      [0.2, 0],
      [0.12, 7],
    ],
    4,
    STEEL,
  ),
  ...box([0, 1.1, 6.9], [0.2, 2.4, 0.16], STEEL),
  ...box([0, 2.6, 6.8], [0.7, 1.2, 0.28], GLOWING | 0xffe2a0),
];

export const STAND = { lengthM: 16, rows: 4, rowM: 1.4, stepM: 0.7 };

/** Its front edge runs through the origin. */
export const GRANDSTAND: Model = [
  ...Array.from({ length: STAND.rows }, (_, row) =>
    box(
      [0, -(row + 0.5) * STAND.rowM, 0],
      [STAND.lengthM, STAND.rowM, (row + 1) * STAND.stepM],
      STEEL,
      row % 2 ? 0xaab0c4 : STEEL,
    ),
  ).flat(),
  ...paired(box([STAND.lengthM / 2 - 0.2, -5.8, 0], [0.3, 0.3, 5.6], CREAM)),
  ...Array.from({ length: 8 }, (_, stripe) => {
    const cut = (x: number): Vector[] => [
      [x, -6.8, 5.1],
      [x, -5.6, 5.8],
      [x, -4.4, 5.5],
    ];
    const colour = stripe % 2 ? CREAM : PAINT;
    return loft([cut(2 * stripe - 8), cut(2 * stripe - 6)], colour, [colour, colour]);
  }).flat(),
];
