import type { Point } from './geometry.ts';
import type { Random } from './random.ts';
import { cos, sin, TAU } from './trig.ts';

// Every scatter is centred on the origin.

export function scatterInRectangle(random: Random, width: number, height: number): Point {
  return { x: (random() - 0.5) * width, y: (random() - 0.5) * height };
}

function onCircle(random: Random, radius: number): Point {
  const angle = random() * TAU;
  return { x: radius * cos(angle), y: radius * sin(angle) };
}

/** Dense at the centre. */
export function scatterInDisc(random: Random, radius: number): Point {
  return onCircle(random, radius * random());
}

export function scatterEvenlyInDisc(random: Random, radius: number): Point {
  return onCircle(random, radius * Math.sqrt(random()));
}

/** The mean of `draws` draws, in [-1, 1): 2 draws give a soft bias toward 0, and 6 a cloud. */
export function bell(random: Random, draws: number): number {
  let sum = 0;
  for (let draw = 0; draw < draws; draw++) sum += random();
  return (2 * sum) / draws - 1;
}

export function scatterInBell(random: Random, radius: number, draws: number): Point {
  return { x: radius * bell(random, draws), y: radius * bell(random, draws) };
}

/** One step of Brownian motion along one axis: the velocity after a random kick and friction. */
export function brownianStep(random: Random, velocity: number, kick = 0.5, friction = 0.9): number {
  return (velocity + (2 * random() - 1) * kick) * friction;
}
