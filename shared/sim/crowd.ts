import { Body } from './body.ts';
import type { Preset } from './handling.ts';
import { isSolid } from './readouts.ts';
import { MAX_SEATS, type Vehicle } from './world.ts';

const CELL_M = 16;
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
  /** By filed body: x, y and swept reach, side by side so that ruling one out touches little memory. */
  readonly #squares = new Float64Array(3 * MAX_SEATS);
  /** The furthest that any part of a filed body has been, during this tick, from where its centre is now. */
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

  /** Makes the body at `index` one that `gather` finds, if it is solid. Returns whether it is. */
  file(index: number, tick: number): boolean {
    const body = this.bodies[index];
    if (!isSolid(body.vehicle, tick)) return false;
    const slot = slotOf(cellOf(body.vehicle.x), cellOf(body.vehicle.y));
    this.#slotOfBody[index] = slot;
    this.#nextInSlot[index] = this.#firstInSlot[slot];
    this.#firstInSlot[slot] = index;
    this.#squares[3 * index] = body.vehicle.x;
    this.#squares[3 * index + 1] = body.vehicle.y;
    this.#squares[3 * index + 2] = sweptReachM(body);
    this.#reachM = Math.max(this.#reachM, this.#squares[3 * index + 2]);
    return true;
  }

  /** Finds every filed body that may have come within `radiusM` of a point. Returns how many. */
  gather(x: number, y: number, radiusM: number): number {
    const rangeM = Math.min(radiusM + this.#reachM, (CELL_M * (SIDE - 1)) / 2);
    const lastRow = cellOf(y + rangeM);
    const lastColumn = cellOf(x + rangeM);
    const squares = this.#squares;
    let count = 0;
    for (let row = cellOf(y - rangeM); row <= lastRow; row++) {
      for (let column = cellOf(x - rangeM); column <= lastColumn; column++) {
        for (let index = this.#firstInSlot[slotOf(column, row)]; index !== NONE; index = this.#nextInSlot[index]) {
          const apartM = Math.max(Math.abs(squares[3 * index] - x), Math.abs(squares[3 * index + 1] - y));
          if (apartM < radiusM + squares[3 * index + 2]) this.found[count++] = this.bodies[index];
        }
      }
    }
    return count;
  }
}

export function sweptReachM({ vehicle, halfLengthM, fromX, fromY }: Body): number {
  return halfLengthM + Math.max(Math.abs(vehicle.x - fromX), Math.abs(vehicle.y - fromY));
}
