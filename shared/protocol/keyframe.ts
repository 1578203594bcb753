import { type FieldBuilder, type MapSchema, type SchemaType, schema, t } from '@colyseus/schema';
import { blankShell, blankVehicle, blankWorld } from '../sim/fields.ts';
import {
  type FieldsOf,
  type FieldTable,
  SHELL_FIELDS,
  VEHICLE_FIELDS,
  WORLD_FIELDS,
  type World,
} from '../sim/world.ts';

type Builders<Table> = { [Name in keyof Table]: FieldBuilder<number> };

function builders<Table extends FieldTable>(table: Table): Builders<Table> {
  return Object.fromEntries(Object.entries(table).map(([name, type]) => [name, t[type]()])) as Builders<Table>;
}

const VehicleState = schema(builders(VEHICLE_FIELDS), 'Vehicle');
const ShellState = schema(builders(SHELL_FIELDS), 'Shell');

/**
 * A whole world. Its lists are maps keyed by index, because removing from an `ArraySchema` corrupts clients that
 * join between two patches. A field that has always been 0 is left unset, and costs nothing.
 */
export const Keyframe = schema(
  { ...builders(WORLD_FIELDS), vehicles: t.map(VehicleState), shells: t.map(ShellState) },
  'Keyframe',
);
export type Keyframe = SchemaType<typeof Keyframe>;

/** What each record of a keyframe holds, in its table's order. Asking the schema costs more than all the writing. */
const written = new WeakMap<object, number[]>();

function writeFields<Table extends FieldTable>(table: Table, from: FieldsOf<Table>, to: FieldsOf<Table>): void {
  const values = written.get(to) ?? Object.keys(table).map(() => 0);
  written.set(to, values);
  let index = 0;
  for (const name in table) {
    const value = from[name];
    if (values[index] !== value) to[name] = value;
    values[index++] = value;
  }
}

function readFields<Table extends FieldTable, Target extends FieldsOf<Table>>(
  table: Table,
  from: FieldsOf<Table>,
  blank: Target,
): Target {
  const to: FieldsOf<Table> = blank;
  for (const name in table) to[name] = from[name] ?? 0;
  return blank;
}

function writeList<Table extends FieldTable, State extends FieldsOf<Table>>(
  table: Table,
  from: readonly FieldsOf<Table>[],
  to: MapSchema<State>,
  Entry: new () => State,
): void {
  for (let index = to.size - 1; index >= from.length; index--) to.delete(String(index));
  from.forEach((record, index) => {
    if (index === to.size) to.set(String(index), new Entry());
    writeFields(table, record, to.get(String(index)) as State);
  });
}

function readList<Table extends FieldTable, State extends FieldsOf<Table>>(
  table: Table,
  from: MapSchema<State>,
  blank: () => FieldsOf<Table>,
): FieldsOf<Table>[] {
  return Array.from({ length: from.size }, (_, index) => readFields(table, from.get(String(index)) as State, blank()));
}

export function writeKeyframe(world: World, keyframe: Keyframe): void {
  writeFields(WORLD_FIELDS, world, keyframe);
  writeList(VEHICLE_FIELDS, world.vehicles, keyframe.vehicles, VehicleState);
  writeList(SHELL_FIELDS, world.shells, keyframe.shells, ShellState);
}

export function readKeyframe(keyframe: Keyframe): World {
  const world = readFields(WORLD_FIELDS, keyframe, blankWorld());
  world.vehicles = readList(VEHICLE_FIELDS, keyframe.vehicles, blankVehicle);
  world.shells = readList(SHELL_FIELDS, keyframe.shells, blankShell);
  return world;
}
