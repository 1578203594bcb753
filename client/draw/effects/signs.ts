import { headingOf } from '#shared/math/trig.ts';
import { gunOf, isBoosting, isImmune, isOnTrack, isStunned, presetOf, raceClockMs } from '#shared/sim/readouts.ts';
import type { Shell } from '#shared/sim/world.ts';
import type { Shot } from '../../view/shot.ts';
import { CREAM, INK, lightColour, RED, vertexColour, WHITE, YELLOW } from '../colour.ts';
import { addBillboard, addDecal } from '../glyphs.ts';
import type { MovingLayers } from '../layers.ts';
import { offsetFrom } from '../models/stamp.ts';
import type { Actor } from './actor.ts';
import { BOOST_BLUE, ORANGE } from './wake.ts';

// Lights and symbols that show a state for as long as it lasts.

export const SHELL_HEIGHT_M = 1.6;
const SIGHT_ARROWS = 7;

const FIND_YOURSELF_MS = 1500;

export function addLamps({ stance, preset }: Actor, dark: boolean, { decals }: MovingLayers): void {
  if (preset.class === 'runner') {
    if (dark) addDecal(decals, 'glow', { x: stance.x, y: stance.y }, 0, 6, 6, lightColour(stance.paint, 0.5));
    return;
  }
  const tail = offsetFrom(stance, 0, -preset.lengthM / 2 - 0.5);
  const strength = (stance.braking ? 0.45 : 0) + (dark ? 0.25 : 0);
  if (strength > 0) addDecal(decals, 'glow', tail, stance.heading, 4, 3.2, lightColour(0xff2418, strength));
  if (!dark) return;
  addDecal(
    decals,
    'beam',
    offsetFrom(stance, 0, preset.lengthM / 2 + 6.5),
    stance.heading,
    9,
    14,
    lightColour(0xfff0c0, 0.4),
  );
  addDecal(
    decals,
    'glow',
    offsetFrom(stance, 0, 0),
    stance.heading,
    preset.widthM + 3,
    preset.lengthM + 3,
    lightColour(stance.paint, 0.5),
  );
}

/** A dark spot straight below, which shows where a jump will come down. */
export function addFootprint({ stance, preset }: Actor, { decals }: MovingLayers): void {
  const colour = vertexColour(INK, 0.5 * stance.alpha);
  addDecal(decals, 'glow', offsetFrom(stance, 0, 0), stance.heading, preset.widthM + 2, preset.lengthM + 2.4, colour);
}

export function addBoostFlames(
  { stance, preset, vehicle }: Actor,
  shot: Shot,
  { sprites, decals }: MovingLayers,
): void {
  if (!isBoosting(vehicle, shot.tick)) return;
  const flicker = shot.reducedMotion ? 1 : 1 + 0.18 * Math.sin(2.3 * shot.tick);
  const lengthM = flicker * Math.min(1.2 + (vehicle.boostEndTick - shot.tick) / 5, 3.8);
  for (const side of [-0.22, 0.22]) {
    for (const [colour, share] of [
      [ORANGE, 1],
      [YELLOW, 0.7],
      [BOOST_BLUE, 0.36],
    ]) {
      const at = offsetFrom(stance, side * preset.widthM, -(preset.lengthM * stance.scale + share * lengthM) / 2);
      addDecal(
        sprites,
        'flame',
        { ...at, z: stance.z + 0.6 },
        stance.heading,
        0.4 + 0.6 * share,
        share * lengthM,
        vertexColour(colour),
      );
    }
  }
  addDecal(
    decals,
    'glow',
    offsetFrom(stance, 0, -preset.lengthM / 2 - 1.5),
    stance.heading,
    5,
    7,
    lightColour(ORANGE, 0.4),
  );
}

