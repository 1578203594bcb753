import { describe, expect, test } from 'vitest';
import { turnBetween } from '#shared/math/trig.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { Key, withAim, withSteerLevel } from '#shared/sim/keys.ts';
import { forwardSpeed, heightM, isAirborne, isStunned, slipSpeed, speedOf, topSpeed } from '#shared/sim/readouts.ts';
import { builtin, dragStrip, PRESET, place, startRace } from '../support/driving.ts';

const strip = dragStrip();
const CARS = ['swift', 'comet', 'midge'];
const planeOf = (ground) => ({ ...strip, tiles: new Map(), file: { ...strip.file, ground } });

function solo(id, track = planeOf('road'), speed = 0) {
  const race = startRace(track, [PRESET[id]]);
  place(race.vehicles[0], track, 0, { speed });
  return [race, race.vehicles[0]];
}

describe.each(CARS)('the car %s', (id) => {
  test('brakes to rest, reverses with mirrored steering, and keeps its gear while coasting', () => {
    const [race, car] = solo(id, undefined, 30);
    race.run(15, Key.down);
    expect(car.reversing).toBe(0);
    expect(forwardSpeed(car)).toBeGreaterThan(0);
    race.run(80, Key.down);
    expect(forwardSpeed(car)).toBeLessThan(-6);
    race.run(20, Key.down | Key.right);
    expect(car.heading).toBeLessThan(-0.3);
    race.run(10, 0);
    expect(car.reversing).toBe(1);
    race.run(60, Key.up);
    expect(forwardSpeed(car)).toBeGreaterThan(10);
  });

  test('holds full lock on the road, and spins out on ice', () => {
    const worstSlip = (ground) => {
      const [race, car] = solo(id, planeOf(ground), 35);
      let worst = 0;
      race.run(120, Key.up | Key.right, () => {
        worst = Math.max(worst, Math.abs(slipSpeed(car)) / speedOf(car));
      });
      return worst;
    };
    expect(worstSlip('road')).toBeLessThan(0.2);
    expect(worstSlip('ice')).toBeGreaterThan(0.6);
  });

  test('turns tighter in a drift, and a held drift pays a boost when let go', () => {
    const [plain, plainCar] = solo(id, undefined, 38);
    const [race, car] = solo(id, undefined, 38);
    plain.run(45, Key.up | Key.right);
    race.run(45, Key.up | Key.right | Key.drift);
    expect(car.heading).toBeGreaterThan(1.3 * plainCar.heading);
    expect(car.boosts).toBe(0);
    race.run(35, Key.up);
    expect(car.boosts).toBe(1);
    expect(speedOf(car)).toBeGreaterThan(topSpeed(HANDLING.presets[car.preset]));
  });

  test('earns nothing from the drift key on a straight, or from a flick', () => {
    const [race, car] = solo(id, undefined, 38);
    race.run(60, Key.up | Key.drift);
    race.run(8, Key.up | Key.drift | Key.left);
    race.run(5, Key.up);
    expect(car.boosts).toBe(0);
  });
});

test('steering ramps up, and a stick holds part of the lock', () => {
  const [race, car] = solo('swift', undefined, 20);
  const { notches } = HANDLING.presets[car.preset].steering;
  race.run(1, Key.right);
  expect(car.steering).toBeLessThan(notches / 2);
  race.run(7, Key.right);
  expect(car.steering).toBe(notches);
  race.run(8, withSteerLevel(Key.right, 2));
  expect(car.steering).toBe(notches / 2);
});

test('keys do nothing before the green light', () => {
  const race = startRace(strip, [0, PRESET.tank, PRESET.runner], { startTick: 1010 });
  const places = () => race.vehicles.map(({ x, y, shots }) => [x, y, shots]);
  const before = places();
  race.run(10, Key.up | Key.fire);
  expect(places()).toEqual(before);
  race.run(1, Key.up);
  expect(race.vehicles.every((vehicle) => speedOf(vehicle) > 0)).toBe(true);
});

test('sand slows a car a lot and a tank barely', () => {
  const shareKept = (id) => {
    const [race, vehicle] = solo(id, planeOf('sand'));
    race.run(300, Key.up);
    return speedOf(vehicle) / topSpeed(HANDLING.presets[vehicle.preset]);
  };
  expect(shareKept('swift')).toBeLessThan(0.5);
  expect(shareKept('tank')).toBeGreaterThan(0.85);
});

test('a tank turns on the spot, and its turret follows its keys or holds its aim', () => {
  const [race, tank] = solo('tank');
  const { x, y } = tank;
  race.run(20, Key.right);
  expect([tank.x, tank.y]).toEqual([x, y]);
  expect(tank.turret).toBeCloseTo(tank.heading);
  race.run(10, Key.turretLeft);
  expect(turnBetween(tank.heading, tank.turret)).toBeLessThan(-0.5);
  race.run(30, withAim(Key.left, Math.PI / 2));
  expect(tank.turret).toBeCloseTo(Math.PI / 2);
});

