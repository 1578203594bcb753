import { modulo } from '#shared/math/scalar.ts';
import type { CarPreset, Preset, RunnerPreset, TankPreset } from '#shared/sim/handling.ts';
import { CREAM, INK, mix, STEEL, YELLOW } from '../colour.ts';
import type { Quads } from '../quads.ts';
import { carModel } from './cars.ts';
import {
  box,
  DARK_PAINT,
  GLOWING,
  lathe,
  loft,
  type Model,
  moved,
  PAINT,
  paired,
  upToForward,
  upToRight,
  type Vector,
} from './shapes.ts';
import { type Light, offsetFrom, type Placement, stamp } from './stamp.ts';

/** A vehicle's place, and the state of its moving parts. */
export interface Stance extends Required<Omit<Placement, 'stretch' | 'rise'>> {
  turret: number;
  /** From -1 to 1. */
  steer: number;
  braking: boolean;
  /** How far its left and right sides have rolled, which moves tracks and legs. */
  leftM: number;
  rightM: number;
  /** These three run from 0 to 1. */
  pace: number;
  windUp: number;
  recoil: number;
}

export function restingStance(x: number, y: number, heading: number, paint: number): Stance {
  const parts = { turret: heading, steer: 0, braking: false, leftM: 0, rightM: 0, pace: 0, windUp: 0, recoil: 0 };
  return { x, y, z: 0, heading, scale: 1, pitch: 0, roll: 0, paint, alpha: 1, ...parts };
}

const FULL_LOCK_RAD = 0.55;
const GUNMETAL = 0x4a5068;
const TRACK = 0x2b2e42;
const CLEAT_GAP_M = 0.8;
const STRIDE_M = 7;

const trackSide = (x: number): Vector[] =>
  [
    [-1.8, 0],
    [1.8, 0],
    [2.3, 0.55],
    [2.1, 0.95],
    [-2.1, 0.95],
    [-2.3, 0.55],
  ].map(([y, z]) => [x, y, z]);
const hullCut = (y: number, halfWidth: number, topZ: number): Vector[] => [
  [-halfWidth, y, 0.35],
  [-halfWidth, y, topZ - 0.2],
  [-halfWidth + 0.2, y, topZ],
  [halfWidth - 0.2, y, topZ],
  [halfWidth, y, topZ - 0.2],
  [halfWidth, y, 0.35],
];
const roadWheel = moved(
  lathe(
    [
      [0.33, 0],
      [0.33, 0.04],
    ],
    6,
    -1,
    { top: 0x8d94ab },
  ),
  [1.6, 0, 0.45],
  upToRight,
);

const TANK = {
  hull: [
    ...loft([hullCut(-2.45, 0.85, 0.95), hullCut(-2, 1, 1.35), hullCut(1.4, 1, 1.35), hullCut(2.5, 0.85, 0.8)], PAINT, [
      DARK_PAINT,
      DARK_PAINT,
    ]),
    ...paired([
      ...loft([trackSide(0.9), trackSide(1.6)], TRACK, [TRACK, TRACK]),
      ...[-1.5, -0.5, 0.5, 1.5].flatMap((y) => moved(roadWheel, [0, y, 0])),
      ...box([0.55, 2.15, 0.9], [0.3, 0.25, 0.22], GLOWING | 0xfff3c0),
      ...box([0.42, -1.6, 1.35], [0.6, 0.65, 0.08], GUNMETAL),
    ]),
  ],
  cleat: box([0, 0, 0.95], [0.74, 0.26, 0.06], 0x5d637c),
  tailLights: paired(box([0.55, -2.42, 0.75], [0.36, 0.2, 0.28], GLOWING | PAINT)),
  turret: [
    ...lathe(
      [
        [1, 1.35],
        [1.08, 1.65],
        [0.78, 2.1],
      ],
      8,
      (ring) => (ring ? PAINT : DARK_PAINT),
      { top: PAINT },
    ),
    ...moved(
      lathe(
        [
          [0.42, 2.1],
          [0.36, 2.25],
        ],
        6,
        CREAM,
      ),
      [0, -0.15, 0],
    ),
    ...box([0, 0.95, 1.45], [0.7, 0.5, 0.55], DARK_PAINT),
  ],
  /** Its muzzle is at the origin. */
  barrel: moved(
    lathe(
      [
        [0.23, -2],
        [0.2, -0.5],
        [0.32, -0.45],
        [0.32, 0],
      ],
      6,
      (ring) => (ring ? PAINT : STEEL),
      { top: INK },
    ),
    [0, 0, 1.72],
    upToForward,
  ),
};

