import { describe, expect, test } from 'vitest';
import { fieldOf, runBotRace } from '#shared/bots/bot-race.ts';
import { cyclic } from '#shared/math/scalar.ts';
import { raceDistanceM } from '#shared/race/progress.ts';
import { EMPTY_SEAT } from '#shared/race/setup.ts';
import { standings } from '#shared/race/standings.ts';
import { step } from '#shared/race/step.ts';
import { InputKind } from '#shared/sim/input.ts';
import { Key } from '#shared/sim/keys.ts';
import { isAirborne, isSolid, speedOf } from '#shared/sim/readouts.ts';
import { Phase, Status, Warning } from '#shared/sim/world.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { spotAt } from '#shared/track/spots.ts';
import { surfaceAt } from '#shared/track/tiles.ts';
import { builtin, dragStrip, launch, PRESET, place, startRace, TRACK_IDS } from '../support/driving.ts';

/** Carries seat 0 through the real step to a point, whatever its keys could do: in the air, so over any surface. */
function carryTo(race, { x, y }, afterTick) {
  const [vehicle] = race.vehicles;
  const ticks = Math.ceil(Math.hypot(x - vehicle.x, y - vehicle.y));
  for (let left = ticks; left > 0; left--) {
    Object.assign(vehicle, { vx: (40 * (x - vehicle.x)) / left, vy: (40 * (y - vehicle.y)) / left });
    vehicle.landTick = race.world.tick + 2;
    race.run(1, 0, afterTick);
  }
}

function carryAlong(race, track, from, to, offsetAt = () => 0) {
  for (let sample = from; sample !== to; sample += Math.sign(to - from))
    carryTo(race, spotAt(track, sample, offsetAt(cyclic(track.samples, sample))));
}

function soloAt(track, sample, options, setup) {
  const race = startRace(track, [0], setup);
  place(race.vehicles[0], track, sample, options);
  return [race, race.vehicles[0]];
}

