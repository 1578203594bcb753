import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';

// A long track is a hundred thousand objects, and rebuilding them from one message would hold up every room for many
// ticks. So a worker sends a value as small parcels, and the receiver opens one per turn of its event loop.

/** About how many objects one parcel holds. */
const PARCEL_OBJECTS = 1000;

type Path = (string | number)[];
type Entries = [string | number, unknown][];
type Container = Record<string | number, unknown>;

function entriesOf(value: object): Entries {
  return value instanceof Map || Array.isArray(value) ? [...value.entries()] : Object.entries(value);
}

const isContainer = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);

/** Counts no further than a parcel's worth. */
function objectsIn(value: unknown): number {
  if (!isContainer(value)) return 0;
  let count = 1;
  for (const child of value instanceof Map ? value.values() : Object.values(value)) {
    count += objectsIn(child);
    if (count > PARCEL_OBJECTS) break;
  }
  return count;
}

function* split(container: object, path: Path): Generator<[Path, Entries]> {
  let batch: Entries = [];
  let objects = 0;
  for (const [key, child] of entriesOf(container)) {
    const size = objectsIn(child);
    const isLarge = isContainer(child) && size > PARCEL_OBJECTS;
    batch.push([key, !isLarge ? child : child instanceof Map ? new Map() : Array.isArray(child) ? [] : {}]);
    objects += size + 1;
    if (objects <= PARCEL_OBJECTS) continue;
    yield [path, batch];
    [batch, objects] = [[], 0];
    if (isLarge) yield* split(child, [...path, key]);
  }
  yield [path, batch];
}

/** All parcels share one buffer, which can be transferred without a copy. */
export interface Parcels {
  bytes: Uint8Array<ArrayBuffer>;
  sizes: number[];
}

export function pack(value: object): Parcels {
  const parcels = Array.from(split(value, []), (parcel) => serialize(parcel));
  return { bytes: new Uint8Array(Buffer.concat(parcels)), sizes: parcels.map(({ length }) => length) };
}

export async function unpack<T extends object>({ bytes, sizes }: Parcels): Promise<T> {
  const root = {};
  let offset = 0;
  for (const size of sizes) {
    // A copy, or the typed arrays in the parcel would keep the whole buffer alive.
    const [path, entries]: [Path, Entries] = deserialize(bytes.slice(offset, offset + size));
    offset += size;
    const parent = path.reduce<Container>((at, key) => (at instanceof Map ? at.get(key) : at[key]), root);
    for (const [key, value] of entries) {
      if (parent instanceof Map) parent.set(key, value);
      else parent[key] = value;
    }
    await setImmediate();
  }
  return root as T;
}
