import { Decoder, Encoder } from '@colyseus/schema';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fieldOf } from '#shared/bots/bot-race.ts';
import { Gap } from '#shared/math/gap.ts';
import { createRandom } from '#shared/math/random.ts';
import { RAD_PER_DEG } from '#shared/math/trig.ts';
import { Keyframe, readKeyframe, writeKeyframe } from '#shared/protocol/keyframe.ts';
import { step } from '#shared/race/step.ts';
import { Body } from '#shared/sim/body.ts';
import { collideVehicles } from '#shared/sim/contacts.ts';
import { Crowd } from '#shared/sim/crowd.ts';
import { blankVehicle, copyWorld, hashWorld } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { Key } from '#shared/sim/keys.ts';
import { presetOf, speedOf } from '#shared/sim/readouts.ts';
import { SHELL_FIELDS, Status, VEHICLE_FIELDS, WORLD_FIELDS } from '#shared/sim/world.ts';
import { barriersNear, surfaceAt } from '#shared/track/tiles.ts';
import {
  builtin,
  dragStrip,
  isInside,
  keyMasher,
  launch,
  PRESET,
  place,
  startRace,
  TRACK_IDS,
} from '../support/driving.ts';

const WIRE = {
  float32: new Float32Array(1),
  int8: new Int8Array(1),
  uint8: new Uint8Array(1),
  int16: new Int16Array(1),
  uint16: new Uint16Array(1),
  uint32: new Uint32Array(1),
};

function checkWireForm(table, record) {
  for (const name in table) {
    const wire = WIRE[table[name]];
    wire[0] = record[name];
    if (!Object.is(wire[0] + 0, record[name]) || !Number.isFinite(wire[0]))
      throw new Error(`${name} is ${record[name]}`);
  }
}

const body = new Body();
const gap = new Gap();

function checkClearOfBarriers(world, track) {
  for (const vehicle of world.vehicles) {
    body.begin(vehicle, 0, presetOf(vehicle)).shapeAt(vehicle.x, vehicle.y);
    for (const barrier of barriersNear(track, vehicle.x, vehicle.y)) {
      const depthM = body.radiusM + barrier.radiusM - gap.measure(body, barrier);
      if (depthM > 0.01) throw new Error(`${depthM} m into a barrier on tick ${world.tick}`);
    }
  }
}

const escaped = (world, track) => world.vehicles.filter((vehicle) => !isInside(track.walls, vehicle));
const total = (world, field) => world.vehicles.reduce((sum, vehicle) => sum + vehicle[field], 0);

describe.each(TRACK_IDS)('with random keys on %s', (id) => {
  const track = builtin(id);
  const seed = TRACK_IDS.indexOf(id);

  test('every field equals its wire form, and nothing ends inside or beyond a wall, at boost speed', () => {
    const { world } = startRace(track, fieldOf('mixed', 15));
    for (const [seat, vehicle] of world.vehicles.entries()) {
      place(vehicle, track, 45 * seat, { speed: 75 });
      vehicle.boostEndTick = world.tick + 400;
    }
    const inputs = keyMasher(seed, 15);
    for (let tick = 1; tick <= 700; tick++) {
      step(world, inputs(), track);
      checkWireForm(WORLD_FIELDS, world);
      for (const vehicle of world.vehicles) checkWireForm(VEHICLE_FIELDS, vehicle);
      for (const shell of world.shells) checkWireForm(SHELL_FIELDS, shell);
      checkClearOfBarriers(world, track);
      if (tick % 10 === 0) expect(escaped(world, track)).toEqual([]);
    }
    expect(total(world, 'bumps')).toBeGreaterThan(30);
  });

  test('a pile-up of 128 pushes no one into or through a wall', () => {
    const race = startRace(track, fieldOf('mixed', 128));
    const random = createRandom(seed);
    for (const vehicle of race.vehicles) {
      place(vehicle, track, 10 + Math.floor(random() * 8), {
        offsetM: 6 * random() - 3,
        turn: 1 + random(),
        speed: 60,
      });
    }
    race.run(60, Key.up, () => checkClearOfBarriers(race.world, track));
    for (const vehicle of race.vehicles) checkWireForm(VEHICLE_FIELDS, vehicle);
    expect(escaped(race.world, track)).toEqual([]);
    expect(total(race.world, 'touched')).toBeGreaterThan(120);
  });

  test('swapping seats changes nothing', () => {
    const { world } = startRace(track, fieldOf('mixed', 20));
    const swapped = copyWorld(world);
    swapped.vehicles.reverse();
    const inputs = keyMasher(seed, 20);
    for (let tick = 0; tick < 500; tick++) {
      const changes = inputs();
      step(world, changes, track);
      step(
        swapped,
        changes.map((input) => ({ ...input, seat: 19 - input.seat })),
        track,
      );
    }
    expect(swapped.vehicles.toReversed()).toEqual(world.vehicles);
    expect(total(world, 'hits')).toBeGreaterThan(0);
  });
});

test('a world restored through the schema encoder on any tick continues bit for bit', () => {
  const track = builtin('harbour-leap');
  const ramp = track.samples.findIndex(({ x, y }) => surfaceAt(track, x, y) === 'ramp');
  const { world } = startRace(track, fieldOf('mixed', 10));
  for (const [seat, vehicle] of world.vehicles.entries()) place(vehicle, track, ramp - 4 * seat, { speed: 30 });
  const [sent, received] = [new Keyframe(), new Keyframe()];
  const [encoder, decoder] = [new Encoder(sent), new Decoder(received)];
  const inputs = keyMasher(3, 10);
  for (let tick = 0; tick < 600; tick++) {
    writeKeyframe(world, sent);
    decoder.decode(encoder.encode());
    encoder.discardChanges();
    const restored = readKeyframe(received);
    const changes = inputs();
    expect(step(restored, changes, track)).toEqual(step(world, changes, track));
    expect(hashWorld(restored)).toBe(hashWorld(world));
  }
  for (const counter of ['bumps', 'hits', 'respawns', 'splashes', 'landings'])
    expect(total(world, counter), counter).toBeGreaterThan(0);
});