describe.each(TRACK_IDS)('on %s', (id) => {
  const track = builtin(id);
  const count = track.samples.length;

  test('rocking over the line scores nothing, from the grid or after a lap', () => {
    for (const [sample, laps] of [
      [-3, 0],
      [count - 3, 1],
    ]) {
      const [race, car] = soloAt(track, sample);
      for (let rock = 0; rock < 5; rock++) {
        carryAlong(race, track, -3, 20);
        carryAlong(race, track, 20, -4);
      }
      expect(car.lapsDone).toBe(laps);
      expect(raceDistanceM(car, track)).toBeCloseTo(laps * track.lengthM - 2.5 * track.spacingM, 0);
    }
  });

  test('a lap in reverse scores nothing, and loses ground', () => {
    const [race, car] = soloAt(track, 3);
    carryAlong(race, track, 3, -count - 5);
    expect(car.warning).toBe(Warning.wrongWay);
    carryAlong(race, track, -5, 10);
    expect(car.lapsDone).toBe(0);
    expect(raceDistanceM(car, track)).toBeLessThan(0);
  });

  test('the next gate does not count when it is crossed from the far side', () => {
    const { sample } = track.gates[2];
    const [race, car] = soloAt(track, sample + 2);
    car.gate = 2;
    carryAlong(race, track, sample + 2, sample - 3);
    expect(car.gate).toBe(2);
    carryAlong(race, track, sample - 2, sample + 3);
    expect(car.gate).toBe(3);
  });

  test('a cut across the infield is shown within 1 s and gains nothing, even with the walls taken away', () => {
    const open = { ...track, tiles: new Map() };
    const [race, car] = soloAt(open, 30);
    let ticksOff = 0;
    const nearGate = raceDistanceM(car, track) + 60;
    const { x, y, dirX, dirY, rightM } = track.samples[30];
    carryTo(race, { x: x - dirY * (rightM + 45), y: y + dirX * (rightM + 45) }, () => {
      if (Math.hypot(car.x - x, car.y - y) > rightM && car.warning !== Warning.missedGate) ticksOff++;
    });
    expect(car.warning).toBe(Warning.missedGate);
    expect(ticksOff).toBeLessThan(40);
    carryTo(race, spotAt(track, -60, 0));
    carryAlong(race, track, -60, 20);
    expect(car.lapsDone).toBe(0);
    expect(raceDistanceM(car, track)).toBeLessThan(nearGate);
  });

  test('respawning anywhere gains nothing, and leaves a clear road to drive on', () => {
    for (let sample = -5; sample < count; sample += 3) {
      const [race, car] = soloAt(track, sample, { offsetM: ((sample % 5) - 2) * 1.2, speed: 40 });
      const before = raceDistanceM(car, track);
      race.run(1, Key.respawn);
      race.run(20, 0);
      expect(car).toMatchObject({ respawns: 1, lapsDone: 0, splashes: 0, warning: Warning.none });
      expect(raceDistanceM(car, track)).toBeLessThan(before);
      expect(surfaceAt(track, car.x, car.y)).not.toBe('water');
    }
  });

  test('a respawn behind a gate means passing that gate again', () => {
    for (const [index, { sample }] of track.gates.entries()) {
      const [race, car] = soloAt(track, sample);
      expect(car.gate).toBe(index + 1);
      race.run(20, Key.respawn);
      expect(car.gate).toBeLessThanOrEqual(index);
    }
  });

  test('falling in water just before the line scores nothing', () => {
    const { x, y } = spotAt(track, -3, 0);
    const pool = { surface: 'water', shape: 'ellipse', x, y, width: 6, length: 6, headingDeg: 0 };
    const flooded = compileTrack({ ...track.file, zones: [pool] });
    const [race, car] = soloAt(flooded, count - 10, { speed: 60 });
    race.run(60, 0);
    expect(car).toMatchObject({ splashes: 1, respawns: 1, lapsDone: 0 });
    expect(raceDistanceM(car, flooded)).toBeLessThan(track.lengthM - 6);
  });

  test.each([-1, 1])('a lap in the air along the wall on side %d counts, with no warning', (side) => {
    const [race, car] = soloAt(compileTrack({ ...track.file, props: [] }), 0);
    const warnings = new Set();
    for (let sample = 0; sample < count + 5; sample++) {
      const { leftM, rightM } = cyclic(track.samples, sample);
      const spot = spotAt(track, sample, side * ((side < 0 ? leftM : rightM) - 1.6));
      car.heading = Math.fround(spot.heading);
      carryTo(race, spot, () => warnings.add(car.warning));
    }
    expect(isAirborne(car, race.world.tick)).toBe(true);
    expect(car.lapsDone).toBe(1);
    expect([...warnings]).toEqual([Warning.none]);
  });

  test('drifts and crossings raise no warning, and 1.5 s backwards does', () => {
    const warnings = new Set();
    const { world } = runBotRace(track, {
      presets: fieldOf('car', 3),
      laps: 1,
      onTick: ({ vehicles }) => {
        for (const { warning } of vehicles) warnings.add(warning);
      },
    });
    expect(world.vehicles[0].boosts).toBeGreaterThan(2);
    expect([...warnings]).toEqual([Warning.none]);

    const [race, car] = soloAt(track, 10, { turn: Math.PI, speed: 10 });
    race.run(30, Key.up);
    expect(car.warning).toBe(Warning.none);
    race.run(30, Key.up);
    expect(car.warning).toBe(Warning.wrongWay);
  });

  test('a whole field respawned at one spot on one tick does not collide', () => {
    const race = startRace(track, fieldOf('mixed', 32));
    for (const vehicle of race.vehicles) place(vehicle, track, 10);
    race.run(1, Key.respawn);
    race.run(200, 0);
    for (const vehicle of race.vehicles) expect(vehicle).toMatchObject({ respawns: 1, touched: 0, vx: 0, vy: 0 });
  });
});

test('turning off at a crossing is a missed gate, and a respawn goes back to before it', () => {
  const track = builtin('neon-eight');
  const [{ firstSample, secondSample }] = track.crossings;
  const [race, car] = soloAt(track, firstSample - 20);
  carryAlong(race, track, firstSample - 20, firstSample);
  carryAlong(race, track, secondSample, secondSample + 20);
  expect(car.warning).toBe(Warning.missedGate);
  race.run(20, Key.respawn);
  expect(raceDistanceM(car, track)).toBeLessThan(firstSample * track.spacingM);
});

