import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { thinned } from '#client/editor/thinning.ts';
import { CAMERA_MODES, Camera, type Framing } from '#client/view/camera.ts';
import { LocalRace } from '#client/view/local-race.ts';
import { QUALITY_LEVELS, QualityGovernor } from '#client/view/quality.ts';
import { SceneBuilder } from '#client/view/scene.ts';
import { Director } from '#client/view/shot.ts';
import { tagPlaces } from '#client/view/tag-places.ts';
import { distanceToSegment, segmentBetween } from '#shared/math/geometry.ts';
import { hashWorld } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { Key } from '#shared/sim/keys.ts';
import { Status } from '#shared/sim/world.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { beside, sampleCentreLine } from '#shared/track/centre-line.ts';
import { compileTrack } from '#shared/track/compile.ts';

const track = compileTrack(BUILTIN_TRACKS['clover-park']);
const SCREEN = { widthPx: 1280, heightPx: 720, reducedMotion: false };
const FRAMING: Framing = { ...SCREEN, mode: 'north-up' };
const AT_REST = { x: 0, y: 0, vx: 0, vy: 0, heading: 0 };
const within = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const driving = (presetId: string) => ({
  name: 'Me',
  colour: 0,
  preset: HANDLING.presets.findIndex(({ id }) => id === presetId),
});

