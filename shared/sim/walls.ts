import { Gap } from '../math/gap.ts';
import { clamp, magnitude } from '../math/scalar.ts';
import { cos, sin, wrapAngle } from '../math/trig.ts';
import { BARRIER_REACH_M, barriersNear } from '../track/tiles.ts';
import type { Barrier, Track } from '../track/track.ts';
import type { Body } from './body.ts';
import type { Handling } from './handling.ts';
import { forwardSpeed } from './readouts.ts';
import { TICK_S } from './time.ts';

/** Overlap this small is left alone. It is more than the rounding of a position. */
const SLOP_M = 0.005;
const MAX_PUSHES = 8;
/** A step of this share of the body's radius cannot carry its spine over a wall's. */
const STEP_SHARE = 0.7;
/** The sine of the steepest angle at which a wall still turns a vehicle along itself. */
const GRAZE_SINE = 0.985;
const GRAZE_MIN_SPEED = 0.2;
/** A slower vehicle is turned more gently, down to a share of the full rate. */
const GRAZE_FULL_SPEED = 15;
const GRAZE_MIN_SHARE = 0.25;

const gap = new Gap();

/** How deep the body is in the barrier that it overlaps most. Leaves the way toward that barrier in `gap`. */
function deepestOverlap(body: Body, track: Track): number {
  const { x, y } = body.vehicle;
  const barriers = barriersNear(track, x, y);
  if (barriers.length === 0) return 0;
  body.shapeAt(x, y);
  let deepest: Barrier | undefined;
  let depthM = 0;
  for (const barrier of barriers) {
    const overlapM = body.radiusM + barrier.radiusM - gap.measure(body, barrier);
    if (overlapM <= depthM) continue;
    depthM = overlapM;
    deepest = barrier;
  }
  if (deepest) gap.measure(body, deepest);
  return depthM;
}

/** Turns a vehicle that has grazed a wall toward running along it, so that it does not grind to a halt. */
function deflect({ vehicle, preset }: Body, { contact }: Handling): void {
  if (preset.class === 'runner') return;
  const into = gap.normalX * sin(vehicle.heading) - gap.normalY * cos(vehicle.heading);
  const speed = forwardSpeed(vehicle);
  const isGraze = into > 0 && into < GRAZE_SINE && speed > GRAZE_MIN_SPEED;
  if (into * vehicle.throttle > 0) {
    vehicle.throttle = Math.trunc(vehicle.throttle * (1 - into * into * (isGraze ? contact.wallFriction : 1 / 2))) + 0;
  }
  if (!isGraze) return;
  const wallOnRight = gap.normalX * cos(vehicle.heading) + gap.normalY * sin(vehicle.heading) > 0;
  const turn = Math.min(into, clamp(speed / GRAZE_FULL_SPEED, GRAZE_MIN_SHARE, 1) * contact.wallTurnRate * TICK_S);
  vehicle.heading = wrapAngle(vehicle.heading + (wallOnRight ? -turn : turn));
}

function rebound({ vehicle }: Body, { contact }: Handling): void {
  const { normalX, normalY } = gap;
  const knockInto = Math.max(0, vehicle.knockX * normalX + vehicle.knockY * normalY);
  vehicle.knockX -= (1 + contact.wallBounce) * knockInto * normalX;
  vehicle.knockY -= (1 + contact.wallBounce) * knockInto * normalY;

  const into = vehicle.vx * normalX + vehicle.vy * normalY;
  if (into <= 0) return;
  const along = vehicle.vy * normalX - vehicle.vx * normalY;
  const kept = Math.sign(along) * Math.max(0, Math.abs(along) - contact.wallFriction * into);
  vehicle.vx = -kept * normalY - contact.wallBounce * into * normalX;
  vehicle.vy = kept * normalX - contact.wallBounce * into * normalY;
}

/** A body that is wedged where it does not fit goes back to where it began the tick. */
function retreat({ vehicle, fromX, fromY, fromHeading }: Body): void {
  vehicle.x = fromX;
  vehicle.y = fromY;
  vehicle.heading = fromHeading;
  vehicle.vx = 0;
  vehicle.vy = 0;
}

/**
 * Retraces the body's whole move, pushes from other vehicles included, sliding it along any wall or prop on the way.
 * This comes last in a tick, so nothing can end inside or beyond one.
 */
export function confine(body: Body, track: Track, handling: Handling): void {
  const { vehicle } = body;
  const moveX = vehicle.x - body.fromX;
  const moveY = vehicle.y - body.fromY;
  const distance = magnitude(moveX, moveY);
  if (distance < BARRIER_REACH_M && barriersNear(track, vehicle.x, vehicle.y).length === 0) return;

  const steps = Math.floor(distance / (STEP_SHARE * body.radiusM)) + 1;
  let hasTouched = false;
  vehicle.x = body.fromX;
  vehicle.y = body.fromY;
  for (let step = 0; step < steps; step++) {
    vehicle.x += moveX / steps;
    vehicle.y += moveY / steps;
    for (let pushes = 0, depthM = deepestOverlap(body, track); depthM > SLOP_M; depthM = deepestOverlap(body, track)) {
      if (++pushes > MAX_PUSHES) {
        retreat(body);
        return;
      }
      vehicle.x -= gap.normalX * depthM;
      vehicle.y -= gap.normalY * depthM;
      if (!hasTouched) {
        body.bump(body.fromVx * gap.normalX + body.fromVy * gap.normalY);
        deflect(body, handling);
      }
      rebound(body, handling);
      hasTouched = true;
    }
  }
}
