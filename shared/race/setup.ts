import { blankVehicle, blankWorld, roundVehicle } from '../sim/fields.ts';
import { TICKS_PER_SECOND } from '../sim/time.ts';
import { MODES, type Mode, Phase, Status, type Vehicle, type World } from '../sim/world.ts';
import type { Spot } from '../track/spots.ts';
import type { Track } from '../track/track.ts';
import { gateCountAt } from './progress.ts';

/** In a list of presets, a seat that no one has taken. */
export const EMPTY_SEAT = -1;

export interface RaceSetup {
  readonly tick: number;
  readonly startTick: number;
  readonly mode: Mode;
  readonly laps: number;
  readonly weapons: boolean;
  readonly contact: boolean;
}

export function isMode(world: World, mode: Mode): boolean {
  return MODES[world.mode] === mode;
}

/** How long a race waits for someone to complete a lap: two minutes, and a lap at a crawl. */
export function lapLimitTicks(track: Track): number {
  return Math.round((120 + track.lengthM / 10) * TICKS_PER_SECOND);
}

export function putDown(vehicle: Vehicle, { x, y, heading }: Spot): void {
  vehicle.x = x;
  vehicle.y = y;
  vehicle.heading = heading;
  roundVehicle(vehicle);
}

/** In a time trial all start from pole. Seats past the end of the grid share its slots, as ghosts. */
export function vehicleOnGrid(world: World, seat: number, preset: number, track: Track): Vehicle {
  const slot = track.grid[isMode(world, 'time-trial') ? 0 : seat % track.grid.length];
  const vehicle = blankVehicle();
  vehicle.preset = preset;
  vehicle.status = Status.racing;
  vehicle.gate = gateCountAt(track, -slot.behindM / track.spacingM, 0);
  if (seat >= track.grid.length) vehicle.ghostEndTick = world.startTick + TICKS_PER_SECOND;
  vehicle.turret = slot.heading;
  putDown(vehicle, slot);
  return vehicle;
}

/** `presets` holds, by seat, an index into the handling's presets or `EMPTY_SEAT`. A time trial has no weapons or contact. */
export function createWorld(setup: RaceSetup, presets: readonly number[], track: Track): World {
  const isTrial = setup.mode === 'time-trial';
  const world = blankWorld();
  world.tick = setup.tick;
  world.phase = setup.tick < setup.startTick ? Phase.countdown : Phase.racing;
  world.startTick = setup.startTick;
  world.deadlineTick = setup.startTick + lapLimitTicks(track);
  world.mode = MODES.indexOf(setup.mode);
  world.laps = setup.laps;
  world.weapons = setup.weapons && !isTrial ? 1 : 0;
  world.contact = setup.contact && !isTrial ? 1 : 0;
  world.vehicles = presets.map((preset, seat) =>
    preset === EMPTY_SEAT ? blankVehicle() : vehicleOnGrid(world, seat, preset, track),
  );
  return world;
}
