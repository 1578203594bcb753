import { expect, test } from 'vitest';
import { RAD_PER_DEG, turnBetween } from '#shared/math/trig.ts';
import { Body } from '#shared/sim/body.ts';
import { exchangeMomentum } from '#shared/sim/contacts.ts';
import { blankVehicle } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { Key, withAim } from '#shared/sim/keys.ts';
import { TICKS_PER_SECOND as RATE } from '#shared/sim/time.ts';
import carTraces from '../fixtures/reference/car.json';
import collisions from '../fixtures/reference/collisions.json';
import tankTraces from '../fixtures/reference/tank.json';
import { builtin, PRESET, startRace } from '../support/driving.ts';

// The traces were computed from the models' formulas in double precision, in units and ticks.

/** Road without end, and no walls. */
const clover = builtin('clover-park');
const plane = { ...clover, tiles: new Map(), file: { ...clover.file, ground: 'road' } };

function raceAtOrigin(preset) {
  const race = startRace(plane, [0], {}, { ...HANDLING, presets: [preset] });
  Object.assign(race.vehicles[0], { x: 0, y: 0, heading: 0, turret: 0 });
  return race;
}

const keysOf = (names) => names.reduce((keys, name) => keys | Key[name], 0);
const expectUnits = (actual, expected) => expect(Math.abs(actual - expected)).toBeLessThan(0.05);
const expectRadians = (actual, expected) => expect(Math.abs(turnBetween(actual, expected))).toBeLessThan(0.001);

test.each(carTraces)('car: $name', ({ handling, segments }) => {
  const race = raceAtOrigin({
    ...HANDLING.presets[PRESET.swift],
    acceleration: handling.acceleration * RATE * RATE,
    drag: handling.drag,
    grip: handling.grip * RATE * RATE,
    turnRadiusM: handling.turnRadius,
    maxTurn: (handling.maxTurn ?? 1) * RATE,
    minTurn: (handling.minTurn ?? 1) * RATE,
    turnFalloff: handling.turnFalloff ?? 0,
    minSteerSpeed: 0,
    steering: { notches: 1, rise: 2, fall: 2 },
  });
  const [car] = race.vehicles;
  for (const { ticks, keys, after } of segments) {
    race.run(ticks, keysOf(keys));
    expectUnits(car.x, after.x);
    expectUnits(car.y, after.y);
    expectUnits(car.vx / RATE, after.vx);
    expectUnits(car.vy / RATE, after.vy);
    expectRadians(car.heading, after.heading);
  }
});

test.each(tankTraces)('tank: $name', ({ segments }) => {
  const shipped = HANDLING.presets[PRESET.tank];
  const race = raceAtOrigin({
    ...shipped,
    speed: 15,
    turnRate: 100 * RAD_PER_DEG,
    throttle: { notches: 200, rise: 5, fall: 4, reverseRise: 1, reverseNotches: 200 },
    steering: { notches: 40, rise: 1, fall: 2 },
    gun: { ...shipped.gun, aimRate: 800 * RAD_PER_DEG },
  });
  const [tank] = race.vehicles;
  for (const { ticks, keys, aimDeg, after } of segments) {
    race.run(ticks, withAim(keysOf(keys), aimDeg * RAD_PER_DEG));
    expectUnits(tank.x, after.x);
    expectUnits(tank.y, after.y);
    expectRadians(tank.heading, after.headingDeg * RAD_PER_DEG);
    expectRadians(tank.turret, after.turretDeg * RAD_PER_DEG);
    expect(tank.throttle / 200).toBeCloseTo(after.throttle, 6);
    expect(tank.steering / 40).toBeCloseTo(after.steering, 6);
  }
});

test('collisions', () => {
  const body = ([vx, vy], mass) => new Body().begin({ ...blankVehicle(), vx, vy }, 0, { ...HANDLING.presets[0], mass });
  expect(collisions.length).toBeGreaterThan(0);
  for (const { normalFromAToB, massA, massB, a, b, aAfter, bAfter } of collisions) {
    const bodies = [body(a, massA), body(b, massB)];
    exchangeMomentum(...bodies, ...normalFromAToB, 1);
    const velocities = bodies.flatMap(({ vehicle }) => [vehicle.vx, vehicle.vy]);
    for (const [index, expected] of [...aAfter, ...bAfter].entries()) expectUnits(velocities[index], expected);
  }
});
