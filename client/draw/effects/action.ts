import { presetOf } from '#shared/sim/readouts.ts';
import { type Shell, Status } from '#shared/sim/world.ts';
import type { Quality } from '../../view/quality.ts';
import type { Ghost, Shot } from '../../view/shot.ts';
import { CREAM } from '../colour.ts';
import type { MovingLayers } from '../layers.ts';
import { DAYLIGHT, type Light } from '../models/stamp.ts';
import { restingStance, stampVehicle } from '../models/vehicles.ts';
import type { Look } from '../world/looks.ts';
import { Actor } from './actor.ts';
import { PARTICLES } from './particles.ts';
import * as signs from './signs.ts';
import { Wake } from './wake.ts';

/** Vehicles stay brighter than the night round them, so that their colours can be told apart. */
const FLOODLIGHT: Light = { ambient: [0.62, 0.62, 0.8], sun: [0.34, 0.32, 0.24] };
const GHOST_PAINT = 0xbfeaff;
/** A vehicle shows from this far off screen, by its height, its shadow or its headlights. */
const VEHICLE_REACH_M = 9;

/** Everything that moves: vehicles, shells and their effects. */
export class Action {
  private readonly wake = new Wake();
  private actors: Actor[] = [];
  private shells: readonly Shell[] = [];

  draw(shot: Shot, look: Look, quality: Quality, layers: MovingLayers): void {
    const { particles, marks } = this.wake;
    if (shot.scene.cut) this.clear();
    particles.density = quality.particles * (shot.reducedMotion ? 0.4 : 1);
    particles.advance(shot.stepS);
    for (const seat of shot.seats) this.update(seat, shot, look);
    for (const { kind, seat } of shot.scene.cues) {
      const actor = this.actors[seat];
      if (actor && shot.camera.sees(actor.stance.x, actor.stance.y, 20)) this.wake.burst(kind, actor, look);
    }
    this.trailShells(shot);

    marks.draw(shot.camera, layers.decals);
    particles.draw(shot.camera, layers);
    for (const seat of shot.seats) drawActor(this.actors[seat], shot, look, layers);
    for (const shell of shot.scene.shells) signs.addShell(shell, shot, layers);
    if (shot.ghost) drawGhost(shot.ghost, shot, layers);
    if (shot.serverOutlines) signs.addServerOutlines(shot, layers);
  }

  private clear(): void {
    this.wake.particles.clear();
    this.wake.marks.clear();
    this.actors = [];
    this.shells = [];
  }

  private update(seat: number, shot: Shot, look: Look): void {
    const vehicle = shot.scene.frame.current.vehicles[seat];
    this.actors[seat] ??= new Actor(seat, vehicle, presetOf(vehicle, shot.handling));
    const actor = this.actors[seat];
    actor.update(shot);
    this.wake.follow(actor, shot, look);
    const racing = shot.scene.frame.confirmed.vehicles[seat]?.status === Status.racing;
    if (actor.racing && !racing && seat === shot.followedSeat && !shot.reducedMotion) this.wake.celebrate(actor);
    actor.racing = racing;
  }

  /** A shell that is gone has hit something or run its course. */
  private trailShells({ scene, stepS }: Shot): void {
    for (const { x, y, owner } of this.shells) {
      if (!scene.shells.some((shell) => shell.owner === owner)) this.wake.explode({ x, y, z: 1 }, 0.3);
    }
    for (const { x, y } of scene.shells) {
      this.wake.particles.emit(PARTICLES.trail, 60 * stepS, { x, y, z: signs.SHELL_HEIGHT_M }, CREAM);
    }
    this.shells = scene.shells;
  }
}

function drawActor(actor: Actor, shot: Shot, look: Look, layers: MovingLayers): void {
  const { stance, preset } = actor;
  if (stance.alpha === 0 || !shot.camera.sees(stance.x, stance.y, VEHICLE_REACH_M)) return;
  const opaque = actor.seat === shot.followedSeat ? layers.followed : layers.solids;
  stampVehicle(stance.alpha < 1 ? layers.glass : opaque, preset, stance, look.dark ? FLOODLIGHT : look.light);
  signs.addFootprint(actor, layers);
  signs.addLamps(actor, look.dark ?? false, layers);
  signs.addBoostFlames(actor, shot, layers);
  signs.addWindUp(actor, shot, layers);
  signs.addDaze(actor, shot, layers);
  if (actor.seat === shot.ownSeat) signs.addOwnMarks(actor, shot, layers);
}

function drawGhost({ pose, preset }: Ghost, { handling }: Shot, { glass }: MovingLayers): void {
  const stance = { ...restingStance(pose.x, pose.y, pose.heading, GHOST_PAINT), turret: pose.turret, alpha: 0.4 };
  stampVehicle(glass, handling.presets[preset], stance, DAYLIGHT);
}