describe('a race', () => {
  const strip = dragStrip();
  const lastSample = strip.samples.length - 1;
  const kinds = ({ events }) => events.map(({ kind }) => kind);

  test('times a finish between ticks, and places by that time', () => {
    const race = startRace(strip, [PRESET.runner, PRESET.runner], { laps: 1 });
    for (const [seat, runner] of race.vehicles.entries()) {
      place(runner, strip, lastSample, { offsetM: 4 * seat });
      runner.y = [2.4, 2.2][seat];
    }
    race.run(3, Key.up);
    const speed = speedOf(race.vehicles[0]);
    const results = standings(race.world, strip).map(({ seat, finishMs }) => [seat, finishMs]);
    expect(results).toEqual([
      [1, Math.round(2200 / speed)],
      [0, Math.round(2400 / speed)],
    ]);
    expect(race.world.phase).toBe(Phase.over);
  });

  test('says whether a lap was touched', () => {
    const race = startRace(strip, [0, 0, 0]);
    place(race.vehicles[0], strip, lastSample - 8, { speed: 40 });
    place(race.vehicles[1], strip, lastSample - 4, { speed: 10 });
    place(race.vehicles[2], strip, lastSample - 4, { speed: 10, offsetM: 5 });
    race.run(60, Key.up);
    const laps = race.events.filter(({ kind }) => kind === 'lap').sort((a, b) => a.seat - b.seat);
    expect(laps.map(({ touched }) => touched)).toEqual([true, true, false]);
    expect(race.vehicles[2].touched).toBe(0);
  });

  test('ends after the grace period, and a finish stands when its driver leaves', () => {
    const race = startRace(strip, [0, 0], { laps: 1 });
    place(race.vehicles[1], strip, lastSample, { speed: 40 });
    race.run(2, 0);
    race.send(InputKind.leave, 1);
    race.run(1190, 0);
    expect(race.world.phase).toBe(Phase.racing);
    race.run(20, 0);
    expect(kinds(race)).toEqual(['lap', 'finish', 'over']);
    expect(standings(race.world, strip)).toMatchObject([
      { seat: 1, place: 1 },
      { seat: 0, finishMs: 0 },
    ]);
  });

  test('places a driver who left behind all who stayed, however far they had got', () => {
    const race = startRace(strip, [0, 0]);
    const order = () => standings(race.world, strip).map(({ seat }) => seat);
    place(race.vehicles[1], strip, 100);
    expect(order()).toEqual([1, 0]);
    race.send(InputKind.leave, 1);
    expect(order()).toEqual([0, 1]);
  });

  test('ends when everyone has left, and when no one drives', () => {
    const deserted = startRace(strip, [0]);
    deserted.send(InputKind.leave, 0);
    expect(kinds(deserted)).toEqual(['over']);
    const { world } = startRace(strip, [0]);
    for (let tick = 0; tick < 10 * 60 * 40; tick++) step(world, [], strip);
    expect(world.phase).toBe(Phase.over);
  });

  test('takes joiners only before the start', () => {
    const race = startRace(strip, [0, EMPTY_SEAT], { startTick: 1001 });
    race.send(InputKind.join, 3, PRESET.tank);
    race.send(InputKind.join, 1, PRESET.tank);
    expect(race.vehicles.map(({ status }) => status)).toEqual([
      Status.racing,
      Status.absent,
      Status.absent,
      Status.racing,
    ]);
    expect(standings(race.world, strip)).toHaveLength(2);
  });

  test('lets a dropped driver coast as a ghost, and turn solid again once back', () => {
    const race = startRace(strip, [0]);
    const [car] = race.vehicles;
    race.run(40, Key.up);
    race.send(InputKind.drop, 0);
    expect([car.keys, isSolid(car, race.world.tick), speedOf(car) > 5]).toEqual([0, false, true]);
    race.send(InputKind.return, 0);
    race.run(45, 0);
    expect(isSolid(car, race.world.tick)).toBe(true);
  });

  test('with one life ends in water', () => {
    const flooded = dragStrip({ zones: [{ surface: 'water', x: 0, y: -40, width: 40, length: 10 }] });
    const [race, car] = soloAt(flooded, 0, { speed: 40 }, { mode: 'one-life' });
    race.run(100, Key.up);
    expect(car).toMatchObject({ status: Status.out, splashes: 1, respawns: 0 });
    expect(kinds(race)).toEqual(['out', 'over']);
  });

  test('respawns a vehicle that is stuck, but not one that is parked', () => {
    const race = startRace(strip, [0, PRESET.tank, PRESET.runner, 0]);
    for (const [seat, vehicle] of race.vehicles.entries()) place(vehicle, strip, 10 * seat, { turn: Math.PI / 2 });
    launch(race.vehicles[0], 5);
    race.run(260, [Key.up, Key.up, Key.right, 0]);
    expect(race.vehicles.map(({ respawns }) => respawns)).toEqual([1, 1, 1, 0]);
  });

  test('as a time trial has no contact or weapons, and goes by best lap', () => {
    const { world, results } = runBotRace(builtin('clover-park'), {
      presets: fieldOf('mixed', 5),
      mode: 'time-trial',
      laps: 2,
    });
    expect(world.vehicles.map(({ shots, lapsDone }) => [shots, lapsDone])).toEqual(Array(5).fill([0, 2]));
    expect([world.contact, world.endTick]).toEqual([0, 0]);
    const bestLaps = results.map(({ bestLapMs }) => bestLapMs);
    expect(bestLaps).toEqual(bestLaps.toSorted((a, b) => a - b));
  });
});
