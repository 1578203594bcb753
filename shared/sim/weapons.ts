import { Gap } from '../math/gap.ts';
import type { Segment } from '../math/geometry.ts';
import { clamp } from '../math/scalar.ts';
import { cos, sin, turnBetween, wrapAngle } from '../math/trig.ts';
import { barriersNear } from '../track/tiles.ts';
import type { Track } from '../track/track.ts';
import { type Body, compareVehicles } from './body.ts';
import type { Crowd } from './crowd.ts';
import { counted, toFloat32 } from './fields.ts';
import type { Gun, Handling } from './handling.ts';
import { aimRad, axis, Key, type KeyState } from './keys.ts';
import { isAirborne, isImmune, isSolid, isStunned } from './readouts.ts';
import { TICK_S } from './time.ts';
import type { Shell, Vehicle, World } from './world.ts';

const gap = new Gap();

/** Under a pointer the turret holds its heading in the world. Left to its keys, it is carried round by the hull. */
export function aimTurret({ vehicle, fromHeading }: Body, gun: Gun, keys: KeyState): void {
  const aim = aimRad(keys);
  const turn =
    aim === undefined
      ? turnBetween(fromHeading, vehicle.heading) + axis(keys, Key.turretLeft, Key.turretRight) * gun.keyRate * TICK_S
      : clamp(turnBetween(vehicle.turret, aim), -gun.aimRate * TICK_S, gun.aimRate * TICK_S);
  vehicle.turret = wrapAngle(vehicle.turret + turn);
}

export function isLoaded(vehicle: Vehicle, gun: Gun, tick: number): boolean {
  return vehicle.fireTick === 0 || tick >= vehicle.fireTick + gun.reloadTicks;
}

/** Shells keep an order that owes nothing to seats, since the first of two to reach a vehicle is the one that hits. */
function compareShells(a: Shell, b: Shell): number {
  return a.expiryTick - b.expiryTick || a.x - b.x || a.y - b.y || a.vx - b.vx || a.vy - b.vy;
}

/** Starts the wind-up on a press of fire, and lets the shell go at its end. A ghost can neither be hit nor shoot. */
export function workGun(world: World, { vehicle, seat }: Body, gun: Gun, keys: KeyState, { shell }: Handling): void {
  const { tick } = world;
  if (keys & Key.fire && isLoaded(vehicle, gun, tick) && isSolid(vehicle, tick) && !isStunned(vehicle, tick)) {
    vehicle.fireTick = tick + gun.windUpTicks;
  }
  if (tick !== vehicle.fireTick) return;
  vehicle.shots = counted(vehicle.shots);
  world.shells.push({
    x: toFloat32(vehicle.x + gun.pivotM * sin(vehicle.heading)),
    y: toFloat32(vehicle.y - gun.pivotM * cos(vehicle.heading)),
    vx: toFloat32(shell.speed * sin(vehicle.turret)),
    vy: toFloat32(-shell.speed * cos(vehicle.turret)),
    owner: seat,
    expiryTick: tick + shell.lifeTicks,
  });
  world.shells.sort(compareShells);
}

function strike(target: Body, shell: Shell, tick: number, { shell: rules }: Handling): void {
  const { vehicle, preset } = target;
  const knock = rules.knock / Math.max(preset.mass, 1) / rules.speed;
  vehicle.vx *= rules.speedKept;
  vehicle.vy *= rules.speedKept;
  vehicle.throttle = Math.trunc(vehicle.throttle * rules.speedKept * rules.speedKept) + 0;
  target.push(shell.vx * knock, shell.vy * knock);
  vehicle.spin = (shell.x - vehicle.x) * shell.vy > (shell.y - vehicle.y) * shell.vx ? 1 : -1;
  vehicle.stunEndTick = tick + 1 + rules.stunTicks;
  vehicle.charge = 0;
  vehicle.touched = 1;
  vehicle.hits = counted(vehicle.hits);
}

/** How far along its path the shell meets a wall or prop; more than 1 if it does not. */
function shareToBarrier(path: Segment, radiusM: number, track: Track): number {
  let share = 2;
  for (const barrier of barriersNear(track, path.ax, path.ay)) {
    if (gap.measure(path, barrier) < radiusM + barrier.radiusM) share = Math.min(share, gap.share);
  }
  return share;
}

/** Moves a shell on by a tick. Returns whether it is still in flight. */
function fly(shell: Shell, tick: number, crowd: Crowd, track: Track, handling: Handling): boolean {
  const { radiusM, speed } = handling.shell;
  const path = { ax: shell.x, ay: shell.y, bx: shell.x + shell.vx * TICK_S, by: shell.y + shell.vy * TICK_S };
  let nearest = shareToBarrier(path, radiusM, track);
  let target: Body | undefined;
  const count = crowd.gather(shell.x, shell.y, radiusM + speed * TICK_S);
  for (let found = 0; found < count; found++) {
    const body = crowd.found[found];
    const { vehicle } = body;
    if (body.seat === shell.owner || isImmune(vehicle, tick, handling) || isAirborne(vehicle, tick)) continue;
    if (gap.measure(path, body.shapeAt(vehicle.x, vehicle.y)) >= radiusM + body.radiusM) continue;
    if (gap.share < nearest || (gap.share === nearest && target && compareVehicles(vehicle, target.vehicle) < 0)) {
      nearest = gap.share;
      target = body;
    }
  }
  if (target) strike(target, shell, tick, handling);
  shell.x = toFloat32(path.bx);
  shell.y = toFloat32(path.by);
  return nearest > 1 && tick < shell.expiryTick;
}

/** The crowd's solid bodies must have been filed. */
export function flyShells({ shells, tick }: World, crowd: Crowd, track: Track, handling: Handling): void {
  let kept = 0;
  for (const shell of shells) if (fly(shell, tick, crowd, track, handling)) shells[kept++] = shell;
  if (kept < shells.length) shells.length = kept;
}
