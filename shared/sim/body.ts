import { cos, sin } from '../math/trig.ts';
import { blankVehicle, counted } from './fields.ts';
import { HANDLING, type Preset } from './handling.ts';
import { VEHICLE_FIELDS, type Vehicle } from './world.ts';

/** A gentler touch is not seen or heard. */
const BUMP_SPEED = 3;

/**
 * A vehicle during one tick: where it started, and its contact shape, which is everything within `radiusM` of the
 * segment from a to b. Bodies are reused, but `begin` overwrites all that an earlier tick left in one.
 */
export class Body {
  vehicle: Vehicle = blankVehicle();
  preset: Preset = HANDLING.presets[0];
  seat = 0;
  radiusM = 0;
  halfLengthM = 0;
  fromX = 0;
  fromY = 0;
  fromVx = 0;
  fromVy = 0;
  fromHeading = 0;
  ax = 0;
  ay = 0;
  bx = 0;
  by = 0;
  /** The unit vector of its heading, and the heading for which that was worked out. */
  forwardX = 0;
  forwardY = 0;
  private facing = Number.NaN;

  begin(vehicle: Vehicle, seat: number, preset: Preset): this {
    this.vehicle = vehicle;
    this.preset = preset;
    this.seat = seat;
    this.radiusM = preset.widthM / 2;
    this.halfLengthM = preset.lengthM / 2;
    this.fromX = vehicle.x;
    this.fromY = vehicle.y;
    this.fromVx = vehicle.vx;
    this.fromVy = vehicle.vy;
    this.fromHeading = vehicle.heading;
    this.facing = Number.NaN;
    return this;
  }

  /** Brings `forwardX` and `forwardY` up to date. */
  face(): void {
    if (this.facing === this.vehicle.heading) return;
    this.facing = this.vehicle.heading;
    this.forwardX = sin(this.facing);
    this.forwardY = -cos(this.facing);
  }

  /** Puts the shape at a place, with the vehicle's heading. */
  shapeAt(x: number, y: number): this {
    this.face();
    const noseX = (this.halfLengthM - this.radiusM) * this.forwardX;
    const noseY = (this.halfLengthM - this.radiusM) * this.forwardY;
    this.ax = x - noseX;
    this.ay = y - noseY;
    this.bx = x + noseX;
    this.by = y + noseY;
    return this;
  }

  /** Changes the velocity. A tank or runner sets its own every tick, so it keeps the change as a knock. */
  push(dvx: number, dvy: number): void {
    const { vehicle } = this;
    vehicle.vx += dvx;
    vehicle.vy += dvy;
    if (this.preset.class === 'car') return;
    vehicle.knockX += dvx;
    vehicle.knockY += dvy;
  }

  bump(speed: number): void {
    if (speed < BUMP_SPEED) return;
    this.vehicle.bumps = counted(this.vehicle.bumps);
    this.vehicle.bumpSpeed = Math.min(Math.round(speed), 0xff);
  }
}

const TIE_BREAKERS = Object.keys(VEHICLE_FIELDS) as (keyof Vehicle)[];

/** Orders vehicles by position, and failing that by the rest of their state, so that seats decide nothing. */
export function compareVehicles(a: Vehicle, b: Vehicle): number {
  if (a === b) return 0;
  const byPosition = a.x - b.x || a.y - b.y;
  if (byPosition !== 0) return byPosition;
  for (const field of TIE_BREAKERS) if (a[field] !== b[field]) return a[field] - b[field];
  return 0;
}
