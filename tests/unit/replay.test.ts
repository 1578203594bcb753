import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fieldOf } from '#shared/bots/bot-race.ts';
import { ByteReader, ByteWriter } from '#shared/replay/bytes.ts';
import { packReplay, unpackReplay } from '#shared/replay/container.ts';
import { REPLAY_LIMITS, ReplayError } from '#shared/replay/format.ts';
import { ghostOf } from '#shared/replay/ghost.ts';
import { hashHandling } from '#shared/replay/hashes.ts';
import { InputWriter, readInputs } from '#shared/replay/inputs.ts';
import { LAYOUT, writeKeyframe } from '#shared/replay/keyframes.ts';
import { ReplayPlayer } from '#shared/replay/player.ts';
import { openReplay, Replay } from '#shared/replay/replay.ts';
import { verifyReplay } from '#shared/replay/verify.ts';
import { copyWorld, hashWorld } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { InputKind } from '#shared/sim/input.ts';
import { KEY_STATE_MAX } from '#shared/sim/keys.ts';
import { raceClockMs } from '#shared/sim/readouts.ts';
import { trackHash } from '#shared/track/hash.ts';
import { recordBotRace, TRACK } from '../support/races.ts';

const worlds = new Map();
const { recording, world: lastWorld } = recordBotRace({
  laps: 2,
  tick: 1000,
  startTick: 1040,
  onTick: (world) => worlds.set(world.tick, copyWorld(world)),
});
const file = await packReplay(recording);
const original = await openReplay(file);

/** The replay, taken apart, changed by `edit` and encoded again. */
function edited(edit) {
  const indexes = Array.from({ length: original.keyframeCount }, (_, index) => index);
  const parts = {
    header: structuredClone(recording.header),
    keyframes: indexes.map((index) => original.keyframe(index)),
    runs: indexes.slice(0, -1).map((index) => original.inputsAfter(index)),
  };
  edit(parts);
  const [keyframes, inputs] = [new ByteWriter(), new InputWriter(lastWorld.vehicles.length)];
  for (const world of parts.keyframes) writeKeyframe(keyframes, world, parts.header.layout);
  for (const run of parts.runs) {
    for (const [tick, applied] of run.entries()) for (const input of applied) inputs.write(tick, input);
    inputs.endRun();
  }
  return new Replay({ header: parts.header, keyframes: keyframes.take(), inputs: inputs.out.take() });
}

const problemsOf = (edit) => verifyReplay(edited(edit)).problems.join('\n');
const withBody = (body) => Buffer.concat([file.subarray(0, 8), gzipSync(body, { level: 1 })]);

function playToEnd(replay) {
  const player = new ReplayPlayer(replay);
  while (!player.ended) player.advance();
  return player.world;
}

describe('encoding', () => {
  test('numbers come back as they were written', () => {
    const numbers = fc.array(fc.tuple(fc.nat(2 ** 32 - 1), fc.integer(), fc.float({ noNaN: true })), {
      maxLength: 300,
    });
    const property = fc.property(numbers, (rows) => {
      const out = new ByteWriter();
      for (const [whole, signed, float] of rows) {
        out.varint(whole);
        out.signedVarint(signed);
        out.float32(float);
      }
      const from = new ByteReader(out.take());
      expect(rows.map(() => [from.varint(), from.signedVarint(), from.float32()])).toEqual(rows);
      expect(from.done).toBe(true);
    });
    fc.assert(property, { seed: 1 });
  });

  test('inputs of every kind come back on their ticks, in order', () => {
    const input = fc.record({
      kind: fc.constantFrom(...Object.values(InputKind)),
      seat: fc.nat(127),
      value: fc.nat(KEY_STATE_MAX),
    });
    const runs = fc.array(fc.array(fc.array(input, { maxLength: 3 }), { maxLength: 40 }), { maxLength: 3 });
    const property = fc.property(runs, (written) => {
      const writer = new InputWriter(128);
      for (const run of written) {
        for (const [tick, inputs] of run.entries()) for (const each of inputs) writer.write(tick, each);
        writer.endRun();
      }
      const from = new ByteReader(writer.out.take());
      expect(written.map((run) => readInputs(from, run.length, 128))).toEqual(written);
    });
    fc.assert(property, { seed: 2 });
  });
});

