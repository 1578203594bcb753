import { distanceBetween, type Point } from '#shared/math/geometry.ts';
import { clamp, lerp } from '#shared/math/scalar.ts';
import type { CentreSample } from '#shared/track/centre-line.ts';
import type { Prop, TrackFile, TrackPoint, Zone } from '#shared/track/format.ts';
import { TRACK_LIMITS as LIMITS, type PropKind, type Surface, TRACK_FORMAT_VERSION } from '#shared/track/kinds.ts';

// Every edit makes a new file, which shares with the old one all that it leaves alone.

export interface Selection {
  list: 'points' | 'zones' | 'props';
  index: number;
}

export interface Addition {
  file: TrackFile;
  selection: Selection;
}

/** Any numbers and choices of a point, a zone or a prop. */
export type Changes = Partial<TrackPoint & Zone & Prop>;

const STARTER_SHAPE = [
  [0, 70],
  [70, 70],
  [130, 55],
  [145, 0],
  [115, -55],
  [55, -55],
  [0, -25],
  [-55, -55],
  [-115, -55],
  [-145, 0],
  [-130, 55],
  [-70, 70],
];

export const STARTER_TRACK: TrackFile = {
  version: TRACK_FORMAT_VERSION,
  name: 'My track',
  description: '',
  theme: 'meadow',
  ground: 'grass',
  runoff: 8,
  points: STARTER_SHAPE.map(([x, y]) => ({ x: 1.5 * x, y: 1.5 * y, width: 16 })),
  zones: [],
  props: [],
  scenery: { seed: 1, density: 0.5 },
};

const MAX_ITEMS = { points: LIMITS.maxPoints, zones: LIMITS.maxZones, props: LIMITS.maxProps };
/** How far along the road a pulled point takes its neighbours with it. */
const PULL_M = 80;

export const tenths = (value: number): number => Math.round(value * 10) / 10 + 0;

function placed({ x, y }: Point): Point {
  const limit = LIMITS.maxCoordinateM;
  return { x: tenths(clamp(x, -limit, limit)), y: tenths(clamp(y, -limit, limit)) };
}

export function itemOf(file: TrackFile, { list, index }: Selection): Changes & Point {
  return file[list][index];
}

export function change(file: TrackFile, { list, index }: Selection, changes: Changes): TrackFile {
  return { ...file, [list]: file[list].map((item, at) => (at === index ? { ...item, ...changes } : item)) };
}

export function move(file: TrackFile, selection: Selection, to: Point): TrackFile {
  return change(file, selection, placed(to));
}

/** Moves a point, and the road around it ever less, which suits the close points of an imported track. */
export function pull(file: TrackFile, index: number, to: Point): TrackFile {
  const points = [...file.points];
  const [dx, dy] = [to.x - points[index].x, to.y - points[index].y];
  for (const way of [1, -1]) {
    const at = (step: number): number => (index + way * step + points.length) % points.length;
    for (let step = 0, awayM = 0; awayM < PULL_M && step < points.length / 2; step++) {
      const point = file.points[at(step)];
      const share = (1 + Math.cos((Math.PI * awayM) / PULL_M)) / 2;
      points[at(step)] = { ...point, ...placed({ x: point.x + dx * share, y: point.y + dy * share }) };
      awayM += distanceBetween(point, file.points[at(step + 1)]);
    }
  }
  return { ...file, points };
}

export function canRemove(file: TrackFile, { list }: Selection): boolean {
  return list !== 'points' || file.points.length > 3;
}

export function remove(file: TrackFile, selection: Selection): TrackFile {
  if (!canRemove(file, selection)) return file;
  return { ...file, [selection.list]: file[selection.list].toSpliced(selection.index, 1) };
}

function insert(file: TrackFile, selection: Selection, item: TrackPoint | Zone | Prop): Addition | undefined {
  const items: Point[] = file[selection.list];
  if (items.length >= MAX_ITEMS[selection.list]) return undefined;
  return { file: { ...file, [selection.list]: items.toSpliced(selection.index, 0, item) }, selection };
}

export function nearestSample(samples: readonly CentreSample[], to: Point): CentreSample | undefined {
  return samples.length > 0
    ? samples.reduce((a, b) => (distanceBetween(b, to) < distanceBetween(a, to) ? b : a))
    : undefined;
}

/** A new point at `at`, following point number `after`. */
export function addPoint(file: TrackFile, after: number, at: Point): Addition | undefined {
  const [from, to] = [file.points[after], file.points[(after + 1) % file.points.length]];
  const point = { ...from, ...placed(at), width: tenths(lerp(from.width, to.width, 0.5)) };
  return insert(file, { list: 'points', index: after + 1 }, point);
}

/** Beside the road a zone lines up with it. Ramps and pads take their size from it too. */
export function addZone(
  file: TrackFile,
  surface: Surface,
  at: Point,
  road: CentreSample | undefined,
): Addition | undefined {
  const headingDeg = road ? Math.round((Math.atan2(road.dirX, -road.dirY) * 180) / Math.PI) + 0 : 0;
  const roadM = tenths(2 * (road?.halfWidthM ?? 7));
  const isOnRoad = road !== undefined && distanceBetween(road, at) < road.halfWidthM;
  const zone: Zone = { surface, shape: 'ellipse', ...placed(at), width: 18, length: 28, headingDeg };
  if (surface === 'boost') Object.assign(zone, { shape: 'rectangle', width: 5, length: 8 });
  if (surface === 'ramp')
    Object.assign(zone, { shape: 'rectangle', width: roadM, length: 6 }, isOnRoad && placed(road));
  return insert(file, { list: 'zones', index: file.zones.length }, zone);
}

export function addProp(file: TrackFile, kind: PropKind, at: Point): Addition | undefined {
  const radius = kind === 'tree' || kind === 'rock' ? 2 : 1;
  return insert(file, { list: 'props', index: file.props.length }, { kind, ...placed(at), radius });
}

export function startAt(file: TrackFile, index: number): TrackFile {
  return { ...file, points: [...file.points.slice(index), ...file.points.slice(0, index)] };
}

/** The start stays where it is, and ramps and pads turn round. */
export function reversed(file: TrackFile): TrackFile {
  const turned = (zone: Zone): Zone => ({ ...zone, headingDeg: zone.headingDeg + (zone.headingDeg > 0 ? -180 : 180) });
  return {
    ...file,
    points: [file.points[0], ...file.points.slice(1).reverse()],
    zones: file.zones.map((zone) => (zone.surface === 'ramp' || zone.surface === 'boost' ? turned(zone) : zone)),
  };
}

export function withWidth(file: TrackFile, width: number): TrackFile {
  return { ...file, points: file.points.map((point) => ({ ...point, width })) };
}

/** Spreads everything out from the origin. Widths and sizes stay. */
export function resized(file: TrackFile, factor: number): TrackFile {
  const spread = <Item extends Point>(items: Item[]): Item[] =>
    items.map((item) => ({ ...item, ...placed({ x: item.x * factor, y: item.y * factor }) }));
  return { ...file, points: spread(file.points), zones: spread(file.zones), props: spread(file.props) };
}
