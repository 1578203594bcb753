import type { Surface, Theme } from '#shared/track/kinds.ts';
import { CREAM, INK, RED, YELLOW } from '../colour.ts';
import { GLOWING, type Vector } from '../models/shapes.ts';
import { DAYLIGHT, type Light } from '../models/stamp.ts';

/** All that a theme decides. */
export interface Look {
  readonly light: Light;
  /** Multiplies the colours of the ground. */
  readonly tint: Vector;
  readonly surfaces: Readonly<Record<Surface, number>>;
  /** Patches of the ground beyond the walls lean to this. */
  readonly mottle: number;
  /** The worn strip beside the road, and the banks of ponds. */
  readonly verge: number;
  readonly kerbs: readonly [number, number];
  /** Of the dashes down the middle of the road, if it has them. */
  readonly centreLine?: number;
  /** Its colours take turns along it. */
  readonly wall: {
    readonly sides: readonly number[];
    readonly tops: readonly number[];
    readonly heightM: number;
    readonly post?: number;
  };
  readonly leaves: readonly number[];
  readonly rock: number;
  /** Flags, tents and stands. */
  readonly festive: readonly number[];
  /** The land ends this far beyond the walls, and the sea begins. */
  readonly shoreM?: number;
  readonly snowy?: boolean;
  /** Lamps, windows and headlights are lit. */
  readonly dark?: boolean;
}

const SURFACES: Look['surfaces'] = {
  road: 0x767c92,
  grass: 0x7cc254,
  sand: 0xefd08c,
  snow: 0xeef4fc,
  ice: 0xa9e0f4,
  water: 0x1f9ed6,
  ramp: YELLOW,
  boost: 0x232c5c,
};

const MEADOW: Look = {
  light: DAYLIGHT,
  tint: [1, 1, 1],
  surfaces: SURFACES,
  mottle: 0x3f9a48,
  verge: 0xcdc47e,
  kerbs: [RED, CREAM],
  wall: { sides: [CREAM, CREAM, RED, RED], tops: [CREAM, CREAM, RED, RED], heightM: 0.95 },
  leaves: [0x4fb04a, 0x6cc644, 0x35984e, 0x4fb04a, 0x93cf4a, 0xffb0cc],
  rock: 0xa9adb8,
  festive: [RED, YELLOW, 0x3e9bff],
};

export const LOOKS: Readonly<Record<Theme, Look>> = {
  meadow: MEADOW,
  forest: {
    ...MEADOW,
    light: { ambient: [0.64, 0.62, 0.7], sun: [0.68, 0.54, 0.3] },
    surfaces: { ...SURFACES, road: 0x77747f, grass: 0x9db24c, sand: 0xc9a06a, water: 0x1c8a9c },
    mottle: 0x6f7c34,
    verge: 0xb8864e,
    kerbs: [0xf08a24, CREAM],
    wall: { sides: [0x9a6238, 0x8a5632], tops: [0xc48e55, 0xb8824c], heightM: 0.8, post: 0x6b4026 },
    leaves: [0xf08a24, 0xe2552c, 0xf5b82e, 0xc23f2c, 0x9cab36],
    rock: 0x8d9496,
    festive: [0xf08a24, CREAM, 0x1c8a9c],
  },
  desert: {
    ...MEADOW,
    light: { ambient: [0.66, 0.58, 0.68], sun: [0.56, 0.52, 0.3] },
    surfaces: { ...SURFACES, road: 0x94807e, sand: 0xf2bf78, grass: 0xa4b858, water: 0x18b4c0 },
    mottle: 0xe0955a,
    verge: 0xd9a06a,
    kerbs: [0xc8402c, CREAM],
    centreLine: YELLOW,
    wall: { sides: [CREAM, CREAM, 0x14a5a8], tops: [CREAM, CREAM, 0x14a5a8], heightM: 1.1 },
    leaves: [0x8fa84c, 0xb3a850, 0x6f9c58],
    rock: 0xd0693f,
    festive: [0x14a5a8, CREAM, RED],
  },
  alpine: {
    ...MEADOW,
    light: { ambient: [0.64, 0.71, 0.88], sun: [0.46, 0.38, 0.16] },
    surfaces: { ...SURFACES, road: 0x73819c, grass: 0x7fae78, water: 0x1c6fb8 },
    mottle: 0xbcd2f0,
    verge: 0xb4c3dc,
    kerbs: [0x2f74e0, 0xffffff],
    wall: {
      sides: [0xe8452f, 0xe8452f, 0x2f74e0, 0x2f74e0],
      tops: [0xe8452f, 0xe8452f, 0x2f74e0, 0x2f74e0],
      heightM: 0.9,
      post: 0xffffff,
    },
    leaves: [0x2c7a66, 0x3a8c70],
    rock: 0x7d88a3,
    festive: [RED, 0x2f74e0, YELLOW],
    snowy: true,
  },
  harbour: {
    ...MEADOW,
    surfaces: { ...SURFACES, road: 0x7d899c, grass: 0x8fd070, sand: 0xf3dfae, water: 0x14a8d0 },
    mottle: 0xe6d6b4,
    verge: 0xcfc9bd,
    kerbs: [YELLOW, INK],
    centreLine: CREAM,
    wall: { sides: [0xffffff, 0xffffff, 0x1f6fc4], tops: [0xffffff, 0xffffff, 0x1f6fc4], heightM: 0.95 },
    leaves: [0x36b060, 0x5cc24e],
    festive: [0xff6f59, 0x1f8fdc, YELLOW, 0x22b894],
    shoreM: 17,
  },
  night: {
    ...MEADOW,
    light: { ambient: [0.4, 0.42, 0.64], sun: [0.2, 0.22, 0.24] },
    tint: [0.42, 0.44, 0.72],
    surfaces: { ...SURFACES, road: 0x747c98, grass: 0x4a8c88, sand: 0x9a8c90 },
    mottle: 0x5c5490,
    verge: 0x9c9cb8,
    kerbs: [0xff5fb4, 0xffffff],
    centreLine: 0xffffff,
    wall: {
      sides: [0x4a4a72],
      tops: [0x2ce8f0, 0xff4fb0].flatMap((neon) => Array<number>(8).fill(GLOWING | neon)),
      heightM: 0.9,
    },
    leaves: [0x2f9c86, 0x8a5fd0],
    festive: [0xff4fb0, 0x2ce8f0, 0xffd24a, 0x9d6bff],
    dark: true,
  },
};
