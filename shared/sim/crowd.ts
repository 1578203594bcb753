import { magnitude } from '../math/scalar.ts';
import { Body } from './body.ts';
import type { Preset } from './handling.ts';
import { isSolid } from './readouts.ts';
import { MAX_SEATS, type Vehicle } from './world.ts';

const CELL_M = 12;
/** The cells wrap round at this many a side, which keeps the table small on a track of any size. */
const SIDE = 32;
const NONE = -1;

function cellOf(coordinate: number): number {
  return Math.floor(coordinate / CELL_M) | 0;
}

function slotOf(column: number, row: number): number {
  return (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1));
}

/** The bodies of one tick, and a way to find the solid ones near a place at a cost that does not grow with the field. */
export class Crowd {
  /** The first `size` are in use. */
  readonly bodies: readonly Body[] = Array.from({ length: MAX_SEATS }, () => new Body());
  size = 0;
  /** `gather` puts its finds at the front. */
  readonly found: Body[] = [...this.bodies];

  readonly #firstInSlot = new Int16Array(SIDE * SIDE).fill(NONE);
  readonly #nextInSlot = new Int16Array(MAX_SEATS);
  readonly #slotOfBody = new Int16Array(MAX_SEATS);
  /** By body: the circle round all that it swept during the tick. */
  readonly #xs = new Float64Array(MAX_SEATS);
  readonly #ys = new Float64Array(MAX_SEATS);
  readonly #radii = new Float64Array(MAX_SEATS);
  /** The largest radius filed. */
  #reachM = 0;

  clear(): void {
    this.#unfile();
    this.size = 0;
  }

  /** Files every solid body where it now is. */
  refile(tick: number): void {
    this.#unfile();
    for (let index = 0; index < this.size; index++) this.file(index, tick);
  }

  #unfile(): void {
    for (let index = 0; index < this.size; index++) this.#firstInSlot[this.#slotOfBody[index]] = NONE;
    this.#reachM = 0;
  }

  add(vehicle: Vehicle, seat: number, preset: Preset): Body {
    return this.bodies[this.size++].begin(vehicle, seat, preset);
  }

  /** Makes the body at `index` one that `gather` finds, if it is solid. */
  file(index: number, tick: number): void {
    if (isSolid(this.bodies[index].vehicle, tick)) this.#link(this.#encircle(index));
  }

  /** Files a body as `file` does, after gathering those already filed that it may have touched. Returns how many. */
  fileAmong(index: number, tick: number): number {
    if (!isSolid(this.bodies[index].vehicle, tick)) return 0;
    this.#encircle(index);
    const count = this.gather(this.#xs[index], this.#ys[index], this.#radii[index]);
    this.#link(index);
    return count;
  }

  /** Finds every filed body that may have come within `radiusM` of a point. Returns how many. */
  gather(x: number, y: number, radiusM: number): number {
    const rangeM = Math.min(radiusM + this.#reachM, (CELL_M * (SIDE - 1)) / 2);
    const lastRow = cellOf(y + rangeM);
    const lastColumn = cellOf(x + rangeM);
    let count = 0;
    for (let row = cellOf(y - rangeM); row <= lastRow; row++) {
      for (let column = cellOf(x - rangeM); column <= lastColumn; column++) {
        for (let index = this.#firstInSlot[slotOf(column, row)]; index !== NONE; index = this.#nextInSlot[index]) {
          const dx = this.#xs[index] - x;
          const dy = this.#ys[index] - y;
          const touchM = radiusM + this.#radii[index];
          if (dx * dx + dy * dy < touchM * touchM) this.found[count++] = this.bodies[index];
        }
      }
    }
    return count;
  }

  #encircle(index: number): number {
    const { vehicle, halfLengthM, fromX, fromY } = this.bodies[index];
    this.#xs[index] = (fromX + vehicle.x) / 2;
    this.#ys[index] = (fromY + vehicle.y) / 2;
    this.#radii[index] = halfLengthM + magnitude(vehicle.x - fromX, vehicle.y - fromY) / 2;
    return index;
  }

  #link(index: number): void {
    const slot = slotOf(cellOf(this.#xs[index]), cellOf(this.#ys[index]));
    this.#slotOfBody[index] = slot;
    this.#nextInSlot[index] = this.#firstInSlot[slot];
    this.#firstInSlot[slot] = index;
    this.#reachM = Math.max(this.#reachM, this.#radii[index]);
  }
}
