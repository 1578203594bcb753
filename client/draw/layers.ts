import type { Quads } from './quads.ts';

/** What stands still. It grows as more of the world comes into view. */
export const STILL_LAYERS = ['ground', 'water', 'solids', 'lights'] as const;
export type StillLayers = Record<(typeof STILL_LAYERS)[number], Quads>;

/**
 * What is rebuilt for every frame. Decals lie on the ground, the followed vehicle shows through whatever hides it, glass
 * is see-through, and sprites hang in the air.
 */
export const MOVING_LAYERS = ['decals', 'solids', 'followed', 'glass', 'sprites'] as const;
export type MovingLayers = Record<(typeof MOVING_LAYERS)[number], Quads>;

export function byLayer<Name extends string, Item>(
  names: readonly Name[],
  make: (name: Name) => Item,
): Record<Name, Item> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Item>;
}
