import { mixBits } from '../math/random.ts';
import {
  type FieldsOf,
  type FieldTable,
  SHELL_FIELDS,
  type Shell,
  VEHICLE_FIELDS,
  type Vehicle,
  WORLD_FIELDS,
  type World,
} from './world.ts';

// Records are made by literals, since an engine gives those a fixed layout and quick copies. The compiler holds each
// literal to its table.

export function blankVehicle(): Vehicle {
  return {
    preset: 0,
    status: 0,
    dropped: 0,
    keys: 0,
    x: 0,
    y: 0,
    vx: 0,
    vy: 0,
    heading: 0,
    turret: 0,
    steering: 0,
    throttle: 0,
    reversing: 0,
    charge: 0,
    knockX: 0,
    knockY: 0,
    spin: 0,
    boostEndTick: 0,
    landTick: 0,
    fireTick: 0,
    stunEndTick: 0,
    respawnTick: 0,
    ghostEndTick: 0,
    gate: 0,
    wrongWayChecks: 0,
    stuckChecks: 0,
    touched: 0,
    lapsDone: 0,
    lapStartMs: 0,
    lastLapMs: 0,
    bestLapMs: 0,
    finishMs: 0,
    warning: 0,
    bumps: 0,
    shots: 0,
    hits: 0,
    splashes: 0,
    boosts: 0,
    landings: 0,
    respawns: 0,
    bumpSpeed: 0,
  };
}

export function blankShell(): Shell {
  return { owner: 0, x: 0, y: 0, vx: 0, vy: 0, expiryTick: 0 };
}

export function blankWorld(): World {
  return {
    tick: 0,
    phase: 0,
    startTick: 0,
    endTick: 0,
    deadlineTick: 0,
    mode: 0,
    laps: 0,
    weapons: 0,
    contact: 0,
    vehicles: [],
    shells: [],
  };
}

/** A copy that shares nothing with the original. */
export function copyWorld(world: World): World {
  return {
    ...world,
    vehicles: world.vehicles.map((vehicle) => ({ ...vehicle })),
    shells: world.shells.map((shell) => ({ ...shell })),
  };
}

/** The float32 wire form of a number. Adding 0 turns -0, which does not survive the wire, into 0. */
export function toFloat32(value: number): number {
  return Math.fround(value) + 0;
}

/** Rounds the float32 fields. They are named, not looped over, since this runs for every vehicle on every tick. */
export function roundVehicle(vehicle: Vehicle): void {
  vehicle.x = toFloat32(vehicle.x);
  vehicle.y = toFloat32(vehicle.y);
  vehicle.vx = toFloat32(vehicle.vx);
  vehicle.vy = toFloat32(vehicle.vy);
  vehicle.heading = toFloat32(vehicle.heading);
  vehicle.turret = toFloat32(vehicle.turret);
  vehicle.knockX = toFloat32(vehicle.knockX);
  vehicle.knockY = toFloat32(vehicle.knockY);
}

/** The next value of an effect counter. */
export function counted(counter: number): number {
  return (counter + 1) & 0xff;
}

const float = new Float64Array(1);
const floatWords = new Uint32Array(float.buffer);

function hashRecord<Table extends FieldTable>(hash: number, table: Table, record: FieldsOf<Table>): number {
  let mixed = hash;
  for (const name in table) {
    float[0] = record[name];
    mixed = mixBits(mixBits(mixed, floatWords[0]), floatWords[1]);
  }
  return mixed;
}

/** Eight hex digits that depend on every bit of every field. */
export function hashWorld(world: World): string {
  let hash = hashRecord(world.vehicles.length, WORLD_FIELDS, world);
  for (const vehicle of world.vehicles) hash = hashRecord(hash, VEHICLE_FIELDS, vehicle);
  for (const shell of world.shells) hash = hashRecord(hash, SHELL_FIELDS, shell);
  return hash.toString(16).padStart(8, '0');
}
