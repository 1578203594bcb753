import { CREAM, INK, STEEL, YELLOW } from '../colour.ts';
import {
  box,
  DARK_PAINT,
  type Face,
  GLOWING,
  lathe,
  loft,
  type Model,
  moved,
  NO_FACE,
  PAINT,
  paired,
  upToRight,
  type Vector,
} from './shapes.ts';

export interface CarModel {
  /** With the rear wheels, which do not steer. */
  readonly body: Model;
  readonly frontWheel: Model;
  /** Where the right front wheel stands. */
  readonly wheelAt: Vector;
  /** Painted, so that they can light up. */
  readonly tailLights: Model;
}

const GLASS = 0x2f5c8c;
const TYRE = 0x25273a;
const HEADLIGHT = GLOWING | 0xfff3c0;
const FLOOR_M = 0.22;

/** A cut across the body, and what covers it from there to the next cut. */
type Section = readonly [
  y: number,
  halfWidth: number,
  waistZ: number,
  topHalfWidth: number,
  topZ: number,
  cover?: 'glass' | 'roof',
];

/** Sections run from tail to nose. */
function shell(sections: readonly Section[], stripeHalfWidth: number, stripe: number, roof: number): Face[] {
  const rings = sections.map(([y, halfWidth, waistZ, topHalfWidth, topZ]) => {
    const right: Vector[] = [
      [halfWidth, y, FLOOR_M],
      [halfWidth, y, waistZ],
      [topHalfWidth, y, topZ],
      [stripeHalfWidth, y, topZ + 0.03],
    ];
    return [...right, ...right.map(([x, , z]): Vector => [-x, y, z]).reverse()];
  });
  const bands = {
    paint: [DARK_PAINT, PAINT, PAINT, stripe],
    glass: [PAINT, GLASS, GLASS, GLASS],
    roof: [PAINT, GLASS, roof, roof === PAINT ? stripe : roof],
  };
  const skin = (ring: number, side: number): number =>
    side === 7 ? NO_FACE : bands[sections[ring][5] ?? 'paint'][Math.min(side, 6 - side)];
  return loft(rings, skin, [DARK_PAINT, DARK_PAINT]);
}

function wheel(radius: number, width: number, hub: number): Face[] {
  const tyre = lathe(
    [
      [radius, -width / 2],
      [radius, width / 2],
    ],
    8,
    TYRE,
    { bottom: TYRE },
  );
  const cap = lathe(
    [
      [0.55 * radius, -width / 2 - 0.02],
      [0.55 * radius, width / 2 + 0.02],
    ],
    6,
    NO_FACE,
    { top: hub, bottom: hub },
  );
  return moved([...tyre, ...cap], [0, 0, radius], upToRight);
}

function wing(y: number, z: number, span: number, colour: number): Face[] {
  return [
    ...box([0, y, z], [span, 0.45, 0.07], colour),
    ...paired(box([span / 2, y, z - 0.35], [0.08, 0.55, 0.5], INK)),
  ];
}

/** A rally coupe. */
const swift: CarModel = {
  body: [
    ...shell(
      [
        [-2.05, 0.68, 0.7, 0.6, 0.82],
        [-1.7, 0.84, 0.8, 0.72, 0.95],
        [-1.3, 0.84, 0.82, 0.7, 0.97, 'glass'],
        [-0.8, 0.86, 0.85, 0.6, 1.42, 'roof'],
        [0.15, 0.86, 0.85, 0.6, 1.42, 'glass'],
        [0.8, 0.8, 0.8, 0.7, 0.95],
        [1.7, 0.76, 0.66, 0.64, 0.8],
        [2.1, 0.56, 0.48, 0.46, 0.58],
      ],
      0.2,
      CREAM,
      PAINT,
    ),
    ...wing(-1.85, 1.25, 1.7, CREAM),
    ...paired(box([0.48, 1.85, 0.55], [0.3, 0.3, 0.24], HEADLIGHT)),
    ...paired(moved(wheel(0.46, 0.44, STEEL), [0.84, -1.2, 0])),
  ],
  frontWheel: wheel(0.44, 0.38, STEEL),
  wheelAt: [0.87, 1.25, 0],
  tailLights: paired(box([0.45, -2.05, 0.55], [0.42, 0.2, 0.3], GLOWING | PAINT)),
};

/** A long muscle car, with its engine through the bonnet. */
const comet: CarModel = {
  body: [
    ...shell(
      [
        [-2.3, 0.76, 0.78, 0.7, 0.95],
        [-1.8, 0.9, 0.82, 0.78, 0.96, 'glass'],
        [-1.15, 0.9, 0.8, 0.62, 1.3, 'roof'],
        [-0.4, 0.9, 0.8, 0.62, 1.3, 'glass'],
        [0.15, 0.88, 0.78, 0.76, 0.92],
        [1.9, 0.78, 0.66, 0.7, 0.8],
        [2.35, 0.62, 0.56, 0.56, 0.68],
      ],
      0.22,
      INK,
      PAINT,
    ),
    ...box([0, 0.95, 0.85], [0.6, 0.8, 0.34], STEEL, STEEL, 0.85),
    ...box([0, 1.3, 1.02], [0.5, 0.2, 0.22], YELLOW),
    ...box([0, -2.2, 0.95], [1.6, 0.3, 0.14], PAINT),
    ...paired(box([0.96, -0.05, 0.25], [0.16, 1.5, 0.16], STEEL)),
    ...paired(box([0.5, 2.2, 0.52], [0.32, 0.28, 0.24], HEADLIGHT)),
    ...paired(moved(wheel(0.54, 0.54, YELLOW), [0.86, -1.4, 0])),
  ],
  frontWheel: wheel(0.43, 0.38, YELLOW),
  wheelAt: [0.9, 1.45, 0],
  tailLights: box([0, -2.32, 0.58], [1.36, 0.2, 0.26], GLOWING | PAINT),
};

/** A tall little hatchback, with a row of lamps on its roof. */
const midge: CarModel = {
  body: [
    ...shell(
      [
        [-1.7, 0.64, 0.75, 0.58, 0.88],
        [-1.5, 0.76, 0.85, 0.68, 1, 'glass'],
        [-1.2, 0.78, 0.9, 0.62, 1.58, 'roof'],
        [0.25, 0.78, 0.9, 0.62, 1.58, 'glass'],
        [0.7, 0.72, 0.85, 0.64, 1.02],
        [1.4, 0.68, 0.76, 0.54, 0.92],
        [1.72, 0.52, 0.55, 0.4, 0.68],
      ],
      0.2,
      CREAM,
      PAINT,
    ),

    ...[-0.4, 0, 0.4].flatMap((x) => box([x, 0.22, 1.58], [0.26, 0.16, 0.2], GLOWING | YELLOW)),
    ...paired(box([0.48, 1.5, 0.68], [0.3, 0.3, 0.3], HEADLIGHT)),
    ...paired(moved(wheel(0.44, 0.42, CREAM), [0.8, -1.05, 0])),
  ],
  frontWheel: wheel(0.44, 0.4, CREAM),
  wheelAt: [0.8, 1.05, 0],
  tailLights: paired(box([0.48, -1.7, 0.6], [0.3, 0.2, 0.34], GLOWING | PAINT)),
};

const CARS: Record<string, CarModel> = { swift, comet, midge };

export function carModel(presetId: string): CarModel {
  return CARS[presetId] ?? swift;
}