const RUNNER = {
  leg: [...box([0, 0, 0.2], [0.3, 0.32, 0.75], INK), ...box([0, 0.1, 0], [0.36, 0.6, 0.26], CREAM)],
  body: [
    ...box([0, 0, 0.85], [0.8, 0.55, 0.8], PAINT, PAINT, 1.2),
    ...box([0, -0.48, 1], [0.7, 0.4, 0.65], CREAM, YELLOW),
    ...lathe(
      [
        [0.36, 1.6],
        [0.56, 1.85],
        [0.56, 2.15],
        [0.32, 2.45],
      ],
      8,
      (ring, side) => (ring === 1 && side < 3 ? INK : PAINT),
      { top: CREAM },
    ),
    ...paired(box([0.6, 0.15, 1.15], [0.28, 0.6, 0.36], DARK_PAINT)),
  ],
  blaster: moved(
    lathe(
      [
        [0.17, -1.2],
        [0.15, -0.3],
        [0.25, -0.25],
        [0.25, 0],
      ],
      6,
      (ring) => (ring ? PAINT : STEEL),
      { top: INK, bottom: INK },
    ),
    [0, 0, 1.35],
    upToForward,
  ),
};

/** Stamps a part at a point of the vehicle's floor, changed as given. */
type Part = (model: Model, rightM: number, aheadM: number, changes?: Partial<Placement>) => void;

const tailLight = ({ braking }: Stance): number => (braking ? 0xff5a48 : 0x8c1c28);

function gun({ gun }: TankPreset | RunnerPreset, stance: Stance): Partial<Placement> {
  const pivot = { ...offsetFrom(stance, 0, gun.pivotM * stance.scale), heading: stance.turret };
  const reachM = gun.barrelM * (1 - 0.25 * stance.recoil) * stance.scale;
  return {
    ...pivot,
    ...offsetFrom(pivot, 0, reachM),
    paint: mix(GUNMETAL, 0xff7a1a, stance.windUp),
    pitch: 0,
    roll: 0,
  };
}

function car(part: Part, preset: CarPreset, stance: Stance): void {
  const { body, frontWheel, wheelAt, tailLights } = carModel(preset.id);
  const heading = stance.heading + stance.steer * FULL_LOCK_RAD;
  part(body, 0, 0);
  part(tailLights, 0, 0, { paint: tailLight(stance) });
  part(frontWheel, wheelAt[0], wheelAt[1], { heading });
  part(frontWheel, -wheelAt[0], wheelAt[1], { heading });
}

function tank(part: Part, preset: TankPreset, stance: Stance): void {
  part(TANK.hull, 0, 0);
  part(TANK.tailLights, 0, 0, { paint: tailLight(stance) });
  for (let aheadM = -2; aheadM < 1.9; aheadM += CLEAT_GAP_M) {
    // At their true speed the cleats would strobe.
    part(TANK.cleat, -1.25, aheadM + modulo(stance.leftM / 4, CLEAT_GAP_M));
    part(TANK.cleat, 1.25, aheadM + modulo(stance.rightM / 4, CLEAT_GAP_M));
  }
  part(TANK.turret, 0, preset.gun.pivotM, { heading: stance.turret, pitch: 0.08 * stance.recoil, roll: 0 });
  part(TANK.barrel, 0, 0, gun(preset, stance));
}

function runner(part: Part, preset: RunnerPreset, stance: Stance): void {
  const swing = stance.pace * Math.sin((2 * Math.PI * stance.leftM) / STRIDE_M);
  for (const side of [-1, 1]) {
    part(RUNNER.leg, 0.26 * side, 0.65 * swing * side, { z: stance.z + 0.3 * Math.max(0, swing * side) });
  }
  const z = stance.z + 0.14 * Math.abs(swing);
  part(RUNNER.body, 0, 0.15 * stance.pace, { heading: stance.turret, z });
  part(RUNNER.blaster, 0, 0, { ...gun(preset, stance), z });
}

export function stampVehicle(quads: Quads, preset: Preset, stance: Stance, light: Light): void {
  const { heading, scale, pitch, roll, paint, alpha } = stance;
  const part: Part = (model, rightM, aheadM, changes) => {
    const { x, y } = offsetFrom(stance, rightM * scale, aheadM * scale);
    const z = stance.z + (aheadM * pitch + rightM * roll) * scale;
    stamp(quads, model, Object.assign({ x, y, z, heading, scale, pitch, roll, paint, alpha }, changes), light);
  };
  if (preset.class === 'car') car(part, preset, stance);
  else if (preset.class === 'tank') tank(part, preset, stance);
  else runner(part, preset, stance);
}
