import { clamp } from '#shared/math/scalar.ts';
import type { Preset } from '#shared/sim/handling.ts';
import { Key } from '#shared/sim/keys.ts';
import { isAirborne, isBoostReady, raceClockMs, slipSpeed, speedOf, topSpeed } from '#shared/sim/readouts.ts';
import { Status, type Vehicle } from '#shared/sim/world.ts';
import { surfaceAt } from '#shared/track/tiles.ts';
import type { Shot } from '../view/shot.ts';
import { Drone } from './drone.ts';
import { audibleMixer, type Mixer } from './mixer.ts';
import { playSound } from './sounds.ts';

/** The followed vehicle and the nearest others. */
const ENGINES_HEARD = 3;
const EARSHOT_M = 70;
const MAX_CUES_A_FRAME = 4;
const HOLD_EVERY_MS = 50;
const GEARS = 4;

interface Drones {
  engines: Drone[];
  /** An octave under the nearest engine, which gives it body. */
  exhaust: Drone;
  squeal: Drone;
  rumble: Drone;
}

function createDrones(mixer: Mixer): Drones {
  return {
    engines: Array.from({ length: ENGINES_HEARD }, () => new Drone(mixer, 'sawtooth')),
    exhaust: new Drone(mixer, 'square'),
    squeal: new Drone(mixer, 'triangle'),
    rumble: new Drone(mixer, 'rumble'),
  };
}

/** A car climbs through its gears, and revs freely on the grid and in the air. A heavy one is deeper. */
function engineHz(vehicle: Vehicle, preset: Preset, unloaded: boolean): number {
  const share = Math.min(speedOf(vehicle) / topSpeed(preset), 1.3);
  if (preset.class !== 'car') return 34 + 42 * share;
  const gear = Math.min(Math.floor(share * GEARS), GEARS - 1);
  const revs = unloaded && vehicle.keys & Key.up ? 1.3 : 0.16 * gear + 0.6 * (share * GEARS - gear);
  return (58 + 120 * revs) / Math.sqrt(preset.mass);
}

function hear({ scene, camera, followedSeat }: Shot, seat: number): { seat: number; gain: number; pan: number } {
  if (seat === followedSeat) return { seat, gain: 1, pan: 0 };
  const ear = scene.poses[followedSeat] ?? camera;
  const [dx, dy] = [scene.poses[seat].x - ear.x, scene.poses[seat].y - ear.y];
  const rightM = dx * Math.cos(camera.rotationRad) + dy * Math.sin(camera.rotationRad);
  return { seat, gain: 0.7 * Math.max(0, 1 - Math.hypot(dx, dy) / EARSHOT_M) ** 2, pan: clamp(rightM / 30, -1, 1) };
}

/** Sounds a race as the followed vehicle hears it. */
export class RaceAudio {
  private drones: Drones | undefined;
  private heldAtMs = -Infinity;
  private last = { seat: -1, second: 0, lapsDone: 0, charged: false };
  private readonly fireTicks: number[] = [];

  play(shot: Shot): void {
    this.announce(shot);
    const mixer = audibleMixer();
    if (!mixer) return;
    this.playCues(shot);
    // A paused replay falls silent.
    if (Math.abs(shot.scene.timeMs - this.heldAtMs) < HOLD_EVERY_MS) return;
    this.heldAtMs = shot.scene.timeMs;
    this.drones ??= createDrones(mixer);
    this.holdEngines(shot, this.drones);
    this.holdTyres(shot, this.drones);
  }

  stop(): void {
    for (const drone of Object.values(this.drones ?? {}).flat()) drone.stop();
    this.drones = undefined;
  }

  private announce({ scene, followedSeat: seat, tick, handling }: Shot): void {
    const { current, confirmed } = scene.frame;
    const { last } = this;
    const second = Math.max(last.second, Math.floor(raceClockMs(current, tick) / 1000));
    const lapsDone = confirmed.vehicles[seat]?.lapsDone ?? 0;
    const charged = seat in current.vehicles && isBoostReady(current.vehicles[seat], handling);
    this.last = { seat, second: scene.cut ? Math.floor(raceClockMs(current, tick) / 1000) : second, lapsDone, charged };
    if (scene.cut) return;
    if (second > last.second && second >= -3 && second <= 0) playSound(second === 0 ? 'go' : 'count');
    if (seat !== last.seat) return;
    if (charged && !last.charged) playSound('charged');
    if (lapsDone <= last.lapsDone) return;
    if (confirmed.vehicles[seat].status === Status.finished) playSound('finish');
    else playSound(lapsDone === confirmed.laps - 1 ? 'lastLap' : 'lap');
  }

  private playCues(shot: Shot): void {
    const { vehicles } = shot.scene.frame.current;
    const windUps = shot.seats
      .filter((seat) => vehicles[seat].fireTick > shot.tick && (this.fireTicks[seat] ?? 0) <= shot.tick)
      .map((seat) => ({ kind: 'windUp' as const, seat }));
    for (const seat of shot.seats) this.fireTicks[seat] = vehicles[seat].fireTick;
    const loudest = [...shot.scene.cues, ...windUps]
      .map(({ kind, seat }) => ({ kind, ...hear(shot, seat) }))
      .filter(({ gain }) => gain > 0.02)
      .sort((a, b) => b.gain - a.gain)
      .slice(0, MAX_CUES_A_FRAME);
    for (const { kind, seat, gain, pan } of loudest) {
      playSound(kind, kind === 'bumps' ? gain * clamp(vehicles[seat].bumpSpeed / 18, 0.15, 1) : gain, pan);
    }
  }

  private holdEngines(shot: Shot, { engines, exhaust }: Drones): void {
    const { current } = shot.scene.frame;
    const { presets } = shot.handling;
    const nearest = shot.seats
      .filter((seat) => presets[current.vehicles[seat].preset].class !== 'runner')
      .map((seat) => hear(shot, seat))
      .sort((a, b) => b.gain - a.gain);
    nearest.slice(0, ENGINES_HEARD).forEach(({ seat, gain, pan }, rank) => {
      const vehicle = current.vehicles[seat];
      const unloaded = shot.tick < current.startTick || isAirborne(vehicle, shot.tick);
      const hz = engineHz(vehicle, presets[vehicle.preset], unloaded);
      const level = gain * (vehicle.keys & Key.up ? 0.085 : 0.05);
      engines[rank].hold(hz, level, pan);
      if (rank === 0) exhaust.hold(hz * 0.503, level * 0.6, pan);
    });
  }

  private holdTyres({ scene, followedSeat, tick, handling }: Shot, { squeal, rumble }: Drones): void {
    const vehicle = scene.frame.current.vehicles[followedSeat];
    if (!vehicle) return;
    const preset = handling.presets[vehicle.preset];
    const surface = surfaceAt(scene.frame.track, vehicle.x, vehicle.y);
    const loose = surface === 'grass' || surface === 'sand' || surface === 'snow';
    const rolling = isAirborne(vehicle, tick) ? 0 : Math.min(speedOf(vehicle) / 30, 1);
    const sliding = preset.class === 'car' && !loose ? clamp((Math.abs(slipSpeed(vehicle)) - 3) / 8, 0, 1) : 0;
    squeal.hold(880 + 160 * sliding + 110 * Math.random(), 0.07 * sliding * rolling);
    // Footsteps and a tank's tracks beat; tyres hum.
    const beat = preset.class === 'car' ? 1 : 1.6 * (Math.floor(tick / 4) % 2) + 0.3;
    rumble.hold(loose ? 900 : 420, rolling * beat * (loose ? 0.4 : 0.12));
  }
}
