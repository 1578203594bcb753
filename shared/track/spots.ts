import { distanceBetween, type Point } from '../math/geometry.ts';
import { clamp, cyclic, modulo } from '../math/scalar.ts';
import { headingOf } from '../math/trig.ts';
import { beside } from './centre-line.ts';
import { clearanceAt, surfaceAt } from './tiles.ts';
import type { GridSlot, Track } from './track.ts';

// Where vehicles are put down: on the grid, and when they respawn.

export interface Spot extends Point {
  readonly heading: number;
}

/** Half the length of the longest vehicle, and a little more. */
const CLEARANCE_M = 2.55;
/** Enough for any vehicle to clear a jump from rest. */
const RUN_UP_M = 80;

/** One for each of `MAX_SEATS`, which belongs to a later layer. */
const GRID_SLOTS = 128;
const FIRST_ROW_SAMPLES = 3;
const ROW_SAMPLES = 4;
const COLUMN_M = 5.2;
const MAX_COLUMNS = 8;

/** Halfway to the next sample, since gates run through samples and a vehicle must be clearly on one side of each. */
export function spotAt(track: Pick<Track, 'samples'>, index: number, offsetM: number): Spot {
  const [here, next] = [cyclic(track.samples, index), cyclic(track.samples, index + 1)];
  const [a, b] = [beside(here, offsetM), beside(next, offsetM)];
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, heading: headingOf(next.x - here.x, next.y - here.y) };
}

export function respawnSpot(track: Pick<Track, 'samples' | 'line'>, index: number): Spot {
  return spotAt(track, index, cyclic(track.line, index).offsetM);
}

function isClear(track: Pick<Track, 'file' | 'tiles'>, { x, y }: Point): boolean {
  const surface = surfaceAt(track, x, y);
  return surface !== 'water' && surface !== 'ramp' && clearanceAt(track, x, y) >= CLEARANCE_M;
}

export function findRespawnSetbacks(
  track: Pick<Track, 'file' | 'samples' | 'spacingM' | 'tiles' | 'line'>,
): Uint16Array {
  const count = track.samples.length;
  const runUp = Math.round(RUN_UP_M / track.spacingM);
  const clear = track.samples.map((_, index) => isClear(track, respawnSpot(track, index)));
  const usable = [...clear];
  track.line.forEach(({ x, y }, index) => {
    if (surfaceAt(track, x, y) !== 'water') return;
    for (let back = -1; back <= runUp; back++) usable[modulo(index - back, count)] = false;
  });
  const spots = [usable, clear].find((candidates) => candidates.includes(true));
  const setbacks = new Uint16Array(count);
  for (let step = 0; spots && step < 2 * count; step++) {
    setbacks[step % count] = spots[step % count] ? 0 : cyclic(setbacks, step - 1) + 1;
  }
  return setbacks;
}

/** Rows behind the start line, as many abreast as the road takes, over at most two thirds of the lap. */
export function layOutGrid(
  track: Pick<Track, 'file' | 'samples' | 'spacingM' | 'tiles' | 'respawnSetback'>,
): GridSlot[] {
  const slots: GridSlot[] = [];
  const slotAt = (back: number, offsetM: number): GridSlot => ({
    ...spotAt(track, -back, offsetM),
    behindM: (back - 0.5) * track.spacingM,
  });
  for (
    let back = FIRST_ROW_SAMPLES;
    slots.length < GRID_SLOTS && back < (track.samples.length * 2) / 3;
    back += ROW_SAMPLES
  ) {
    if (cyclic(track.respawnSetback, -back) > 0) continue;
    const columns = clamp(Math.floor((2 * cyclic(track.samples, -back).halfWidthM) / COLUMN_M), 1, MAX_COLUMNS);
    for (let column = 0; column < columns; column++) {
      const slot = slotAt(back, (column - (columns - 1) / 2) * COLUMN_M);
      if (isClear(track, slot) && slots.every((other) => distanceBetween(slot, other) >= 2 * CLEARANCE_M))
        slots.push(slot);
    }
  }
  return slots.length > 0 ? slots.slice(0, GRID_SLOTS) : [slotAt(FIRST_ROW_SAMPLES, 0)];
}