/** A glow that swells at the muzzle, and arrows along the line of fire. */
export function addWindUp({ stance, preset }: Actor, { camera }: Shot, { sprites, decals }: MovingLayers): void {
  const gun = gunOf(preset);
  if (!gun || stance.windUp === 0) return;
  const pivot = { ...offsetFrom(stance, 0, gun.pivotM), heading: stance.turret };
  const muzzle = { ...offsetFrom(pivot, 0, gun.barrelM + 0.3), z: stance.z + SHELL_HEIGHT_M + 0.3 };
  addBillboard(sprites, 'glow', muzzle, camera.axes, 2 + 3 * stance.windUp, lightColour(ORANGE, 0.9));
  addBillboard(
    sprites,
    'burst',
    muzzle,
    camera.axes,
    0.6 + 1.2 * stance.windUp,
    vertexColour(CREAM),
    3 * stance.windUp,
  );
  for (let arrow = 0; arrow < SIGHT_ARROWS * stance.windUp; arrow++) {
    const at = offsetFrom(pivot, 0, gun.barrelM + 2.6 * (arrow + 1));
    addDecal(decals, 'chevron', at, stance.turret, 1.3, 1.1, vertexColour(RED, 0.9 - 0.08 * arrow));
  }
}

/** Stars while it spins, then a shield for as long as shells pass through it. */
export function addDaze({ stance, preset, vehicle }: Actor, shot: Shot, { sprites, decals }: MovingLayers): void {
  if (isStunned(vehicle, shot.tick)) {
    for (let star = 0; star < 4; star++) {
      const heading = (star * Math.PI) / 2 + (shot.reducedMotion ? 0 : shot.tick / 5);
      const at = { ...offsetFrom({ x: stance.x, y: stance.y, heading }, 0, 1.5), z: stance.z + 3 };
      addBillboard(sprites, 'star', at, shot.camera.axes, 1.1, vertexColour(YELLOW), heading);
    }
  } else if (isImmune(vehicle, shot.tick, shot.handling)) {
    const colour = vertexColour(BOOST_BLUE, 0.45);
    addDecal(
      decals,
      'ring',
      offsetFrom(stance, 0, 0),
      stance.heading,
      preset.widthM + 2.2,
      preset.lengthM + 1.8,
      colour,
    );
  }
}

/** A pointer above the viewer's own vehicle, and on the crowded grid a ring round it as well. */
export function addOwnMarks({ stance, preset }: Actor, shot: Shot, { sprites, decals }: MovingLayers): void {
  const { axes } = shot.camera;
  const up = (axis: number): number => 2.3 * stance.scale * axes[3 + axis];
  const at = { x: stance.x + up(0), y: stance.y + up(1), z: stance.z + 1 + up(2) };
  addBillboard(sprites, 'pointer', at, axes, 1.4, vertexColour(YELLOW));
  if (raceClockMs(shot.scene.frame.current, shot.tick) > FIND_YOURSELF_MS) return;
  const marginM = 2 + (shot.reducedMotion ? 0 : 0.4 * Math.sin(shot.tick / 5));
  for (const glyph of ['ring', 'glow'] as const) {
    addDecal(
      decals,
      glyph,
      offsetFrom(stance, 0, 0),
      stance.heading,
      preset.widthM + marginM,
      preset.lengthM + marginM,
      vertexColour(YELLOW),
    );
  }
}

export function addShell({ x, y, vx, vy }: Shell, { camera }: Shot, { sprites, decals }: MovingLayers): void {
  const heading = headingOf(vx, vy);
  const at = { x, y, z: SHELL_HEIGHT_M };
  addDecal(decals, 'glow', { x, y }, 0, 2, 2, vertexColour(INK, 0.5));
  addDecal(
    sprites,
    'flame',
    { ...at, ...offsetFrom({ x, y, heading }, 0, -1.9) },
    heading,
    1.1,
    5,
    vertexColour(ORANGE),
  );
  addBillboard(sprites, 'glow', at, camera.axes, 4, lightColour(ORANGE, 0.7));
  addBillboard(sprites, 'puff', at, camera.axes, 1, vertexColour(CREAM));
}

export function addServerOutlines({ scene, handling }: Shot, { sprites }: MovingLayers): void {
  const colour = vertexColour(WHITE, 0.9);
  for (const vehicle of scene.frame.confirmed.vehicles.filter(isOnTrack)) {
    const { widthM, lengthM } = presetOf(vehicle, handling);
    for (const side of [-0.5, 0.5]) {
      addDecal(sprites, 'solid', offsetFrom(vehicle, side * widthM, 0), vehicle.heading, 0.14, lengthM, colour);
      addDecal(sprites, 'solid', offsetFrom(vehicle, 0, side * lengthM), vehicle.heading, widthM, 0.14, colour);
    }
  }
}
