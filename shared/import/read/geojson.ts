import { TrackError } from '../../track/kinds.ts';
import { refuseDeepNesting, refuseManyPoints } from '../limits.ts';
import { type Point, pointAt } from '../polyline.ts';
import { drawingIn } from './crs.ts';
import { type Drawing, type Line, toNumber } from './drawing.ts';

type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

const asNumber = (value: unknown): number =>
  typeof value === 'number' ? value : toNumber(typeof value === 'string' ? value : undefined);

const holdsGeometry = (json: unknown): boolean =>
  isObject(json) && ['features', 'geometry', 'geometries', 'coordinates'].some((key) => key in json);

/** Scripts also write a bare list of features. */
export function isGeoJson(json: unknown): json is Json {
  return holdsGeometry(Array.isArray(json) ? json[0] : json);
}

/** Gathers every line and ring of a document. Lone points, in their order, count only where there are no lines. */
class Gatherer {
  readonly lines: Line[] = [];
  readonly raceways: Line[] = [];
  readonly lonePoints: Point[] = [];
  private count = 0;

  visit(node: unknown, inherited: Json, depth: number): void {
    refuseDeepNesting(depth);
    if (!isObject(node)) return;
    const properties = isObject(node.properties) ? node.properties : inherited;
    for (const child of [node.features, node.geometries, node.geometry].flat())
      this.visit(child, properties, depth + 1);
    if (Array.isArray(node.coordinates) && node.coordinates.length === 0) return;
    if (node.type === 'Point') this.lonePoints.push(this.point(node.coordinates));
    else this.addLines(node.coordinates, properties, depth);
  }

  private addLines(coordinates: unknown, properties: Json, depth: number): void {
    refuseDeepNesting(depth);
    if (!Array.isArray(coordinates) || !Array.isArray(coordinates[0])) return;
    if (coordinates[0].length === 0 || Array.isArray(coordinates[0][0])) {
      for (const part of coordinates) this.addLines(part, properties, depth + 1);
      return;
    }
    const name = [properties.name, properties.Name, properties.NAME, properties.title, properties.id].find(
      (value) => typeof value === 'string',
    );
    const line = { name: name ?? '', points: coordinates.map((position) => this.point(position)) };
    (properties.highway === 'raceway' ? this.raceways : this.lines).push(line);
  }

  private point(position: unknown): Point {
    refuseManyPoints(++this.count);
    const pair = Array.isArray(position) ? position : [];
    const point = pointAt(asNumber(pair[0]), asNumber(pair[1]));
    if (Number.isFinite(point.x) && Number.isFinite(point.y)) return point;
    throw new TrackError(`Position ${this.count} is not a pair of numbers.`);
  }
}

export function readGeoJson(json: Json): Drawing {
  const found = new Gatherer();
  for (const root of [json].flat()) found.visit(root, {}, 0);
  // An OpenStreetMap export holds the buildings and fences too.
  const lines = [found.raceways, found.lines].find((some) => some.length > 0) ?? [
    { name: '', points: found.lonePoints },
  ];
  // GIS programs still write the `crs` member that the standard dropped.
  const crs = isObject(json.crs) && isObject(json.crs.properties) ? String(json.crs.properties.name) : '';
  return drawingIn(crs, lines);
}
