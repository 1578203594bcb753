import type { Surface } from '../track/kinds.ts';

// Every number that shapes how vehicles move, as plain JSON so that a replay can carry it. Units are metres, seconds
// and radians unless a name says otherwise.

export const VEHICLE_CLASSES = ['car', 'tank', 'runner'] as const;
export type VehicleClass = (typeof VEHICLE_CLASSES)[number];

/** A control that moves in whole notches, out of `notches` either way. Its rates are in notches a tick. */
export interface Lever {
  readonly notches: number;
  readonly rise: number;
  readonly fall: number;
}

export interface Gun {
  /** The turret's pivot, ahead of the hull's centre. */
  readonly pivotM: number;
  /** From the pivot to the muzzle. */
  readonly barrelM: number;
  readonly aimRate: number;
  readonly keyRate: number;
  readonly windUpTicks: number;
  readonly reloadTicks: number;
}

interface PresetBase {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  /** The contact shape is this rectangle with fully rounded ends. */
  readonly lengthM: number;
  readonly widthM: number;
  readonly mass: number;
}

export interface CarPreset extends PresetBase {
  readonly class: 'car';
  readonly acceleration: number;
  readonly reverseAcceleration: number;
  readonly braking: number;
  /** The share of its velocity lost each tick. */
  readonly drag: number;
  /** The most sideways acceleration that the tyres give. */
  readonly grip: number;
  readonly turnRadiusM: number;
  /** The turn rate is capped at `maxTurn - speed x turnFalloff`, but never below `minTurn`. */
  readonly maxTurn: number;
  readonly turnFalloff: number;
  readonly minTurn: number;
  readonly minSteerSpeed: number;
  readonly steering: Lever;
  /** Multiplies the turn rate in a drift. */
  readonly driftTurn: number;
}

export interface TankPreset extends PresetBase {
  readonly class: 'tank';
  readonly speed: number;
  readonly turnRate: number;
  readonly throttle: Lever & { readonly reverseRise: number; readonly reverseNotches: number };
  readonly steering: Lever;
  readonly gun: Gun;
}

export interface RunnerPreset extends PresetBase {
  readonly class: 'runner';
  readonly speed: number;
  readonly gun: Gun;
}

export type Preset = CarPreset | TankPreset | RunnerPreset;

/** Multipliers: of a car's drive, drag and grip, and of a tank's and a runner's speed. */
export interface SurfaceHandling {
  readonly drive: number;
  readonly drag: number;
  readonly grip: number;
  readonly tank: number;
  readonly runner: number;
}

export interface Handling {
  readonly presets: readonly Preset[];
  readonly surfaces: Readonly<Record<Surface, SurfaceHandling>>;
  readonly drift: {
    readonly minSpeed: number;
    /** The share of its slide that a drifting car loses each tick, which sets the angle that it holds. */
    readonly recovery: number;
    /** Multiplies the grip limit. */
    readonly grip: number;
    /** The share of the speed scrubbed off by the slide that the car keeps. */
    readonly carry: number;
    /** A shorter drift earns nothing. */
    readonly minChargeTicks: number;
    readonly fullChargeTicks: number;
    readonly fullBoostTicks: number;
  };
  /** A boost multiplies a car's drive, and a tank's or runner's speed. */
  readonly boost: { readonly drive: number; readonly speed: number; readonly padTicks: number };
  readonly jump: { readonly minSpeed: number; readonly airTicks: number; readonly heightM: number };
  readonly contact: {
    readonly vehicleBounce: number;
    readonly wallBounce: number;
    /** The speed along a wall that is lost for each unit of speed into it. */
    readonly wallFriction: number;
    /** How quickly a wall turns a vehicle that grazes it to run alongside. */
    readonly wallTurnRate: number;
    /** The share of a knock that is lost each tick. */
    readonly knockDrag: number;
  };
  readonly shell: {
    readonly speed: number;
    readonly radiusM: number;
    readonly lifeTicks: number;
    /** The speed that a hit gives to a mass of 1 or less. */
    readonly knock: number;
    /** The share of its speed that the target keeps. */
    readonly speedKept: number;
    /** The target spins once round in this time. */
    readonly stunTicks: number;
    /** From the end of the spin. */
    readonly immuneTicks: number;
  };
}

