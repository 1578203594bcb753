import { blankShell, blankVehicle, blankWorld } from '../sim/fields.ts';
import { MAX_SEATS, SHELL_FIELDS, VEHICLE_FIELDS, WORLD_FIELDS, type World } from '../sim/world.ts';
import { type ByteReader, type ByteWriter, damaged } from './bytes.ts';
import type { FieldList, KeyframeLayout } from './format.ts';

/*
 * A keyframe is the world's own fields, a count and that many vehicles, and a count and that many shells. Each stands
 * alone, so a seek decodes only one. Fields that repeat from one to the next are left to gzip.
 */
export const LAYOUT: KeyframeLayout = {
  world: Object.entries(WORLD_FIELDS),
  vehicle: Object.entries(VEHICLE_FIELDS),
  shell: Object.entries(SHELL_FIELDS),
};

const MAX_SHELLS = 8 * MAX_SEATS;
const LARGEST = { int8: 0x80, uint8: 0xff, int16: 0x8000, uint16: 0xffff, uint32: 0xffffffff, float32: 1e6 };

function writeRecord(out: ByteWriter, fields: FieldList, record: object): void {
  for (const [name, type] of fields) {
    const value = (record as Record<string, number>)[name];
    if (type === 'float32') out.float32(value);
    else if (type === 'int8' || type === 'int16') out.signedVarint(value);
    else out.varint(value);
  }
}

export function writeKeyframe(out: ByteWriter, world: World, layout = LAYOUT): void {
  writeRecord(out, layout.world, world);
  out.varint(world.vehicles.length);
  for (const vehicle of world.vehicles) writeRecord(out, layout.vehicle, vehicle);
  out.varint(world.shells.length);
  for (const shell of world.shells) writeRecord(out, layout.shell, shell);
}

/** A field that the world no longer has is skipped, and one that the replay lacks stays 0. */
function readRecord<Blank extends object>(from: ByteReader, fields: FieldList, blank: Blank): Blank {
  const record = blank as Record<string, unknown>;
  for (const [name, type] of fields) {
    const isSigned = type === 'int8' || type === 'int16';
    const value = type === 'float32' ? from.float32() : isSigned ? from.signedVarint() : from.varint();
    if (!(Math.abs(value) <= LARGEST[type])) throw damaged(`a keyframe's ${name} is ${value}`);
    if (typeof record[name] === 'number') record[name] = value;
  }
  return blank;
}

function readList<Item>(from: ByteReader, limit: number, readItem: () => Item): Item[] {
  const length = from.varint();
  if (length > limit) throw damaged(`a keyframe holds ${length} things where ${limit} is the limit`);
  return Array.from({ length }, readItem);
}

export function readKeyframe(from: ByteReader, layout: KeyframeLayout): World {
  const world = readRecord(from, layout.world, blankWorld());
  world.vehicles = readList(from, MAX_SEATS, () => readRecord(from, layout.vehicle, blankVehicle()));
  world.shells = readList(from, MAX_SHELLS, () => readRecord(from, layout.shell, blankShell()));
  return world;
}
