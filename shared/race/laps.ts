import { crossingShare, sideOf } from '../math/geometry.ts';
import { cyclic } from '../math/scalar.ts';
import type { Body } from '../sim/body.ts';
import { raceClockMs } from '../sim/readouts.ts';
import { TICK_MS } from '../sim/time.ts';
import { Phase, Status, Warning, type World } from '../sim/world.ts';
import type { Gate, Track } from '../track/track.ts';
import type { RaceEvent } from './events.ts';
import { isMode, lapLimitTicks } from './setup.ts';

/** After the winner, the rest have this long to finish, or the winner's best lap if that is longer. */
const MIN_GRACE_MS = 30_000;
/** The least that the `gate` field holds. */
const MIN_GATE = -0x8000;

/** How far through the tick the body crossed a gate, forward or backward as asked; -1 if it did not. */
function crossing({ vehicle, fromX, fromY }: Body, gate: Gate, forward: boolean): number {
  const isBehind = sideOf(gate, vehicle.x, vehicle.y) > 0;
  return isBehind === forward ? -1 : crossingShare({ ax: fromX, ay: fromY, bx: vehicle.x, by: vehicle.y }, gate);
}

function completeLap(world: World, { vehicle, seat }: Body, atMs: number, track: Track, events: RaceEvent[]): void {
  const lapMs = atMs - vehicle.lapStartMs;
  vehicle.lapsDone++;
  events.push({
    kind: 'lap',
    seat,
    lap: vehicle.lapsDone,
    startMs: vehicle.lapStartMs,
    lapMs,
    touched: vehicle.touched === 1,
  });
  vehicle.lastLapMs = lapMs;
  vehicle.bestLapMs = Math.min(vehicle.bestLapMs || lapMs, lapMs);
  vehicle.lapStartMs = atMs;
  vehicle.touched = 0;
  world.deadlineTick = world.tick + lapLimitTicks(track);
  if (vehicle.lapsDone < world.laps) return;

  vehicle.status = Status.finished;
  vehicle.finishMs = atMs;
  vehicle.warning = Warning.none;
  events.push({ kind: 'finish', seat, finishMs: atMs });
}

/** Gates count only in order, and driving back through one takes it off the count again. */
export function passGates(world: World, body: Body, track: Track, events: RaceEvent[]): void {
  const { vehicle } = body;
  const share = crossing(body, cyclic(track.gates, vehicle.gate), true);
  if (share < 0) {
    if (vehicle.gate > MIN_GATE && crossing(body, cyclic(track.gates, vehicle.gate - 1), false) >= 0) vehicle.gate--;
  } else if (vehicle.gate < track.gates.length) {
    vehicle.gate++;
  } else {
    vehicle.gate = 1;
    if (vehicle.status !== Status.racing || world.phase !== Phase.racing) return;
    completeLap(world, body, Math.round(raceClockMs(world, world.tick - 1 + share)), track, events);
  }
}

/** In a time trial no one is racing the winner, so there is no grace period to run out. */
function startGrace(world: World): void {
  let graceMs = 0;
  for (const { finishMs, bestLapMs } of world.vehicles)
    if (finishMs > 0) graceMs = Math.max(graceMs, MIN_GRACE_MS, bestLapMs);
  if (graceMs > 0 && !isMode(world, 'time-trial')) world.endTick = world.tick + Math.ceil(graceMs / TICK_MS);
}

/** Starts the race, and ends it when no one is left racing, the grace period is over or no one is getting anywhere. */
export function advancePhase(world: World, events: RaceEvent[]): void {
  if (world.phase === Phase.countdown && world.tick >= world.startTick) {
    world.phase = Phase.racing;
    events.push({ kind: 'start' });
  } else if (world.phase === Phase.racing) {
    if (world.endTick === 0 && events.length > 0) startGrace(world);
    const isTimeUp = world.tick >= (world.endTick || world.deadlineTick);
    if (!isTimeUp && world.vehicles.some((vehicle) => vehicle.status === Status.racing)) return;
    world.phase = Phase.over;
    events.push({ kind: 'over' });
  }
}
