import { between } from '#shared/math/random.ts';
import { lerp } from '#shared/math/scalar.ts';
import { brownianStep, scatterInDisc } from '#shared/math/scatter.ts';
import { TICK_S } from '#shared/sim/time.ts';
import type { Camera } from '../../view/camera.ts';
import { lightColour, vertexColour } from '../colour.ts';
import { addBillboard, addDecal, type Glyph, type Spot } from '../glyphs.ts';
import type { MovingLayers } from '../layers.ts';

export interface ParticleKind {
  readonly glyph: Glyph;
  readonly lifeS: number;
  readonly sizeM: readonly [from: number, to: number];
  readonly alpha: number;
  /** The most speed that it is thrown out with, sideways and upward. */
  readonly spread?: number;
  readonly lift?: number;
  /** It falls, and keeps its speed. All others drift by Brownian motion. */
  readonly gravity?: number;
  readonly shines?: boolean;
  /** It lies on the ground. */
  readonly flat?: boolean;
}

export const PARTICLES = {
  smoke: { glyph: 'puff', lifeS: 0.85, sizeM: [0.8, 2.6], alpha: 0.72, spread: 3, lift: 1.8 },
  dust: { glyph: 'puff', lifeS: 0.75, sizeM: [0.7, 2.4], alpha: 0.7, spread: 4, lift: 2.2 },
  trail: { glyph: 'puff', lifeS: 0.4, sizeM: [0.5, 1.1], alpha: 0.6, spread: 1, lift: 0.5 },
  fire: { glyph: 'puff', lifeS: 0.45, sizeM: [3, 1.2], alpha: 1, spread: 16, lift: 6 },
  ember: { glyph: 'puff', lifeS: 0.25, sizeM: [0.9, 0.2], alpha: 1, spread: 3, lift: 1 },
  clod: { glyph: 'solid', lifeS: 0.5, sizeM: [0.28, 0.2], alpha: 1, spread: 5, lift: 6, gravity: 25 },
  spark: { glyph: 'burst', lifeS: 0.4, sizeM: [0.75, 0.2], alpha: 1, spread: 13, lift: 7, gravity: 25 },
  drop: { glyph: 'puff', lifeS: 0.85, sizeM: [1.1, 0.4], alpha: 0.95, spread: 7, lift: 13, gravity: 26 },
  confetti: { glyph: 'solid', lifeS: 2, sizeM: [0.45, 0.4], alpha: 1, spread: 13, lift: 13, gravity: 9 },
  flash: { glyph: 'burst', lifeS: 0.16, sizeM: [2.5, 5], alpha: 1 },
  blaze: { glyph: 'glow', lifeS: 0.3, sizeM: [10, 14], alpha: 0.6, shines: true, flat: true },
  ring: { glyph: 'ring', lifeS: 0.6, sizeM: [2, 11], alpha: 0.8, flat: true },
} as const satisfies Record<string, ParticleKind>;

const MAX_PARTICLES = 900;

class Particle {
  kind: ParticleKind = PARTICLES.smoke;
  colour = 0;
  x = 0.5;
  y = 0.5;
  z = 0.5;
  vx = 0.5;
  vy = 0.5;
  vz = 0.5;
  /** From 0 to 1. */
  age = 1.5;
  scale = 0.5;
  turnRad = 0.5;
}

/** A fixed pool. When it is full the oldest particle makes way. */
export class Particles {
  /** The share of particles asked for that is made. */
  density = 1;
  private readonly pool = Array.from({ length: MAX_PARTICLES }, () => new Particle());
  private next = 0;
  private untilKickS = 0;

  /** A `count` with a fraction is met on average. */
  emit(kind: ParticleKind, count: number, at: Spot, colour: number, vx = 0, vy = 0): void {
    const wanted = kind.spread ? Math.floor(count * this.density + Math.random()) : count;
    for (let made = 0; made < wanted; made++) {
      const particle = this.pool[this.next];
      const thrown = scatterInDisc(Math.random, kind.spread ?? 0);
      this.next = (this.next + 1) % MAX_PARTICLES;
      particle.kind = kind;
      particle.colour = colour;
      particle.x = at.x;
      particle.y = at.y;
      particle.z = at.z ?? 0.3;
      particle.vx = vx + thrown.x;
      particle.vy = vy + thrown.y;
      particle.vz = (kind.lift ?? 0) * between(Math.random, 0.3, 1);
      particle.age = 0;
      particle.scale = between(Math.random, 0.7, 1.15);
      particle.turnRad = between(Math.random, -0.7, 0.7);
    }
  }

  clear(): void {
    for (const particle of this.pool) particle.age = 1;
  }

  advance(stepS: number): void {
    // Kicks come once a tick, so that smoke spreads alike at any frame rate.
    let kicks = 0;
    for (this.untilKickS -= stepS; this.untilKickS < 0; this.untilKickS += TICK_S) kicks++;
    for (const particle of this.pool) {
      if (particle.age >= 1) continue;
      const { lifeS, gravity, spread } = particle.kind;
      for (let kick = 0; kick < kicks && spread && !gravity; kick++) {
        particle.vx = brownianStep(Math.random, particle.vx);
        particle.vy = brownianStep(Math.random, particle.vy);
      }
      particle.vz -= (gravity ?? 0) * stepS;
      particle.x += particle.vx * stepS;
      particle.y += particle.vy * stepS;
      particle.z = Math.max(particle.z + particle.vz * stepS, 0);
      particle.age += stepS / lifeS / particle.scale;
    }
  }

  draw(camera: Camera, { decals, sprites }: MovingLayers): void {
    for (const particle of this.pool) {
      const { kind, age } = particle;
      if (age >= 1 || !camera.sees(particle.x, particle.y, 5)) continue;
      const sizeM = lerp(kind.sizeM[0], kind.sizeM[1], age * (2 - age)) * particle.scale;
      const alpha = kind.alpha * (kind.gravity ? Math.min(1, 4 - 4 * age) : 1 - age * age);
      const colour = (kind.shines ? lightColour : vertexColour)(particle.colour, alpha);
      const turnRad = particle.turnRad * (kind.gravity ? 20 * age : 1 + age);
      if (kind.flat) addDecal(decals, kind.glyph, { x: particle.x, y: particle.y }, 0, sizeM, sizeM, colour);
      else addBillboard(sprites, kind.glyph, particle, camera.axes, sizeM, colour, turnRad);
    }
  }
}