const CAR = {
  class: 'car',
  reverseAcceleration: 9,
  braking: 32,
  minSteerSpeed: 0.5,
  steering: { notches: 20, rise: 4, fall: 7 },
} as const;

const ROAD: SurfaceHandling = { drive: 1, drag: 1, grip: 1, tank: 1, runner: 1 };

export const HANDLING: Handling = {
  presets: [
    {
      ...CAR,
      id: 'swift',
      name: 'Swift',
      description: 'Balanced and sure-footed.',
      lengthM: 4.2,
      widthM: 2,
      mass: 1,
      acceleration: 23,
      drag: 0.014,
      grip: 46,
      turnRadiusM: 6.5,
      maxTurn: 2.7,
      turnFalloff: 0.042,
      minTurn: 0.85,
      driftTurn: 1.45,
    },
    {
      ...CAR,
      id: 'comet',
      name: 'Comet',
      description: 'Fastest on the straights, and likes to go sideways.',
      lengthM: 4.7,
      widthM: 2.1,
      mass: 1.3,
      acceleration: 18.6,
      drag: 0.011,
      grip: 42,
      turnRadiusM: 7.5,
      maxTurn: 2.55,
      turnFalloff: 0.038,
      minTurn: 0.8,
      driftTurn: 1.6,
    },
    {
      ...CAR,
      id: 'midge',
      name: 'Midge',
      description: 'Light, quick off the line and sharp in corners.',
      lengthM: 3.5,
      widthM: 1.9,
      mass: 0.75,
      acceleration: 27.8,
      drag: 0.0174,
      grip: 52,
      turnRadiusM: 5.5,
      maxTurn: 2.9,
      turnFalloff: 0.044,
      minTurn: 1,
      driftTurn: 1.35,
    },
    {
      class: 'tank',
      id: 'tank',
      name: 'Tank',
      description: 'Heavy, armed, and at home off the road.',
      lengthM: 5,
      widthM: 3.2,
      mass: 4,
      speed: 37.8,
      turnRate: 1.4,
      throttle: { notches: 200, rise: 3, fall: 5, reverseRise: 4, reverseNotches: 80 },
      steering: { notches: 40, rise: 6, fall: 10 },
      gun: { pivotM: 0.3, barrelM: 2.8, aimRate: 14, keyRate: 3.5, windUpTicks: 7, reloadTicks: 160 },
    },
    {
      class: 'runner',
      id: 'runner',
      name: 'Runner',
      description: 'On foot: small, and turns in an instant.',
      lengthM: 1.5,
      widthM: 1.5,
      mass: 0.4,
      speed: 37.5,
      gun: { pivotM: 0, barrelM: 1.2, aimRate: 14, keyRate: 3.5, windUpTicks: 7, reloadTicks: 280 },
    },
  ],
  surfaces: {
    road: ROAD,
    ramp: ROAD,
    boost: ROAD,
    grass: { drive: 0.9, drag: 1.7, grip: 0.75, tank: 0.92, runner: 0.8 },
    sand: { drive: 0.85, drag: 2.1, grip: 0.7, tank: 0.9, runner: 0.7 },
    snow: { drive: 0.85, drag: 1.7, grip: 0.6, tank: 0.9, runner: 0.75 },
    ice: { drive: 0.6, drag: 0.6, grip: 0.45, tank: 0.95, runner: 0.9 },
    water: { drive: 0, drag: 1, grip: 1, tank: 0, runner: 0 },
  },
  drift: {
    minSpeed: 12,
    recovery: 0.1,
    grip: 1.35,
    carry: 0.8,
    minChargeTicks: 14,
    fullChargeTicks: 44,
    fullBoostTicks: 44,
  },
  boost: { drive: 1.8, speed: 1.25, padTicks: 36 },
  jump: { minSpeed: 8, airTicks: 36, heightM: 3 },
  contact: { vehicleBounce: 0.35, wallBounce: 0.2, wallFriction: 0.25, wallTurnRate: 7, knockDrag: 0.1 },
  shell: { speed: 85, radiusM: 0.45, lifeTicks: 40, knock: 6, speedKept: 0.75, stunTicks: 24, immuneTicks: 160 },
};

/** The indices of the presets of one class, or of all. */
export function presetsOfClass(choice: VehicleClass | 'mixed', handling: Handling = HANDLING): number[] {
  return handling.presets.flatMap((preset, index) => (choice === 'mixed' || preset.class === choice ? [index] : []));
}