describe('the camera', () => {
  test('keeps its subject in view, and maps every point of any screen to ground that it sees, and back', () => {
    const subjects = fc.record({
      x: within(-6e4, 6e4),
      y: within(-6e4, 6e4),
      vx: within(-60, 60),
      vy: within(-60, 60),
      heading: within(-3.2, 3.2),
    });
    const framings = fc.record({
      mode: fc.constantFrom(...CAMERA_MODES),
      widthPx: within(200, 4000),
      heightPx: within(200, 2200),
      reducedMotion: fc.boolean(),
    });
    const property = fc.property(subjects, framings, within(0, 1), within(0, 1), (subject, framing, across, down) => {
      const camera = new Camera();
      camera.follow(subject, framing, Infinity);
      const [xPx, yPx] = [across * framing.widthPx, down * framing.heightPx];
      const { x, y } = camera.toGround(xPx, yPx);
      expect(camera.sees(subject.x, subject.y, 0)).toBe(true);
      expect(camera.sees(x, y, 0.01)).toBe(true);
      expect(camera.sees(x + 2000, y, 5)).toBe(false);
      expect(camera.toScreen(x, y).x).toBeCloseTo(xPx, 1);
      expect(camera.toScreen(x, y).y).toBeCloseTo(yPx, 1);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('looks ahead and zooms out with speed, alike at any frame rate', () => {
    const [slow, quick, resting] = [30, 144, 0].map((rate) => {
      const camera = new Camera();
      camera.follow(AT_REST, FRAMING, Infinity);
      for (let frame = 0; frame < rate; frame++) camera.follow({ ...AT_REST, vx: 40 }, FRAMING, 1000 / rate);
      return camera;
    });
    expect(quick.x).toBeGreaterThan(15);
    expect(quick.pxPerM).toBeLessThan(0.85 * resting.pxPerM);
    expect(Math.abs(slow.x - quick.x)).toBeLessThan(0.2);
  });

  test('holds its subject in a spotlight', () => {
    const camera = new Camera();
    camera.follow({ ...AT_REST, vx: 40 }, { ...FRAMING, spotlight: { x: 0.75, y: 0.25 } }, Infinity);
    expect(camera.toScreen(0, 0)).toEqual({ x: expect.closeTo(960, 1), y: expect.closeTo(180, 1) });
  });

  test('neither zooms nor shakes when motion is reduced', () => {
    const camera = new Camera();
    const framing = { ...FRAMING, reducedMotion: true };
    camera.follow(AT_REST, framing, Infinity);
    const { pxPerM } = camera;
    camera.shake(1);
    camera.follow({ ...AT_REST, vx: 40 }, framing, 100);
    expect([camera.pxPerM, camera.y]).toEqual([pxPerM, 0]);
  });
});

describe('the director', () => {
  test('moves to another vehicle when the followed one leaves, and holds still when all have', () => {
    const source = new LocalRace({ track, bots: 2 });
    const [director, scenes] = [new Director(), new SceneBuilder()];
    const shoot = () => director.shoot(scenes.build(source.frame(0), 0), { source, followSeat: 1 }, SCREEN);
    const { vehicles } = source.frame(0).current;
    expect(shoot().followedSeat).toBe(1);
    vehicles[1].status = Status.left;
    expect(shoot().followedSeat).toBe(0);
    const { x } = director.camera;
    vehicles[0].status = Status.left;
    expect(shoot().followedSeat).toBe(-1);
    expect(director.camera.x).toBe(x);
  });

  test('turns with a car and never with a runner', () => {
    const [car, runner] = ['swift', 'runner'].map((id) => {
      const source = new LocalRace({ track, bots: 0, driver: driving(id) });
      const scene = new SceneBuilder().build(source.frame(0), 0);
      return new Director().shoot(scene, { source, cameraMode: 'turning' }, SCREEN).camera.rotationRad;
    });
    expect(car).toBeCloseTo(track.grid[0].heading);
    expect(runner).toBe(0);
  });
});

describe('name tags', () => {
  /** Two rivals side by side, up the screen from the viewer; the first is the nearer. */
  function namedSeats(apartPx: number, rivals: object[]) {
    const source = new LocalRace({ track, bots: 2, driver: driving('swift') });
    const shot = new Director().shoot(new SceneBuilder().build(source.frame(0), 0), { source }, SCREEN);
    const { camera, scene } = shot;
    const own = camera.toScreen(scene.poses[0].x, scene.poses[0].y);
    rivals.forEach((rival, index) => {
      Object.assign(source.entrants[index + 1], rival);
      Object.assign(scene.poses[index + 1], camera.toGround(own.x + index * apartPx, own.y - 100));
    });
    return [...tagPlaces(shot).keys()];
  }

  test('go to a person rather than to a nearer bot', () => {
    expect(namedSeats(10, [{ bot: true }, { bot: true }])).toEqual([1]);
    expect(namedSeats(10, [{ bot: true }, { bot: false }])).toEqual([2]);
  });

  test('need more room for longer names', () => {
    expect(namedSeats(70, [{ name: 'Al' }, { name: 'Bo' }])).toEqual([1, 2]);
    expect(namedSeats(70, [{ name: 'Nimble Heron' }, { name: 'Breezy Puffin' }])).toEqual([1]);
  });
});

test.each(Object.values(BUILTIN_TRACKS))('the editor draws $name from few samples, close to its true edges', (file) => {
  const toleranceM = 0.25;
  const { samples } = sampleCentreLine(file.points, file.runoff);
  const kept = thinned(samples, toleranceM);
  expect(kept.length).toBeLessThan(samples.length / 2);
  for (const side of [-1, 1]) {
    const edge = (sample) => beside(sample, side * (sample.halfWidthM + sample.runoffM));
    const drawn = kept.map((sample, index) => segmentBetween(edge(kept.at(index - 1)), edge(sample)));
    const straysM = samples
      .map(edge)
      .map(({ x, y }) => Math.min(...drawn.map((line) => distanceToSegment(line, x, y))));
    expect(Math.max(...straysM)).toBeLessThan(2 * toleranceM);
  }
});

describe('quality', () => {
  const levelAfter = (...spells: [seconds: number, gapMs: number][]) => {
    const governor = new QualityGovernor();
    for (const [seconds, gapMs] of spells) for (let ms = 0; ms < 1000 * seconds; ms += gapMs) governor.record(gapMs);
    return governor.level;
  };

  test('falls on a slow device, however slow', () => {
    expect(levelAfter([10, 50])).toBe(QUALITY_LEVELS.length - 1);
    expect(levelAfter([15, 700])).toBe(QUALITY_LEVELS.length - 1);
  });
  test('is not moved by stalls', () => expect(levelAfter([3, 16], [0.9, 900], [3, 16], [2, 2000], [3, 16])).toBe(0));
  test('keeps its textures on a screen held at 30 frames a second', () => {
    expect(QUALITY_LEVELS[levelAfter([30, 33.3])].grain).toBe(true);
  });
  test('recovers once frames are smooth', () => {
    expect([levelAfter([1.1, 50], [5, 16]), levelAfter([1.1, 50], [25, 16])]).toEqual([1, 0]);
  });
});

describe('a local race', () => {
  const run = (race: LocalRace, fromMs: number, toMs: number, gapMs: number) => {
    for (let nowMs = fromMs; nowMs < toMs; nowMs += gapMs) race.frame(nowMs);
    return race.frame(toMs).current;
  };

  test('is the same at any frame rate', () => {
    const [slow, quick] = [100, 7].map((gapMs) => hashWorld(run(new LocalRace({ track, bots: 5 }), 0, 8000, gapMs)));
    expect(slow).toBe(quick);
  });

  test('fires on a tap between two ticks', () => {
    const race = new LocalRace({ track, bots: 0, driver: driving('tank') });
    run(race, 0, 12_000, 100);
    race.setKeys(Key.fire);
    race.setKeys(0);
    expect(run(race, 12_000, 13_000, 100).vehicles[0].shots).toBe(1);
  });

  test('starts again by itself when asked to', () => {
    const world = run(new LocalRace({ track, bots: 2, laps: 1, repeat: true }), 0, 90_000, 200);
    expect(world.startTick).toBeGreaterThan(1000);
  });
});