test('a copy shares nothing, and the hash sees every field', () => {
  const { world } = startRace(builtin('clover-park'), [0]);
  const hash = hashWorld(world);
  for (const field in VEHICLE_FIELDS) {
    const copy = copyWorld(world);
    copy.vehicles[0][field] += 1;
    expect(hashWorld(copy), field).not.toBe(hash);
  }
  expect(hashWorld(world)).toBe(hash);
});

describe('contacts between vehicles', () => {
  const number = (limit) => fc.integer({ min: -1000, max: 1000 }).map((value) => (value / 1000) * limit);
  const preset = fc.nat(HANDLING.presets.length - 1);
  const state = fc.record({ preset, x: number(5), y: number(5), vx: number(60), vy: number(60), heading: number(3) });
  const crowd = new Crowd();

  function collide(states, vehicleBounce) {
    const vehicles = states.map((fields) => ({ ...blankVehicle(), ...fields, status: Status.racing }));
    crowd.clear();
    for (const [seat, vehicle] of vehicles.entries()) crowd.add(vehicle, seat, presetOf(vehicle));
    collideVehicles(crowd, 1, { ...HANDLING, contact: { ...HANDLING.contact, vehicleBounce } });
    return vehicles;
  }
  const sum = (vehicles, term) => vehicles.reduce((all, vehicle) => all + presetOf(vehicle).mass * term(vehicle), 0);

  test('keep momentum and add no energy, however many touch at once', () => {
    const energy = (vehicles) => sum(vehicles, ({ vx, vy }) => vx * vx + vy * vy);
    fc.assert(
      fc.property(fc.array(state, { minLength: 2, maxLength: 12 }), fc.constantFrom(0, 0.35, 1), (before, bounce) => {
        const after = collide(before, bounce);
        expect(energy(after)).toBeLessThanOrEqual(energy(before) + 1e-6);
        expect(sum(after, ({ vx }) => vx)).toBeCloseTo(
          sum(before, ({ vx }) => vx),
          6,
        );
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  test('part two that share a centre at rest', () => {
    const [a, b] = collide([{}, {}], 1);
    expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeCloseTo(presetOf(a).widthM);
    expect([speedOf(a), speedOf(b)]).toEqual([0, 0]);
  });

  test.each([40, 100, 400])('never let two pass through each other, at %d m/s each', (speed) => {
    const track = dragStrip();
    for (let apart = 20; apart < 30; apart++) {
      const race = startRace(track, [PRESET.midge, PRESET.midge]);
      const [a, b] = race.vehicles;
      place(a, track, 0, { speed });
      place(b, track, apart, { turn: Math.PI, speed });
      race.run(40, 0, () => expect(a.y).toBeGreaterThan(b.y));
    }
  });
});

describe('walls', () => {
  const track = dragStrip({ runoff: 0 });

  test.each(['swift', 'comet', 'midge', 'tank'])('a graze of 1 to 30 degrees slides %s along', (id) => {
    for (let degrees = 1; degrees <= 30; degrees++) {
      for (const [side, speed, keys] of [
        [1, 39, Key.up],
        [-1, 15, Key.up],
        [1, 39, Key.up | Key.right],
      ]) {
        const race = startRace(track, [PRESET[id]]);
        const [vehicle] = race.vehicles;
        const offsetM = side * (8 - presetOf(vehicle).widthM / 2 - 1.4 * Math.sin(degrees * RAD_PER_DEG));
        place(vehicle, track, 0, { offsetM, turn: side * degrees * RAD_PER_DEG, speed });
        let slowest = speed;
        race.run(40, keys, () => {
          slowest = Math.min(slowest, -vehicle.vy);
        });
        expect(slowest, `${degrees} degrees at ${speed} m/s`).toBeGreaterThan(0.55 * speed);
        if (keys === Key.up) expect(side * vehicle.heading).toBeLessThan(0.5 * degrees * RAD_PER_DEG);
      }
    }
  });

  test.each(['swift', 'comet', 'midge', 'tank'])('%s drives on from a crash at 70 degrees without reversing', (id) => {
    const race = startRace(track, [PRESET[id]]);
    const [vehicle] = race.vehicles;
    place(vehicle, track, 0, { turn: 70 * RAD_PER_DEG, speed: 35 });
    race.run(100, Key.up);
    expect(-vehicle.vy).toBeGreaterThan(15);
  });

  test('a runner slides along one, bumps it once, and is not thrown back on letting go', () => {
    const race = startRace(track, [PRESET.runner]);
    const [runner] = race.vehicles;
    place(runner, track, 0);
    race.run(60, Key.up | Key.right);
    expect(runner.vy).toBeLessThan(-15);
    expect(runner.bumps).toBe(1);
    race.run(1, 0);
    expect(speedOf(runner)).toBe(0);
  });

  test('at full bounce one reflects the normal velocity, and nothing tunnels at 1,000 m/s', () => {
    const handling = { ...HANDLING, contact: { ...HANDLING.contact, wallBounce: 1 } };
    const race = startRace(track, [0], {}, handling);
    const [car] = race.vehicles;
    place(car, track, 0, { turn: Math.PI / 2 });
    launch(car, 1000);
    race.run(1, 0);
    expect(car.vx).toBeCloseTo(-1000 * (1 - presetOf(car).drag), 0);
    expect(escaped(race.world, track)).toEqual([]);
  });
});
