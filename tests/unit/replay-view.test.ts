import { expect, test } from 'vitest';
import { GhostRace } from '#client/records/ghost-race.ts';
import { Playback } from '#client/records/viewer/playback.ts';
import { SceneBuilder } from '#client/view/scene.ts';
import { ghostOf } from '#shared/replay/ghost.ts';
import { Replay } from '#shared/replay/replay.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { OVAL, recordBotRace } from '../support/races.ts';

const FRAME_MS = 16;
const { recording, world } = recordBotRace(
  { presets: [0], laps: 3, tick: 500, startTick: 660, mode: 'time-trial' },
  OVAL,
);
const replay = new Replay(recording);

/** Plays to the end, as a page would. */
function* scenesOf(playback: Playback) {
  const builder = new SceneBuilder();
  for (let nowMs = 1000; playback.playing.value; nowMs += FRAME_MS) yield builder.build(playback.frame(nowMs), nowMs);
}

test.each([0.25, 1, 8])('at speed %d the picture keeps to the clock, stops at the end, and starts over', (speed) => {
  const playback = new Playback(replay);
  playback.speed.value = speed;
  let frames = 0;
  for (const { timeMs, frame } of scenesOf(playback)) {
    expect(timeMs - 660 * TICK_MS).toBeCloseTo(Math.min(playback.endMs, -3000 + frames++ * FRAME_MS * speed), 3);
    expect([frame.current.tick - frame.previous.tick, frame.corrections]).toEqual([1, []]);
  }
  expect(playback.frame(0).current).toEqual(world);
  playback.toggle();
  expect([playback.playing.value, playback.frame(0).previous.tick]).toEqual([true, 540]);
});

test('under other handling, each snap to a keyframe is handed to the view to fade', () => {
  const header = structuredClone(recording.header);
  header.handling.presets[0].acceleration *= 0.95;
  const corrections = [...scenesOf(new Playback(new Replay({ ...recording, header })))].flatMap(
    ({ frame }) => frame.corrections,
  );
  expect(corrections.length).toBeGreaterThan(3);
});

test("a driver's best lap so far becomes their ghost, and a chosen ghost stays", () => {
  const [own, chosen] = [new GhostRace(true), new GhostRace(false)];
  chosen.offer(ghostOf(replay, 0, 1));
  const [first, ...later] = recording.header.laps.map(({ lapMs }) => lapMs);
  const seen = new Set();
  let leadMs = 0;
  for (const scene of scenesOf(new Playback(replay))) {
    for (const race of [own, chosen]) race.watch(scene, 0);
    seen.add(own.rival.value?.lapMs);
    const { lapsDone } = scene.frame.current.vehicles[0];
    const ghost = chosen.pose(scene);
    if (lapsDone === 0 && ghost)
      expect(Math.hypot(ghost.pose.x - scene.poses[0].x, ghost.pose.y - scene.poses[0].y)).toBeLessThan(0.01);
    if (lapsDone === 1) leadMs = own.gapMs.value ?? leadMs;
  }
  expect([...seen]).toEqual([...new Set([undefined, first, later[0], Math.min(...later)])]);
  expect(Math.abs(leadMs - (later[0] - first))).toBeLessThan(100);
  expect(chosen.rival.value.lapMs).toBe(first);
});
