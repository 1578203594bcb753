import { cyclic, magnitude } from '../math/scalar.ts';
import type { Body } from '../sim/body.ts';
import { axis, Key } from '../sim/keys.ts';
import { TICK_S } from '../sim/time.ts';
import { Warning } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { hasStrayed, nearestSample } from './progress.ts';
import { startRespawn } from './respawn.ts';

/** The marshal looks five times a second. */
export const CHECK_TICKS = 8;
const WRONG_WAY_CHECKS = 6;
const STUCK_CHECKS = 15;
/** Slower than this, a vehicle is going neither way. */
const MOVING_SPEED = 1;

function checkDirection({ vehicle }: Body, track: Track): void {
  const sample = nearestSample(vehicle, track);
  const { dirX, dirY } = cyclic(track.samples, sample);
  const along = vehicle.vx * dirX + vehicle.vy * dirY;
  const across = vehicle.vy * dirX - vehicle.vx * dirY;
  if (along < -Math.max(MOVING_SPEED, Math.abs(across) / 2)) {
    vehicle.wrongWayChecks = Math.min(vehicle.wrongWayChecks + 1, WRONG_WAY_CHECKS);
  } else if (along > MOVING_SPEED || vehicle.wrongWayChecks < WRONG_WAY_CHECKS) {
    vehicle.wrongWayChecks = 0;
  }
  if (hasStrayed(vehicle, track, sample)) vehicle.warning = Warning.missedGate;
  else vehicle.warning = vehicle.wrongWayChecks === WRONG_WAY_CHECKS ? Warning.wrongWay : Warning.none;
}

/** Stuck is trying to move and getting nowhere. A driver who has parked is left in peace. */
function checkStuck({ vehicle, preset, fromX, fromY }: Body, tick: number): void {
  const sideways = preset.class === 'runner' ? axis(vehicle.keys, Key.left, Key.right) : 0;
  const isTrying = axis(vehicle.keys, Key.down, Key.up) !== 0 || sideways !== 0;
  const isStill = magnitude(vehicle.x - fromX, vehicle.y - fromY) < MOVING_SPEED * TICK_S;
  vehicle.stuckChecks = isTrying && isStill ? vehicle.stuckChecks + 1 : 0;
  if (vehicle.stuckChecks >= STUCK_CHECKS) startRespawn(vehicle, tick);
}

export function marshal(body: Body, track: Track, tick: number): void {
  checkDirection(body, track);
  checkStuck(body, tick);
}
