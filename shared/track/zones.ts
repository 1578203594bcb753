import { type Bounds, boundsAround } from '../math/geometry.ts';
import { magnitude } from '../math/scalar.ts';
import { cos, RAD_PER_DEG, sin } from '../math/trig.ts';
import type { Zone } from './format.ts';

export function zoneBounds(zone: Zone): Bounds {
  return boundsAround(zone, magnitude(zone.width, zone.length) / 2);
}

/** A test of whether a point is in the zone, or within about `marginM` of it. */
export function zoneTest(zone: Zone, marginM = 0): (x: number, y: number) => boolean {
  const forwardX = sin(zone.headingDeg * RAD_PER_DEG);
  const forwardY = -cos(zone.headingDeg * RAD_PER_DEG);
  return (x, y) => {
    const along = ((x - zone.x) * forwardX + (y - zone.y) * forwardY) / (zone.length / 2 + marginM);
    const across = ((y - zone.y) * forwardX - (x - zone.x) * forwardY) / (zone.width / 2 + marginM);
    return zone.shape === 'ellipse'
      ? along * along + across * across <= 1
      : Math.abs(along) <= 1 && Math.abs(across) <= 1;
  };
}
