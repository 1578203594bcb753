import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ACTIONS, DEFAULT_BINDINGS, keysOf, rebind } from '#client/input/bindings.ts';
import { Stick } from '#client/input/stick.ts';
import { failureOf } from '#client/net/failures.ts';
import { LinkMonitor } from '#client/net/link-monitor.ts';
import { clipText, formatGap, formatTime, ordinalSuffix } from '#client/ui/format.ts';
import { GapTimer } from '#client/ui/hud/gap-timer.ts';
import { newPreferences, restorePreferences } from '#client/ui/preference-format.ts';
import { Farewell, Refusal, VERSION } from '#shared/protocol/codes.ts';
import { joinOptions } from '#shared/protocol/messages.ts';
import { Key, steerShare } from '#shared/sim/keys.ts';

const seeded = { seed: 6, numRuns: 200 };

describe('a stick', () => {
  test('goes through every level to full lock, and back to nothing', () => {
    const stick = new Stick();
    const sweep = Array.from({ length: 101 }, (_, step) => stick.steer(step / 100));
    expect([...new Set(sweep)].map((keys) => keys && steerShare(keys))).toEqual([0, 0.25, 0.5, 0.75, 1]);
    expect(stick.steer(-1)).toBe(Key.left);
    expect(stick.steer(0.05)).toBe(0);
  });

  test('that trembles anywhere changes its keys at most once', () => {
    const tremble = fc.array(fc.double({ min: -0.019, max: 0.019, noNaN: true }), { minLength: 20 });
    const property = fc.property(fc.integer({ min: -100, max: 100 }), tremble, (percent, offsets) => {
      const stick = new Stick();
      for (const read of [(x) => stick.steer(x), (x) => stick.walk(x, -x)]) {
        const keys = offsets.map((offset) => read(percent / 100 + offset));
        expect(keys.filter((now, at) => at > 0 && now !== keys[at - 1]).length).toBeLessThanOrEqual(1);
      }
    });
    fc.assert(property, { ...seeded, numRuns: 1000 });
  });
});

test('a rebound key leaves its old action, unless that is the other of drift and fire', () => {
  expect(keysOf(rebind(DEFAULT_BINDINGS, 'down', 0, 'KeyW'), 'KeyW')).toBe(Key.down);
  expect(keysOf(rebind(DEFAULT_BINDINGS, 'drift', 1, 'KeyF'), 'KeyF')).toBe(Key.drift | Key.fire);
  expect(keysOf(rebind(DEFAULT_BINDINGS, 'up', 0, 'Space'), 'Space')).toBe(Key.up);
  expect(keysOf(rebind(DEFAULT_BINDINGS, 'down', 0, 'KeyW'), '')).toBe(0);
  expect(keysOf(DEFAULT_BINDINGS, 'KeyW')).toBe(Key.up);
});

describe('stored preferences', () => {
  test('of version 1 open, and a bad field costs only itself', () => {
    const stored = JSON.parse(
      '{"version":1,"name":"Zoë","colour":2082736,"vehicle":"tank","musicVolume":7,"muted":true}',
    );
    const defaults = newPreferences();
    expect(restorePreferences(stored, defaults)).toEqual({
      ...defaults,
      name: 'Zoë',
      colour: 0x1fc7b0,
      vehicle: 'tank',
      muted: true,
    });
  });

  test('never give a profile that the server refuses, or keys that cannot be read', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: fc.constantFrom('\u0007', ' ', '\u0301'), size: 'large', maxLength: 400 }),
    );
    const value = fc.oneof(fc.jsonValue(), text, fc.integer());
    const stored = fc.record({ name: value, colour: value, vehicle: value, bindings: value });
    const property = fc.property(stored, (fields) => {
      const { name, colour, vehicle, bindings } = restorePreferences(fields, newPreferences());
      joinOptions.parse({ version: VERSION, profile: { name, colour, vehicle } });
      for (const action of ACTIONS) expect(bindings[action]).toHaveLength(2);
    });
    const examples = ['\u0007', `e${'\u0301'.repeat(200)}`].map((name) => [{ name }]);
    fc.assert(property, { ...seeded, examples });
  });
});

test('times, gaps, places and clipped text read as people expect', () => {
  expect([0, 59_999, 61_005, 6_000_000].map((ms) => formatTime(ms))).toEqual([
    '0:00.000',
    '0:59.999',
    '1:01.005',
    '100:00.000',
  ]);
  expect([250, -12_340, 60_000].map((ms) => formatGap(ms, 2))).toEqual(['+0.25', '−12.34', '+1:00.00']);
  expect([1, 2, 3, 11, 21, 112].map(ordinalSuffix)).toEqual(['st', 'nd', 'rd', 'th', 'st', 'th']);
  expect(clipText('👩‍👧e\u0301x', 2)).toBe('👩‍👧e\u0301');
});

test('a gap is the time since the vehicle ahead was at the same place', () => {
  const gaps = new GapTimer();
  // The leader slows from 40 to 20 m/s after 10 s.
  const leaderM = (ms) => Math.min(ms * 0.04, 200 + ms * 0.02);
  for (let ms = 50; ms <= 15_000; ms += 50) gaps.record(ms, [leaderM(ms), 0]);
  expect(gaps.sinceMs(0, leaderM(14_900))).toBeCloseTo(100);
  expect(gaps.sinceMs(0, leaderM(3000))).toBeCloseTo(12_000);
  expect(gaps.sinceMs(0, 9999)).toBeUndefined();
  for (let ms = 15_050; ms <= 300_000; ms += 50) gaps.record(ms, [leaderM(ms), 0]);
  expect(gaps.sinceMs(0, leaderM(3000))).toBeUndefined();
});

test.each([
  [undefined, {}],
  [undefined, { pingMs: 200, jitterMs: 20, lateKeysPerS: 0.5 }],
  ['connection', { pingMs: 500 }],
  ['connection', { silenceMs: 1500 }],
  ['connection', { lateKeysPerS: 3 }],
  ['connection', { pingMs: 900, framesPerS: 15 }],
  ['device', { framesPerS: 5, pingMs: 400, lateKeysPerS: 3 }],
  ['server', { serverLagging: true, pingMs: 500, lateKeysPerS: 3 }],
])('the cause is %s at %o', (cause, { framesPerS = 60, lateKeysPerS = 0, ...now }) => {
  const monitor = new LinkMonitor();
  const calm = { pingMs: 40, jitterMs: 3, silenceMs: 30, serverLagging: false };
  const reports = [0, 1, 2, 3, 4, 5].map((s) => {
    const totals = {
      frames: s * framesPerS,
      bytesDown: s * 800,
      messagesSent: s * 8,
      keyChanges: s * 6,
      lateKeys: s * lateKeysPerS,
    };
    return monitor.add({ atMs: s * 1000, ...totals, ...calm, ...now });
  });
  expect(reports.at(-1)).toEqual({ cause, framesPerSecond: framesPerS, bytesPerSecond: 800, messagesPerSecond: 8 });
});

test('every refusal and farewell has a screen of its own', () => {
  const { seatGone, ...refusals } = Refusal;
  const { left, ...farewells } = Farewell;
  const unknown = failureOf({}).title;
  for (const code of Object.values({ ...refusals, ...farewells }))
    expect(failureOf({ code }).title, `${code}`).not.toBe(unknown);
});