describe('playing', () => {
  test('gives the world of every tick', () => {
    for (const player = new ReplayPlayer(original); !player.ended; ) {
      player.advance();
      expect(hashWorld(player.world)).toBe(hashWorld(worlds.get(player.world.tick)));
    }
  });

  test('seeks to any tick, in any order', () => {
    const player = new ReplayPlayer(original);
    const property = fc.property(fc.integer({ min: 1001, max: lastWorld.tick + 50 }), (tick) => {
      player.seek(tick);
      expect(player.world).toEqual(worlds.get(Math.min(tick, lastWorld.tick)));
    });
    fc.assert(property, { seed: 3, numRuns: 60 });
  });

  test('a replay of other rules, fields and handling plays to its true result, and verify says that they differ', () => {
    const older = edited(({ header, keyframes }) => {
      header.rulesVersion--;
      header.layout.vehicle = [['fuel', 'uint8'], ...LAYOUT.vehicle.filter(([name]) => name !== 'steering').reverse()];
      for (const { vehicles } of keyframes) for (const vehicle of vehicles) vehicle.fuel = 7;
      header.handling.presets[0].acceleration /= 2;
      header.handling.presets[1].id = 'retired';
      header.handling.drift = undefined;
    });
    const vehicles = lastWorld.vehicles.map((vehicle) => ({ ...vehicle, steering: 0 }));
    expect(playToEnd(older)).toEqual({ ...lastWorld, vehicles });
    expect(verifyReplay(older)).toMatchObject({
      ok: false,
      rulesDiffer: true,
      problems: [expect.stringMatching(/rules differ/)],
    });
  });

  test('the checked-in replay of format 1 opens, and plays to the result that it had', async () => {
    const replay = await openReplay(readFileSync(new URL('../fixtures/format-1.hairpin', import.meta.url)));
    const expected = JSON.parse(readFileSync(new URL('../fixtures/format-1.json', import.meta.url), 'utf8'));
    const { vehicles } = playToEnd(replay);
    expect(verifyReplay(replay).results).toEqual(expected.results);
    for (const { seat, finishMs, bestLapMs, lapsDone } of expected.results) {
      expect(vehicles[seat]).toMatchObject({ finishMs, bestLapMs, lapsDone });
    }
  });
});

describe('a ghost', () => {
  const lap = recording.header.laps.find(({ seat, lap }) => seat === 1 && lap === 2);
  const { trace, lapMs } = ghostOf(original, 1, 2);
  const onLap = [...worlds.values()].filter(({ vehicles }) => vehicles[1].lapsDone === 1);

  test('is where the driver was, and is gone when its lap is over', () => {
    for (const world of onLap) {
      const pose = trace.poseAt(raceClockMs(world) - lap.startMs);
      expect(Math.hypot(pose.x - world.vehicles[1].x, pose.y - world.vehicles[1].y)).toBeLessThan(1e-6);
    }
    expect(lapMs).toBe(lap.lapMs);
    expect(trace.poseAt(lapMs + 26)).toBeUndefined();
  });

  test('shows a driver who is half a second late as half a second behind', () => {
    const gaps = onLap.map((world) => trace.gapMs(world.vehicles[1], 2, raceClockMs(world) - lap.startMs + 500));
    expect(gaps.filter((gap) => Math.abs(gap - 500) < 1).length / gaps.length).toBeGreaterThan(0.8);
  });
});

describe('verify', () => {
  test('passes an honest replay, however it is encoded', () => {
    expect(lastWorld.vehicles.some(({ shots }) => shots > 0)).toBe(true);
    expect(verifyReplay(original)).toMatchObject({ ok: true, standardHandling: true, problems: [] });
    expect(problemsOf(() => {})).toBe('');
  });

  test('names the seconds in which a key was changed', () => {
    const problems = problemsOf(({ runs }) => {
      for (const inputs of runs[3]) inputs.push({ kind: InputKind.keys, seat: 2, value: 0 });
    });
    expect(problems).toMatch(
      /between 5\.000 s \(tick 1240\) and 7\.000 s \(tick 1320\): world\.vehicles\[\d\]\.\w+ is /,
    );
  });

  test('notices a flipped bit in any key of the file, even that of a key that does nothing', () => {
    const from = new ByteReader(recording.inputs);
    const offsets = [];
    while (offsets.length < 40) {
      if (from.varint() === 0) continue;
      from.varint();
      offsets.push(from.offset);
      from.varint();
    }
    for (const [index, offset] of offsets.entries()) {
      const inputs = recording.inputs.with(offset, recording.inputs[offset] ^ (1 << (index % 7)));
      expect(verifyReplay(new Replay({ ...recording, inputs })).problems[0]).toMatch(/does not follow from its keys/);
    }
  });

  test.each([
    ['a finish time', ({ header }) => header.results[0].finishMs--, /results\[0\]\.finishMs is \d+ but should be/],
    ['the order', ({ header }) => header.results.reverse(), /results\[0\]\.seat/],
    ['a lap time', ({ header }) => header.laps[3].lapMs--, /laps\[3\]\.lapMs/],
    [
      'a touch',
      ({ header }) => Object.assign(header.laps[0], { touched: !header.laps[0].touched }),
      /laps\[0\]\.touched/,
    ],
    ["a keyframe's time", ({ keyframes }) => keyframes.at(-1).vehicles[1].bestLapMs--, /vehicles\[1\]\.bestLapMs/],
    [
      'the grid',
      ({ keyframes }) => keyframes[0].vehicles[4].lapsDone++,
      /not begin on the grid: world\.vehicles\[4\]\.lapsDone/,
    ],
    ['a point of the track', ({ header }) => header.track.points[2].x++, /track\.points\[2\]\.x is/],
    ['a handling number', ({ header }) => header.handling.presets[1].mass++, /handling\.presets\[1\]\.mass is/],
    ['the fields', ({ header }) => header.layout.vehicle.pop(), /keyframes are not those of its rules/],
  ])('fails, and says where, when %s is changed', (_what, edit, where) => {
    expect(problemsOf(edit)).toMatch(where);
  });

  test('is not fooled by hashes that were changed to match', () => {
    const faster = problemsOf(({ header }) => {
      header.handling.presets[0].acceleration++;
      header.handlingHash = hashHandling(header.handling);
    });
    expect(faster).toMatch(/^The race does not follow from its keys.*vehicles\[0\]/);
    const moved = problemsOf(({ header }) => {
      for (const point of header.track.points) point.x++;
      header.trackHash = trackHash(header.track);
    });
    expect(moved).toMatch(/^The race does not begin on the grid/);
  });

  test("checks a race by its own handling, and says that it is not today's", () => {
    const handling = structuredClone(HANDLING);
    handling.presets[0].acceleration += 3;
    const tuned = recordBotRace({ handling, presets: [0] }).recording;
    const header = { ...tuned.header, handling, handlingHash: hashHandling(handling) };
    expect(verifyReplay(new Replay({ ...tuned, header }))).toMatchObject({ ok: true, standardHandling: false });
  });

  test('a race that outgrows the limit keeps its result, plays as far as it goes, and does not verify', () => {
    const long = recordBotRace({ presets: fieldOf('car', 2), laps: 3 }, TRACK, 6000);
    const replay = new Replay(long.recording);
    expect(long.recording.keyframes.length + long.recording.inputs.length).toBeLessThan(7000);
    expect(playToEnd(replay).tick).toBeLessThan(long.world.tick);
    expect(replay.header.laps.length).toBeLessThan(6);
    expect(replay.header.results.map(({ lapsDone }) => lapsDone)).toEqual([3, 3]);
    expect(verifyReplay(replay).problems).toEqual([expect.stringMatching(/outgrew.*true up to/)]);
  });
});

