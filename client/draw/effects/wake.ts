import { distanceBetween } from '#shared/math/geometry.ts';
import { clamp } from '#shared/math/scalar.ts';
import { gunOf, isAirborne, isBoosting, isBoostReady, slipSpeed, speedOf } from '#shared/sim/readouts.ts';
import type { CueKind } from '../../view/cues.ts';
import type { Shot } from '../../view/shot.ts';
import { CREAM, INK, mix, WHITE, YELLOW } from '../colour.ts';
import { offsetFrom } from '../models/stamp.ts';
import { SHIRTS } from '../models/trackside.ts';
import type { Look } from '../world/looks.ts';
import type { Actor } from './actor.ts';
import { Marks, type Tread } from './marks.ts';
import { PARTICLES, Particles } from './particles.ts';

export const ORANGE = 0xff7a1a;
export const BOOST_BLUE = 0x4fdcff;
const MARK_STEP_M = 1.3;
/** A vehicle that has moved further than this since its last mark did not drive there. */
const MAX_MARK_M = 9;

const isLoose = ({ surface }: Actor): boolean => surface === 'grass' || surface === 'sand' || surface === 'snow';

/** From 0 to 1. */
function skid({ vehicle, preset, stance }: Actor): number {
  if (preset.class !== 'car') return 0;
  const locked = stance.braking && speedOf(vehicle) > 12 ? 0.45 : 0;
  return clamp((Math.abs(slipSpeed(vehicle)) - 2.5) / 5, locked, 1);
}

function treadOf(actor: Actor, look: Look): Tread | undefined {
  const { preset, surface } = actor;
  const widthM = { car: 0.38, tank: 0.7, runner: 0.2 }[preset.class];
  if (isLoose(actor)) return { widthM, colour: mix(look.mottle, INK, look.dark ? 0.9 : 0.45), alpha: 0.3 };
  const alpha = preset.class === 'tank' ? 0.1 * Math.abs(actor.stance.steer) : 0.42 * skid(actor);
  return alpha > 0.03 ? { widthM, colour: surface === 'ice' ? WHITE : 0x10111c, alpha } : undefined;
}

/** Smoke and dust take the light of their surroundings. */
const lit = (colour: number, { dark }: Look): number => (dark ? mix(colour, 0x3c4080, 0.55) : colour);

/** All that vehicles leave behind them, on the ground and in the air. */
export class Wake {
  readonly particles = new Particles();
  readonly marks = new Marks();

  follow(actor: Actor, shot: Shot, look: Look): void {
    const { vehicle, preset, stance } = actor;
    const grounded = !isAirborne(vehicle, shot.tick) && actor.surface !== 'water';
    const wheels = [-1, 1].map((side) => offsetFrom(stance, side * 0.41 * preset.widthM, -0.3 * preset.lengthM));
    const tread = grounded ? treadOf(actor, look) : undefined;
    const ends = actor.markEnds ?? wheels;
    const movedM = distanceBetween(ends[0], wheels[0]);
    if (tread && movedM > MARK_STEP_M && movedM < MAX_MARK_M) {
      for (const side of [0, 1]) this.marks.add(ends[side], wheels[side], tread);
    }
    actor.markEnds = tread && movedM <= MARK_STEP_M ? ends : wheels;
    if (!grounded || !shot.camera.sees(stance.x, stance.y, 20)) return;
    for (const wheel of wheels) {
      // Somewhere along the way that it came in this frame, so that a low frame rate leaves no clumps.
      const backS = Math.random() * shot.stepS;
      this.spray(actor, { x: wheel.x - vehicle.vx * backS, y: wheel.y - vehicle.vy * backS }, shot, look);
    }
  }

