import { describe, expect, test } from 'vitest';
import { BOT_SKILLS, createBot } from '#shared/bots/bot.ts';
import { botInputs, fieldOf, runBotRace } from '#shared/bots/bot-race.ts';
import { raceDistanceM } from '#shared/race/progress.ts';
import { step } from '#shared/race/step.ts';
import { hashWorld } from '#shared/sim/fields.ts';
import { HANDLING, VEHICLE_CLASSES } from '#shared/sim/handling.ts';
import { Status } from '#shared/sim/world.ts';
import { builtin, dragStrip, PRESET, place, startRace, TRACK_IDS } from '../support/driving.ts';

const LAPS = 6;
const meanLapS = (track, preset, skill = 'hard') =>
  runBotRace(track, { presets: [preset], skill, laps: LAPS }).results[0].finishMs / LAPS / 1000;

describe.each(TRACK_IDS)('on %s', (id) => {
  const track = builtin(id);

  test.each(VEHICLE_CLASSES)('8 top bots of class %s finish 3 laps, at a human rate of key changes', (vehicle) => {
    let [changes, ticks] = [0, 0];
    const { finishers, respawns } = runBotRace(track, {
      presets: fieldOf(vehicle, 8),
      weapons: false,
      onTick: ({ vehicles }, inputs) => {
        changes += inputs.length;
        for (const { status } of vehicles) ticks += status === Status.racing;
      },
    });
    expect(finishers).toBe(8);
    expect(respawns).toBeLessThan(8);
    expect((40 * changes) / ticks).toBeGreaterThanOrEqual(5);
    expect((40 * changes) / ticks).toBeLessThanOrEqual(8);
  });

  test('every preset laps in 25 to 60 s, and the cars within 5% of each other', () => {
    const laps = HANDLING.presets.map((_, preset) => meanLapS(track, preset));
    expect(Math.min(...laps)).toBeGreaterThan(25);
    expect(Math.max(...laps)).toBeLessThan(60);
    const cars = fieldOf('car', 3).map((preset) => laps[preset]);
    expect(Math.max(...cars) / Math.min(...cars)).toBeLessThan(1.05);
  });
});

test('in mixed races over all tracks and 10 seeds, no class wins more than 80%', () => {
  const wins = { car: 0, tank: 0, runner: 0 };
  let hits = 0;
  for (const id of TRACK_IDS) {
    for (let seed = 1; seed <= 10; seed++) {
      const { results, world } = runBotRace(builtin(id), { presets: fieldOf('mixed', 8, seed), seed });
      wins[HANDLING.presets[results[0].preset].class]++;
      hits += world.vehicles[0].hits;
    }
  }
  expect(Math.max(...Object.values(wins)), JSON.stringify(wins)).toBeLessThanOrEqual(0.8 * 60);
  expect(hits).toBeGreaterThan(30);
});

test.each(['swift', 'tank', 'runner'])('each skill is quicker than the one before, in the %s', (id) => {
  const [easy, medium, hard] = BOT_SKILLS.map((skill) => meanLapS(builtin('harbour-leap'), PRESET[id], skill));
  expect(medium).toBeLessThan(0.97 * easy);
  expect(hard).toBeLessThan(0.97 * medium);
});

test.each(['easy', 'medium'])('%s bots are slower the further down the grid they start', (skill) => {
  const presets = Array(7).fill(PRESET.swift);
  const results = [1, 2, 3, 4].flatMap(
    (seed) => runBotRace(builtin('dust-bowl'), { presets, skill, seed, laps: 1, contact: false }).results,
  );
  const totalMs = (seat) => results.reduce((sum, result) => sum + (result.seat === seat ? result.finishMs : 0), 0);
  expect(totalMs(6)).toBeGreaterThan(1.05 * totalMs(0));
});

test('a seed fixes a race', () => {
  const hashOf = (seed) =>
    hashWorld(runBotRace(builtin('neon-eight'), { presets: fieldOf('mixed', 5), laps: 1, seed }).world);
  expect(hashOf(1)).toBe(hashOf(1));
  expect(hashOf(1)).not.toBe(hashOf(2));
});

describe.each(['swift', 'tank', 'runner'])('a bot in the %s', (id) => {
  function driveFor(ticks, { world }, track) {
    const bots = [createBot(0, 'hard', 1)];
    for (let tick = 0; tick < ticks; tick++) step(world, botInputs(bots, world, track), track);
    return world.vehicles[0];
  }

  test('passes a parked tank without touching it', () => {
    const track = dragStrip();
    const race = startRace(track, [PRESET[id], PRESET.tank], { weapons: false });
    place(race.vehicles[1], track, 70, { offsetM: track.line[70].offsetM });
    const vehicle = driveFor(280, race, track);
    expect(raceDistanceM(vehicle, track)).toBeGreaterThan(170);
    expect(vehicle.touched).toBe(0);
  });

  test.each([Math.PI / 2, Math.PI])('gets going without a respawn when left against a wall, turned by %f', (turn) => {
    const track = dragStrip({ runoff: 0 }, 10);
    const race = startRace(track, [PRESET[id]]);
    place(race.vehicles[0], track, 0, { offsetM: 2.5, turn });
    const vehicle = driveFor(320, race, track);
    expect(raceDistanceM(vehicle, track)).toBeGreaterThan(50);
    expect(vehicle.respawns).toBe(0);
  });
});