describe('refusals', () => {
  test('a file cut short at any length', async () => {
    const lengths = [1, 7, 8, 9, 18, 500, file.length >> 1, file.length - 9, file.length - 8, file.length - 1];
    for (const length of lengths) await expect(openReplay(file.subarray(0, length))).rejects.toThrow(/truncated/);
  });

  test('a file of another kind, of a newer format, or with a wrong byte', async () => {
    await expect(openReplay(new Uint8Array())).rejects.toThrow('not a Hairpin replay');
    await expect(openReplay(Buffer.from('<!doctype html>'))).rejects.toThrow('not a Hairpin replay');
    await expect(openReplay(file.with(7, 2))).rejects.toThrow(/format 2, which needs a newer Hairpin/);
    await expect(openReplay(file.with(4000, file[4000] ^ 1))).rejects.toThrow(/damaged/);
  });

  test('a small file that expands past the limit', async () => {
    const bomb = withBody(Buffer.alloc(REPLAY_LIMITS.maxBytes + 1));
    expect(bomb.length).toBeLessThan(200_000);
    await expect(unpackReplay(bomb)).rejects.toThrow('expands past the limit of 32 MiB');
  });

  test.each([
    ['a speed', ({ keyframes }) => Object.assign(keyframes[2].vehicles[0], { vx: 1e5 }), /cannot be/],
    ['a place', ({ keyframes }) => Object.assign(keyframes[2].vehicles[0], { x: Number.NaN }), /x is NaN/],
    ['a gap between keyframes', ({ keyframes }) => Object.assign(keyframes.at(-1), { tick: 2 ** 31 }), /ticks later/],
    ['a handling number', ({ header }) => Object.assign(header.handling.shell, { speed: 1e30 }), /handling/],
    ['a track', ({ header }) => Object.assign(header.track, { points: [] }), /track cannot be used: points/],
    ['a seat', ({ header }) => Object.assign(header.results[0], { seat: 99 }), /no one on the roster/],
  ])('%s that cannot be', (_what, edit, why) => {
    expect(() => edited(edit)).toThrow(why);
  });

  test('any bytes changed under a valid checksum are refused, or play and get a verdict', async () => {
    const body = gunzipSync((await packReplay(recordBotRace({ presets: [0, 3] }).recording)).subarray(8));
    const property = fc.asyncProperty(fc.noBias(fc.nat(body.length - 1)), fc.nat(255), async (offset, byte) => {
      const replay = await openReplay(withBody(body.with(offset, byte))).catch((error) => {
        expect(error).toBeInstanceOf(ReplayError);
      });
      if (!replay) return;
      expect(playToEnd(replay).tick).toBe(replay.lastTick);
      expect(verifyReplay(replay).ok).toBeTypeOf('boolean');
    });
    await fc.assert(property, { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 25) });
  });
});