  burst(kind: CueKind, actor: Actor, look: Look): void {
    const { particles } = this;
    const { vehicle, stance, preset } = actor;
    const at = { x: stance.x, y: stance.y, z: stance.z + 0.8 };
    const [vx, vy] = [vehicle.vx / 2, vehicle.vy / 2];
    switch (kind) {
      case 'bumps':
        particles.emit(PARTICLES.spark, Math.min(4 + vehicle.bumpSpeed, 22), at, YELLOW, vx, vy);
        particles.emit(PARTICLES.clod, vehicle.bumpSpeed / 3, at, stance.paint, vx, vy);
        break;
      case 'shots': {
        const muzzle = {
          ...offsetFrom({ ...at, heading: stance.turret }, 0, (gunOf(preset)?.barrelM ?? 0) + 1),
          z: 1.7,
        };
        particles.emit(PARTICLES.smoke, 7, muzzle, lit(CREAM, look), vx, vy);
        particles.emit(PARTICLES.flash, 1, muzzle, YELLOW, vehicle.vx, vehicle.vy);
        particles.emit(PARTICLES.blaze, 1, muzzle, ORANGE);
        break;
      }
      case 'hits':
        this.explode(at, 1);
        break;
      case 'splashes':
        particles.emit(PARTICLES.ring, 3, at, WHITE);
        for (const colour of [0x9fe4f8, WHITE]) particles.emit(PARTICLES.drop, 24, at, lit(colour, look));
        break;
      case 'boosts':
        particles.emit(PARTICLES.ring, 1, at, BOOST_BLUE, vx, vy);
        break;
      case 'landings':
        particles.emit(PARTICLES.dust, 12, { ...at, z: 0.3 }, lit(CREAM, look), vx, vy);
        particles.emit(PARTICLES.spark, 8, { ...at, z: 0.2 }, YELLOW, vx, vy);
        break;
      case 'respawns':
        particles.emit(PARTICLES.ring, 2, at, stance.paint);
    }
  }

  /** A `size` of 1 is a direct hit. */
  explode(at: { x: number; y: number; z: number }, size: number): void {
    const { particles } = this;
    particles.emit(PARTICLES.blaze, 1, at, ORANGE);
    particles.emit(PARTICLES.smoke, 12 * size, at, 0x4a4658);
    for (const colour of [0xf0453a, ORANGE, YELLOW]) particles.emit(PARTICLES.fire, 6 * size, at, colour);
    particles.emit(PARTICLES.spark, 16 * size, at, YELLOW);
    particles.emit(PARTICLES.flash, 1, at, CREAM);
  }

  celebrate({ stance, vehicle }: Actor): void {
    const at = { x: stance.x, y: stance.y, z: 3 };
    for (const colour of SHIRTS)
      this.particles.emit(PARTICLES.confetti, 14, at, colour, 0.6 * vehicle.vx, 0.6 * vehicle.vy);
  }

  private spray(actor: Actor, wheel: { x: number; y: number }, { stepS, tick, handling }: Shot, look: Look): void {
    const { particles } = this;
    const { vehicle, stance, preset, surface } = actor;
    const [vx, vy] = [vehicle.vx / 4, vehicle.vy / 4];
    if (isLoose(actor)) {
      const amount = stepS * stance.pace * Math.min(preset.mass, 1.3);
      const dust = mix(surface === 'grass' ? look.verge : look.surfaces[surface], WHITE, 0.35);
      particles.emit(PARTICLES.dust, 22 * amount, wheel, lit(dust, look), vx, vy);
      particles.emit(PARTICLES.clod, 14 * amount, wheel, lit(mix(look.mottle, INK, 0.2), look), vx, vy);
    } else {
      particles.emit(PARTICLES.smoke, 30 * stepS * skid(actor), wheel, lit(WHITE, look), vx, vy);
    }
    if (isBoostReady(vehicle, handling)) {
      const full = vehicle.charge >= handling.drift.fullChargeTicks;
      particles.emit(PARTICLES.spark, (full ? 45 : 22) * stepS, wheel, full ? BOOST_BLUE : YELLOW, 2 * vx, 2 * vy);
    }
    if (isBoosting(vehicle, tick)) particles.emit(PARTICLES.ember, 30 * stepS, wheel, ORANGE, vx, vy);
  }
}
