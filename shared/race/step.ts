import type { Body } from '../sim/body.ts';
import { collideVehicles, prolongGhosts } from '../sim/contacts.ts';
import { Crowd } from '../sim/crowd.ts';
import { drive } from '../sim/drive.ts';
import { roundVehicle } from '../sim/fields.ts';
import { HANDLING, type Handling } from '../sim/handling.ts';
import type { Input } from '../sim/input.ts';
import { Key, type KeyState, NO_KEYS } from '../sim/keys.ts';
import { gunOf, isOnTrack, isRespawning } from '../sim/readouts.ts';
import { confine } from '../sim/walls.ts';
import { aimTurret, flyShells, workGun } from '../sim/weapons.ts';
import { Phase, Status, type Vehicle, type World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import type { RaceEvent } from './events.ts';
import { applyInput } from './inputs.ts';
import { advancePhase, passGates } from './laps.ts';
import { CHECK_TICKS, marshal } from './marshal.ts';
import { mayRespawn, respawn, sink, startRespawn } from './respawn.ts';

export type { RaceEvent };

/** Goes up whenever the same inputs on the same track and handling would give another world. */
export const RULES_VERSION = 1;

/** Working space, emptied at the start of each tick. Nothing in it carries over. */
const crowd = new Crowd();

function liveKeys(world: World, vehicle: Vehicle): KeyState {
  return world.phase === Phase.racing ? vehicle.keys : NO_KEYS;
}

function moveVehicles(world: World, track: Track, handling: Handling, events: RaceEvent[]): void {
  const { tick, vehicles } = world;
  crowd.clear();
  for (let seat = 0; seat < vehicles.length; seat++) {
    const vehicle = vehicles[seat];
    if (!isOnTrack(vehicle)) continue;
    const keys = liveKeys(world, vehicle);
    if (keys & Key.respawn && mayRespawn(vehicle, tick)) startRespawn(vehicle, tick);
    if (isRespawning(vehicle, tick)) continue;
    if (tick === vehicle.respawnTick) {
      respawn(vehicle, track);
      if (vehicle.status === Status.racing) events.push({ kind: 'respawn', seat });
    }
    const { preset } = crowd.add(vehicle, seat, handling.presets[vehicle.preset]);
    if (!drive(vehicle, preset, keys, track, tick, handling)) sink(world, vehicle, seat, events);
  }
}

function resolveContacts(world: World, track: Track, handling: Handling): void {
  prolongGhosts(crowd, world.tick);
  if (world.contact) collideVehicles(crowd, world.tick, handling);
  for (let index = 0; index < crowd.size; index++) confine(crowd.bodies[index], track, handling);
}

function resolveWeapons(world: World, track: Track, handling: Handling): void {
  for (let index = 0; index < crowd.size; index++) {
    const body = crowd.bodies[index];
    const gun = gunOf(body.preset);
    if (!gun) continue;
    const keys = liveKeys(world, body.vehicle);
    aimTurret(body, gun, keys);
    if (world.weapons) workGun(world, body, gun, keys, handling);
  }
  if (world.shells.length === 0) return;
  crowd.refile(world.tick);
  flyShells(world, crowd, track, handling);
}

function judge(world: World, body: Body, track: Track, events: RaceEvent[]): void {
  roundVehicle(body.vehicle);
  passGates(world, body, track, events);
  const isCheckDue = (world.tick - world.startTick) % CHECK_TICKS === 0 && world.phase === Phase.racing;
  if (isCheckDue && body.vehicle.status === Status.racing) marshal(body, track, world.tick);
}

/**
 * The whole game: applies the inputs and advances the world, in place, by one tick. The same arguments give the same
 * bits on every engine.
 */
export function step(world: World, inputs: readonly Input[], track: Track, handling: Handling = HANDLING): RaceEvent[] {
  const events: RaceEvent[] = [];
  for (const input of inputs) applyInput(world, input, track, handling);
  world.tick++;
  if (world.phase !== Phase.countdown) {
    moveVehicles(world, track, handling, events);
    resolveContacts(world, track, handling);
    resolveWeapons(world, track, handling);
    for (let index = 0; index < crowd.size; index++) judge(world, crowd.bodies[index], track, events);
  }
  advancePhase(world, events);
  return events;
}
