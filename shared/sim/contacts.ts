import { Gap } from '../math/gap.ts';
import { lerp, magnitude } from '../math/scalar.ts';
import { cos, sin } from '../math/trig.ts';
import { type Body, compareVehicles } from './body.ts';
import type { Crowd } from './crowd.ts';
import type { Handling } from './handling.ts';
import { isAirborne } from './readouts.ts';

/** Keeps a quick test from ever ruling out what the exact one would find. */
const ROUNDING_M = 1e-3;

const gap = new Gap();

/** Two bodies exchange momentum along the normal from a to b, unless they are already separating. */
export function exchangeMomentum(a: Body, b: Body, normalX: number, normalY: number, bounce: number): void {
  const closing = (a.vehicle.vx - b.vehicle.vx) * normalX + (a.vehicle.vy - b.vehicle.vy) * normalY;
  if (closing <= 0) return;
  const change = ((1 + bounce) * closing) / (a.preset.mass + b.preset.mass);
  a.push(-change * b.preset.mass * normalX, -change * b.preset.mass * normalY);
  b.push(change * a.preset.mass * normalX, change * a.preset.mass * normalY);
  a.bump(closing);
  b.bump(closing);
}

/** Rules out, cheaply, a neighbour that stayed clear ahead, behind or to one side all through the tick. */
function mayTouch(a: Body, b: Body): boolean {
  a.face();
  b.face();
  const dx = b.vehicle.x - a.vehicle.x;
  const dy = b.vehicle.y - a.vehicle.y;
  const moveX = dx - (b.fromX - a.fromX);
  const moveY = dy - (b.fromY - a.fromY);
  const { forwardX, forwardY } = a;
  const aheadM = Math.abs(dx * forwardX + dy * forwardY) - Math.abs(moveX * forwardX + moveY * forwardY);
  const asideM = Math.abs(dy * forwardX - dx * forwardY) - Math.abs(moveY * forwardX - moveX * forwardY);
  const swingM = (b.halfLengthM - b.radiusM) * Math.abs(b.forwardY * forwardX - b.forwardX * forwardY);
  return Math.max(aheadM - a.halfLengthM - b.halfLengthM, asideM - a.radiusM - b.radiusM - swingM) < ROUNDING_M;
}

/** Shapes whose spines cross have no gap to give a direction, so they part along the line of their centres, or sideways. */
function chooseNormal(a: Body, b: Body): void {
  const dx = b.fromX - a.fromX;
  const dy = b.fromY - a.fromY;
  const distance = magnitude(dx, dy);
  gap.normalX = distance > 0 ? dx / distance : cos(a.vehicle.heading);
  gap.normalY = distance > 0 ? dy / distance : sin(a.vehicle.heading);
}

/**
 * Follows two bodies through the tick in steps too short to pass through each other. Returns how deep they end up
 * past their first touch, along the normal left in `gap`, or -1 if they never touch.
 */
function sweep(a: Body, b: Body): number {
  const moveX = b.vehicle.x - b.fromX - (a.vehicle.x - a.fromX);
  const moveY = b.vehicle.y - b.fromY - (a.vehicle.y - a.fromY);
  const touchM = a.radiusM + b.radiusM;
  const steps = Math.floor((2 * magnitude(moveX, moveY)) / touchM) + 1;
  for (let step = 1; step <= steps; step++) {
    const share = step / steps;
    a.shapeAt(lerp(a.fromX, a.vehicle.x, share), lerp(a.fromY, a.vehicle.y, share));
    b.shapeAt(lerp(b.fromX, b.vehicle.x, share), lerp(b.fromY, b.vehicle.y, share));
    if (gap.measure(a, b) >= touchM) continue;
    if (gap.normalX === 0 && gap.normalY === 0) chooseNormal(a, b);
    return Math.max(0, touchM - gap.distance - (moveX * gap.normalX + moveY * gap.normalY) * (1 - share));
  }
  return -1;
}

function resolve(a: Body, b: Body, bounce: number): void {
  const depthM = sweep(a, b);
  if (depthM < 0) return;
  const { normalX, normalY } = gap;
  const perMass = depthM / (a.preset.mass + b.preset.mass);
  a.vehicle.x -= normalX * perMass * b.preset.mass;
  a.vehicle.y -= normalY * perMass * b.preset.mass;
  b.vehicle.x += normalX * perMass * a.preset.mass;
  b.vehicle.y += normalY * perMass * a.preset.mass;
  exchangeMomentum(a, b, normalX, normalY, bounce);
  a.vehicle.touched = 1;
  b.vehicle.touched = 1;
}

type Pair = readonly [Body, Body];

function comparePairs(first: Pair, second: Pair): number {
  return compareVehicles(first[0].vehicle, second[0].vehicle) || compareVehicles(first[1].vehicle, second[1].vehicle);
}

/**
 * Files the solid bodies in the crowd, and resolves their contacts one at a time, since summing simultaneous impulses
 * adds energy. The order comes from their positions.
 */
export function collideVehicles(crowd: Crowd, tick: number, handling: Handling): void {
  let pairs: Pair[] | undefined;
  for (let index = 0; index < crowd.size; index++) {
    const body = crowd.bodies[index];
    const count = crowd.fileAmong(index, tick);
    for (let found = 0; found < count; found++) {
      const other = crowd.found[found];
      if (!mayTouch(body, other) || isAirborne(body.vehicle, tick) !== isAirborne(other.vehicle, tick)) continue;
      const isFirst = compareVehicles(body.vehicle, other.vehicle) < 0;
      if (sweep(isFirst ? body : other, isFirst ? other : body) < 0) continue;
      pairs ??= [];
      pairs.push(isFirst ? [body, other] : [other, body]);
    }
  }
  if (pairs) for (const [a, b] of pairs.sort(comparePairs)) resolve(a, b, handling.contact.vehicleBounce);
}

/** How far from every other vehicle a ghost must be to turn solid, and how long it then waits to look again. */
const GHOST_CLEARANCE_M = 1.5;
const GHOST_RETRY_TICKS = 8;

/** A vehicle that is about to turn solid on top of another stays a ghost. */
export function prolongGhosts({ bodies, size }: Crowd, tick: number): void {
  for (let index = 0; index < size; index++) {
    const { vehicle, halfLengthM } = bodies[index];
    for (let other = 0; other < size && vehicle.ghostEndTick === tick; other++) {
      const neighbour = bodies[other];
      const distance = magnitude(neighbour.vehicle.x - vehicle.x, neighbour.vehicle.y - vehicle.y);
      if (other !== index && distance < halfLengthM + neighbour.halfLengthM + GHOST_CLEARANCE_M) {
        vehicle.ghostEndTick = tick + GHOST_RETRY_TICKS;
      }
    }
  }
}