test('a runner starts and stops at once, is no faster on a diagonal, and opposite keys cancel', () => {
  const [race, runner] = solo('runner');
  const { speed } = HANDLING.presets[runner.preset];
  race.run(1, Key.down | Key.left);
  expect(speedOf(runner)).toBeCloseTo(speed);
  race.run(1, Key.down | Key.left | Key.right);
  expect([runner.vx, runner.vy]).toEqual([0, Math.fround(speed)]);
  race.run(1, 0);
  expect(speedOf(runner)).toBe(0);
});

describe.each(Object.keys(PRESET))('%s', (id) => {
  const zone = (surface, y, length) => ({ surface, x: 0, y, width: 40, length });

  test('is launched by a ramp, cannot steer in the air, and clears water', () => {
    const [race, vehicle] = solo(id, dragStrip({ zones: [zone('ramp', -10, 8), zone('water', -23, 18)] }), 30);
    race.run(20, Key.up);
    expect(isAirborne(vehicle, race.world.tick)).toBe(true);
    const { vx, vy, heading } = vehicle;
    race.run(10, Key.down | Key.left);
    expect(vehicle).toMatchObject({ vx, vy, heading });
    expect(heightM(vehicle, race.world.tick)).toBeGreaterThan(2);
    race.run(30, Key.up);
    expect(vehicle).toMatchObject({ landings: 1, splashes: 0 });
  });

  test('passes its top speed after a boost pad', () => {
    const top = topSpeed(HANDLING.presets[PRESET[id]]);
    const [race, vehicle] = solo(id, dragStrip({ zones: [zone('boost', -10, 8)] }), top);
    race.run(40, Key.up);
    expect(vehicle.boosts).toBe(1);
    expect(speedOf(vehicle)).toBeGreaterThan(1.1 * top);
  });
});

describe('shells', () => {
  function range(shooters, setup = {}, track = strip) {
    const race = startRace(track, [0, ...Array(shooters).fill(PRESET.tank)], setup);
    for (const [seat, vehicle] of race.vehicles.entries()) place(vehicle, track, 20 - 4 * seat);
    return race;
  }

  test('a tap fires one after the wind-up; it knocks its target, and spins it once round', () => {
    const race = range(1);
    const [car, tank] = race.vehicles;
    const { y, heading } = car;
    race.run(1, [0, Key.fire]);
    race.run(6, 0);
    expect(tank.shots).toBe(0);
    race.run(12, 0);
    expect([tank.shots, car.hits, car.touched, tank.touched]).toEqual([1, 1, 1, 0]);
    expect(Math.abs(turnBetween(heading, car.heading))).toBeGreaterThan(1);
    race.run(40, 0);
    expect(car.heading).toBeCloseTo(heading, 3);
    expect(car.y).toBeLessThan(y - 2);
    expect(race.world.shells).toEqual([]);
  });

  test('a held trigger waits for the reload', () => {
    const race = range(1);
    const { windUpTicks, reloadTicks } = HANDLING.presets[PRESET.tank].gun;
    race.run(3 * (windUpTicks + reloadTicks), [0, Key.fire]);
    expect(race.vehicles[1].shots).toBe(3);
  });

  test('a vehicle under constant fire spends most of its time in control', () => {
    const race = range(1);
    const [car] = race.vehicles;
    let stunnedTicks = 0;
    race.run(800, 0, () => {
      race.world.shells.push({ owner: 1, x: car.x, y: car.y + 3, vx: 0, vy: -85, expiryTick: race.world.tick + 3 });
      stunnedTicks += isStunned(car, race.world.tick);
    });
    expect(car.hits).toBeGreaterThan(2);
    expect(stunnedTicks).toBeLessThan(0.2 * 800);
  });

  test('a prop stops one, and with weapons off none is fired', () => {
    const sheltered = range(1, {}, dragStrip({ props: [{ kind: 'rock', x: 0, y: -37.5, radius: 0.5 }] }));
    sheltered.run(40, [0, Key.fire]);
    expect([sheltered.vehicles[1].shots, sheltered.vehicles[0].hits]).toEqual([1, 0]);
    const peaceful = range(1, { weapons: false });
    peaceful.run(40, Key.fire);
    expect(peaceful.vehicles[1].shots).toBe(0);
  });
});

test('a tank barges a car aside, unless contact is off', () => {
  const speedsAfter = (contact) => {
    const track = builtin('dust-bowl');
    const race = startRace(track, [0, PRESET.tank], { contact });
    place(race.vehicles[0], track, 10);
    place(race.vehicles[1], track, 5, { speed: 39 });
    race.run(10, [0, Key.up]);
    return race.vehicles.map(speedOf);
  };
  const [car, tank] = speedsAfter(true);
  expect(car).toBeGreaterThan(30);
  expect(tank).toBeGreaterThan(28);
  expect(speedsAfter(false)[0]).toBe(0);
});
