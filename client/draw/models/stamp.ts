import type { Quads } from '../quads.ts';
import { GLOWING, type Model, PAINTED, type Vector } from './shapes.ts';

/** Red, green and blue multipliers of a face's colour. */
export interface Light {
  readonly ambient: Vector;
  readonly sun: Vector;
}

export const DAYLIGHT: Light = { ambient: [0.6, 0.63, 0.76], sun: [0.56, 0.5, 0.32] };
/** The unit vector to the sun, in the world: it stands in the west, a little to the south. */
export const TO_SUN: Vector = [-0.58, 0.22, 0.784];

export interface Placement {
  x: number;
  y: number;
  z?: number;
  heading: number;
  scale?: number;
  /** Scales the model's length and its height, on top of `scale`. */
  stretch?: number;
  rise?: number;
  /** Slopes: how much the model rises for each metre forward, and to its right. */
  pitch?: number;
  roll?: number;
  paint?: number;
  alpha?: number;
}

/** Adds a model to the quads, placed in the world and lit. It runs for every face of every vehicle in every frame. */
export function stamp(quads: Quads, model: Model, place: Placement, { ambient, sun }: Light): void {
  const { x, y, z = 0, scale = 1, stretch = 1, rise = 1, pitch = 0, roll = 0, paint = 0xffffff, alpha = 1 } = place;
  const sin = Math.sin(place.heading);
  const cos = Math.cos(place.heading);
  const sunRight = TO_SUN[0] * cos + TO_SUN[1] * sin;
  const sunAhead = TO_SUN[0] * sin - TO_SUN[1] * cos;
  quads.reserve(model.length);
  for (const { corners, normal, colour } of model) {
    const lit = Math.max(0, normal[0] * sunRight + normal[1] * sunAhead + normal[2] * TO_SUN[2]);
    // The sky is brighter overhead, which keeps faces in the shade apart.
    const sky = 0.94 + 0.06 * normal[2] + 0.05 * (normal[0] * sin - normal[1] * cos);
    let shaded = (255 * alpha) << 24;
    for (let channel = 0; channel < 3; channel++) {
      const shift = 16 - 8 * channel;
      const tint = colour & PAINTED ? ((paint >> shift) & 0xff) / 255 : 1;
      const light = colour & GLOWING ? 1 : ambient[channel] * sky + sun[channel] * lit;
      shaded |= (Math.min(((colour >> shift) & 0xff) * tint * light, 255) * alpha) << (8 * channel);
    }
    for (let at = 0; at < 12; at += 3) {
      const right = corners[at] * scale;
      const ahead = corners[at + 1] * scale * stretch;
      const up = corners[at + 2] * scale * rise + ahead * pitch + right * roll;
      quads.vertex(x + right * cos + ahead * sin, y + right * sin - ahead * cos, z + up, shaded);
    }
  }
}

/** The place in the world of a point of a placed model's floor. */
export function offsetFrom(
  { x, y, heading }: Pick<Placement, 'x' | 'y' | 'heading'>,
  rightM: number,
  aheadM: number,
): { x: number; y: number } {
  const sin = Math.sin(heading);
  const cos = Math.cos(heading);
  return { x: x + rightM * cos + aheadM * sin, y: y + rightM * sin - aheadM * cos };
}
