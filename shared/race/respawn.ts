import { cyclic } from '../math/scalar.ts';
import { counted } from '../sim/fields.ts';
import { Status, type Vehicle, Warning, type World } from '../sim/world.ts';
import { respawnSpot } from '../track/spots.ts';
import type { Track } from '../track/track.ts';
import type { RaceEvent } from './events.ts';
import { gateCountAt, lapDistanceM } from './progress.ts';
import { isMode, putDown } from './setup.ts';

const WAIT_TICKS = 16;
const SINK_TICKS = 32;
const GHOST_TICKS = 60;

/** Stops the vehicle where it is, to be put back on the road after a wait. */
export function startRespawn(vehicle: Vehicle, tick: number, waitTicks = WAIT_TICKS): void {
  vehicle.respawnTick = tick + waitTicks;
  vehicle.ghostEndTick = vehicle.respawnTick + GHOST_TICKS;
  vehicle.vx = 0;
  vehicle.vy = 0;
  vehicle.knockX = 0;
  vehicle.knockY = 0;
  vehicle.throttle = 0;
  vehicle.steering = 0;
  vehicle.reversing = 0;
  vehicle.charge = 0;
  vehicle.boostEndTick = 0;
  vehicle.landTick = 0;
  vehicle.stunEndTick = Math.min(vehicle.stunEndTick, tick);
  vehicle.stuckChecks = 0;
  vehicle.wrongWayChecks = 0;
  vehicle.warning = Warning.none;
}

/** A held key does not respawn again until the vehicle has had time to drive off. */
export function mayRespawn(vehicle: Vehicle, tick: number): boolean {
  return vehicle.respawnTick === 0 || tick >= vehicle.respawnTick + GHOST_TICKS / 2;
}

export function sink(world: World, vehicle: Vehicle, seat: number, events: RaceEvent[]): void {
  vehicle.splashes = counted(vehicle.splashes);
  startRespawn(vehicle, world.tick, SINK_TICKS);
  if (!isMode(world, 'one-life') || vehicle.status !== Status.racing) return;
  vehicle.status = Status.out;
  events.push({ kind: 'out', seat });
}

/** The sample just after which a vehicle that has come `distanceM` round the lap respawns: always behind that. */
export function respawnSample(track: Track, distanceM: number): number {
  const sample = Math.floor(distanceM / track.spacingM) - 1;
  return sample - cyclic(track.respawnSetback, sample);
}

export function respawn(vehicle: Vehicle, track: Track): void {
  const sample = respawnSample(track, lapDistanceM(vehicle, track));
  const spot = respawnSpot(track, sample);
  vehicle.gate = gateCountAt(track, sample, vehicle.gate);
  vehicle.turret = spot.heading;
  vehicle.respawns = counted(vehicle.respawns);
  putDown(vehicle, spot);
}
