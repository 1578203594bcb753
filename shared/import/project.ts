import { RAD_PER_DEG } from '../math/trig.ts';
import { TrackError } from '../track/kinds.ts';
import { median, type Point } from './polyline.ts';
import type { Drawing } from './read/drawing.ts';

export const EQUATOR_RADIUS_M = 6_378_137;
const ECCENTRICITY_SQUARED = 0.006_694_38;

/** Longitude and latitude as metres east and south of the line's middle, on the WGS 84 ellipsoid. */
function fromDegrees(line: Point[]): Point[] {
  // A receiver without a fix writes 0, 0.
  const points = line.filter(({ x, y }) => x !== 0 || y !== 0);
  const wrong = points.find(({ x, y }) => Math.abs(y) > 90 || Math.abs(x) > 360);
  if (wrong) {
    throw new TrackError(
      `Longitude ${wrong.x}, latitude ${wrong.y} is not on Earth. Are they swapped, or not degrees?`,
    );
  }
  const [longitude, latitude] = [median(points.length, (i) => points[i].x), median(points.length, (i) => points[i].y)];
  const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude * RAD_PER_DEG) ** 2;
  const acrossM = (RAD_PER_DEG * EQUATOR_RADIUS_M) / Math.sqrt(flattening);
  const alongM = (acrossM * (1 - ECCENTRICITY_SQUARED)) / flattening;
  for (const point of points) {
    const east = point.x - longitude;
    point.x = (east - 360 * Math.round(east / 360)) * acrossM * Math.cos(point.y * RAD_PER_DEG);
    point.y = (latitude - point.y) * alongM;
  }
  return points;
}

/** Moves a line's own points to the game's plane, where y points down: north stays up, so nothing is mirrored. */
export function toPlane(line: Point[], units: Drawing['units']): Point[] {
  if (units === 'degrees') return fromDegrees(line);
  if (units === 'metres') for (const point of line) point.y = -point.y;
  return line;
}
