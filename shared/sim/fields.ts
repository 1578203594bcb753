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

// Records are copied by literals, which give them all one layout and are several times quicker than a spread. The
// compiler holds each literal to its table. They must not list their fields in the table's order: V8 would give both
// one layout, which then has to hold the table's strings, and so allocate each number that is stored.

export function copyVehicle(from: Vehicle): Vehicle {
  return {
    x: from.x,
    y: from.y,
    vx: from.vx,
    vy: from.vy,
    heading: from.heading,
    turret: from.turret,
    preset: from.preset,
    status: from.status,
    dropped: from.dropped,
    keys: from.keys,
    steering: from.steering,
    throttle: from.throttle,
    reversing: from.reversing,
    charge: from.charge,
    knockX: from.knockX,
    knockY: from.knockY,
    spin: from.spin,
    boostEndTick: from.boostEndTick,
    landTick: from.landTick,
    fireTick: from.fireTick,
    stunEndTick: from.stunEndTick,
    respawnTick: from.respawnTick,
    ghostEndTick: from.ghostEndTick,
    gate: from.gate,
    wrongWayChecks: from.wrongWayChecks,
    stuckChecks: from.stuckChecks,
    touched: from.touched,
    lapsDone: from.lapsDone,
    lapStartMs: from.lapStartMs,
    lastLapMs: from.lastLapMs,
    bestLapMs: from.bestLapMs,
    finishMs: from.finishMs,
    warning: from.warning,
    bumps: from.bumps,
    shots: from.shots,
    hits: from.hits,
    splashes: from.splashes,
    boosts: from.boosts,
    landings: from.landings,
    respawns: from.respawns,
    bumpSpeed: from.bumpSpeed,
  };
}

function copyShell({ owner, x, y, vx, vy, expiryTick }: Shell): Shell {
  return { x, y, vx, vy, owner, expiryTick };
}

/** A copy that shares nothing with the original. */
export function copyWorld(from: World): World {
  return {
    tick: from.tick,
    phase: from.phase,
    startTick: from.startTick,
    endTick: from.endTick,
    deadlineTick: from.deadlineTick,
    mode: from.mode,
    laps: from.laps,
    weapons: from.weapons,
    contact: from.contact,
    vehicles: from.vehicles.map(copyVehicle),
    shells: from.shells.map(copyShell),
  };
}

function zerosOf<Table extends FieldTable>(table: Table): FieldsOf<Table> {
  return Object.fromEntries(Object.keys(table).map((name) => [name, 0])) as FieldsOf<Table>;
}

const BLANK_VEHICLE = zerosOf(VEHICLE_FIELDS);
const BLANK_SHELL = zerosOf(SHELL_FIELDS);
const BLANK_WORLD: World = { ...zerosOf(WORLD_FIELDS), vehicles: [], shells: [] };

export function blankVehicle(): Vehicle {
  return copyVehicle(BLANK_VEHICLE);
}

export function blankShell(): Shell {
  return copyShell(BLANK_SHELL);
}

export function blankWorld(): World {
  return copyWorld(BLANK_WORLD);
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
