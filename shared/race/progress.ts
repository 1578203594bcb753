import { clamp, cyclic, magnitude } from '../math/scalar.ts';
import type { Vehicle } from '../sim/world.ts';
import type { Track } from '../track/track.ts';

// Samples are counted here from the start line of the vehicle's present lap, so they are negative behind it.

/** How far outside its own stretch's walls a vehicle may be before it has missed a gate. */
const STRAY_M = 2;

/** The sample of the gate that is passed as a vehicle's `gate` count goes up from `gate`. */
export function gateSample({ gates, samples }: Track, gate: number): number {
  return Math.floor(gate / gates.length) * samples.length + cyclic(gates, gate).sample;
}

/** The `gate` count of a vehicle that stands just after a sample, at or behind where `gate` was counted. */
export function gateCountAt(track: Track, sample: number, gate: number): number {
  let count = gate;
  while (gateSample(track, count - 1) > sample) count--;
  return count;
}

/** The nearest sample between the vehicle's last gate and its next, so never one of another stretch that passes close. */
export function nearestSample(vehicle: Vehicle, track: Track): number {
  const last = gateSample(track, vehicle.gate);
  let nearest = last;
  let least = Infinity;
  for (let index = gateSample(track, vehicle.gate - 1); index <= last; index++) {
    const { x, y } = cyclic(track.samples, index);
    const squared = (vehicle.x - x) * (vehicle.x - x) + (vehicle.y - y) * (vehicle.y - y);
    if (squared >= least) continue;
    least = squared;
    nearest = index;
  }
  return nearest;
}

/** Whether the vehicle has left the stretch that leads to its next gate, given its `nearestSample`. */
export function hasStrayed(vehicle: Vehicle, track: Track, sample: number): boolean {
  const { x, y, leftM, rightM } = cyclic(track.samples, sample);
  return magnitude(vehicle.x - x, vehicle.y - y) > Math.max(leftM, rightM) + STRAY_M;
}

/** How far round its present lap the vehicle has earned. One that has strayed is held at its last gate. */
export function lapDistanceM(vehicle: Vehicle, track: Track): number {
  const lastGateM = gateSample(track, vehicle.gate - 1) * track.spacingM;
  const sample = nearestSample(vehicle, track);
  if (hasStrayed(vehicle, track, sample)) return lastGateM;
  const { x, y, dirX, dirY } = cyclic(track.samples, sample);
  const aheadM = clamp((vehicle.x - x) * dirX + (vehicle.y - y) * dirY, -track.spacingM / 2, track.spacingM / 2);
  return clamp(sample * track.spacingM + aheadM, lastGateM, gateSample(track, vehicle.gate) * track.spacingM);
}

/** Metres of the race covered; negative on the grid. Places and gaps come from this. */
export function raceDistanceM(vehicle: Vehicle, track: Track): number {
  return vehicle.lapsDone * track.lengthM + lapDistanceM(vehicle, track);
}
