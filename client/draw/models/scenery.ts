import { createRandom, type Random } from '#shared/math/random.ts';
import type { PropKind } from '#shared/track/kinds.ts';
import type { SceneryKind } from '#shared/track/scenery.ts';
import type { Look } from '../world/looks.ts';
import { NATURE } from './nature.ts';
import type { Model } from './shapes.ts';
import { STRUCTURES } from './structures.ts';

type Kind = SceneryKind | PropKind | 'boat';

/** Makes a model with a radius of 1. */
export type Maker = (random: Random, look: Look) => Model;

const MAKERS: Record<Kind, Maker> = { ...NATURE, ...STRUCTURES };
const VARIANTS = 8;

const made = new Map<Look, Map<string, Model>>();

/** `variant` is in [0, 1). */
export function sceneryModel(kind: Kind, variant: number, look: Look): Model {
  const number = Math.floor(variant * VARIANTS);
  const models = made.get(look) ?? new Map<string, Model>();
  const model = models.get(kind + number) ?? MAKERS[kind](createRandom(number), look);
  made.set(look, models.set(kind + number, model));
  return model;
}
