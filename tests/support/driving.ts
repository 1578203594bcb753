import { createRandom } from '#shared/math/random.ts';
import { gateCountAt } from '#shared/race/progress.ts';
import { createWorld, putDown } from '#shared/race/setup.ts';
import { step } from '#shared/race/step.ts';
import { roundVehicle } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { InputKind } from '#shared/sim/input.ts';
import { KEY_STATE_MAX, Key } from '#shared/sim/keys.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { parseTrack } from '#shared/track/format.ts';
import { spotAt } from '#shared/track/spots.ts';

export const TRACK_IDS = Object.keys(BUILTIN_TRACKS);
export const PRESET = Object.fromEntries(HANDLING.presets.map(({ id }, index) => [id, index]));

const compiled = new Map();
export function builtin(id) {
  if (!compiled.has(id)) compiled.set(id, compileTrack(BUILTIN_TRACKS[id]));
  return compiled.get(id);
}

export function trackThrough(corners, fields = {}, width = 16) {
  const points = corners.map(([x, y]) => ({ x, y, width }));
  return compileTrack(parseTrack({ version: 1, name: 'Test', points, ...fields }));
}

/** Its start line is at the origin, halfway along a 1,200 m straight that runs up the y axis. */
export function dragStrip(fields = {}, width = 16) {
  const up = [0, -200, -400, -600, -620].map((y) => [0, y]);
  const rest = [620, 600, 400, 200].map((y) => [0, y]);
  return trackThrough([...up, [100, -720], [200, -600], [200, 600], [100, 720], ...rest], fields, width);
}

/** A wavy ring, whose bends are alike at every length. */
export function ring(lengthM) {
  const count = Math.round(lengthM / 25);
  const waves = Math.round(lengthM / 250);
  const corners = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = lengthM / 6.7 + 20 * Math.sin(angle * waves);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  return trackThrough(corners, {}, 22);
}

/** A race whose lights have just gone green. */
export function startRace(track, presets, setup = {}, handling = HANDLING) {
  const rules = { tick: 1000, startTick: 1000, mode: 'race', laps: 3, weapons: true, contact: true, ...setup };
  const world = createWorld(rules, presets, track);
  const events = [];
  return {
    world,
    events,
    vehicles: world.vehicles,
    /** Holds `keys`, one state for all or a list by seat, for some ticks. */
    run(ticks, keys, afterTick = () => {}) {
      for (let tick = 0; tick < ticks; tick++) {
        const inputs = world.vehicles.map((_, seat) => ({ kind: InputKind.keys, seat, value: keys[seat] ?? keys }));
        events.push(...step(world, inputs, track, handling));
        afterTick();
      }
    },
    send: (kind, seat, value = 0) => events.push(...step(world, [{ kind, seat, value }], track, handling)),
  };
}

/** Sets a vehicle going along its heading. */
export function launch(vehicle, speed) {
  const preset = HANDLING.presets[vehicle.preset];
  vehicle.vx = speed * Math.sin(vehicle.heading);
  vehicle.vy = -speed * Math.cos(vehicle.heading);
  if (preset.class === 'tank')
    vehicle.throttle = Math.round(preset.throttle.notches * Math.min(1, speed / preset.speed));
  roundVehicle(vehicle);
}

/** Puts a vehicle on the road just after a sample, as though it had driven there. */
export function place(vehicle, track, sample, { offsetM = 0, turn = 0, speed = 0 } = {}) {
  const spot = spotAt(track, sample, offsetM);
  putDown(vehicle, { ...spot, heading: spot.heading + turn });
  vehicle.turret = vehicle.heading;
  vehicle.gate = gateCountAt(track, sample, track.gates.length);
  launch(vehicle, speed);
}

/** Gives each tick's inputs for drivers who mash their keys, but mostly hold the throttle. */
export function keyMasher(seed, seats) {
  const random = createRandom(seed);
  return () =>
    Array.from({ length: seats }, (_, seat) => seat)
      .filter(() => random() < 0.12)
      .map((seat) => {
        const keys = Math.floor(random() * KEY_STATE_MAX) & (random() < 0.02 ? ~0 : ~Key.respawn);
        return { kind: InputKind.keys, seat, value: random() < 0.7 ? (keys | Key.up) & ~Key.down : keys };
      });
}

/** Whether a point is inside an odd number of the loops. */
export function isInside(loops, { x, y }) {
  let inside = false;
  for (const loop of loops) {
    for (let index = 0, b = loop.at(-1); index < loop.length; b = loop[index++]) {
      const a = loop[index];
      if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) inside = !inside;
    }
  }
  return inside;
}
