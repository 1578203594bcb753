import { once } from 'node:events';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Sender } from 'ws';
import { createDelayLine } from '#server/loadtest/generator/delay-line.ts';
import { FrameReader, Opcode } from '#server/loadtest/generator/frames.ts';
import { DEFAULT_PLAN, DEFAULT_THRESHOLDS } from '#server/loadtest/plan.ts';
import { ramp } from '#server/loadtest/ramp.ts';
import { figuresOf, joinReadings } from '#server/loadtest/reading.ts';
import { reportPage } from '#server/loadtest/report/page.ts';
import { rampResult, steadyResult } from '#server/loadtest/result.ts';
import { ServerWatch } from '#server/loadtest/server-watch.ts';
import { summaryText } from '#server/loadtest/summary.ts';
import { emptyTally, noteError } from '#server/loadtest/tally.ts';
import { judge } from '#server/loadtest/verdict.ts';
import { countAbove, createHistogram, quantile, record } from '#server/metrics/histogram.ts';
import { LATENESS_BOUNDS_MS } from '#server/metrics/names.ts';

/** One second in which everything went well, but for what is given. */
function second({
  players = 100,
  tickLateMs = 1,
  serverBusy = 0.1,
  generatorBusy = 0.1,
  desyncs = 0,
  error = '',
} = {}) {
  const tally = emptyTally();
  Object.assign(tally.counts, { playerSeconds: players, racerSeconds: players, bytesDown: 800 * players, desyncs });
  if (error) noteError(tally, error);
  const tickLatenessMs = createHistogram(LATENESS_BOUNDS_MS);
  record(tickLatenessMs, tickLateMs);
  const gauges = { memoryBytes: 1e8, heapBytes: 1e7, rooms: 1, timers: 1, playersByNode: { main: players } };
  const server = { tickLatenessMs, cpuShare: serverBusy, busyShare: serverBusy, ...gauges };
  return { seconds: 1, tally, census: { players, racing: players, starting: 0 }, busyShare: generatorBusy, server };
}

const verdictOn = (what) => judge(figuresOf(second(what)), DEFAULT_THRESHOLDS);

function runOf(whole) {
  const load = { whole, timeline: [{ atS: 1, activity: 'measuring', ...figuresOf(whole) }] };
  const url = 'http://localhost/';
  return { load, url, startedAt: new Date(0), plan: DEFAULT_PLAN, limits: DEFAULT_THRESHOLDS, interrupted: false };
}

describe('the frame reader', () => {
  test('finds what ws frames, however the bytes are cut and the messages fragmented', () => {
    const message = fc.record({ size: fc.constantFrom(0, 1, 125, 126, 300, 65_535, 65_536), isSplit: fc.boolean() });
    const cuts = fc.array(fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 70_000 })), {
      maxLength: 40,
    });
    const frame = (data, opcode, fin) => Sender.frame(data, { fin, opcode, mask: false, readOnly: true, rsv1: false });
    fc.assert(
      fc.property(fc.array(message, { maxLength: 5 }), cuts, (messages, sizes) => {
        const payloads = messages.map(({ size }, index) => Buffer.alloc(size, `message ${index}`));
        const frames = payloads.flatMap((data, index) =>
          messages[index].isSplit
            ? [
                ...frame(data.subarray(0, 1), 2, false),
                ...frame(Buffer.alloc(0), 9, true),
                ...frame(data.subarray(1), 0, true),
              ]
            : frame(data, 2, true),
        );
        const found = [];
        const reader = new FrameReader((opcode, bytes, start, end) => {
          if (opcode === Opcode.binary) found.push(bytes.toString('latin1', start, end));
        });
        // One buffer is used over and over, as the sockets do.
        let stream = Buffer.concat(frames);
        const shared = Buffer.alloc(stream.length);
        for (const size of [...sizes, stream.length]) {
          reader.read(shared, stream.copy(shared.fill(0xff), 0, 0, size));
          stream = stream.subarray(size);
        }
        expect(found).toEqual(payloads.map((data) => data.toString('latin1')));
      }),
      { seed: 1 },
    );
  });

  test('refuses a frame that claims to be huge', () => {
    const header = Buffer.from([0x82, 127, 0, 0, 1, 0, 0, 0, 0, 0]);
    expect(() => new FrameReader(() => {}).read(header, header.length)).toThrow('malformed');
  });
});

test('a delay line adds half the round trip, within the jitter, and keeps the order', () => {
  vi.useFakeTimers();
  const delay = createDelayLine({ latencyMs: 100, jitterMs: 40 });
  const arrivals = [];
  for (let sent = 0; sent < 200; sent++) {
    const sentAt = Date.now();
    delay(() => arrivals.push({ sent, tookMs: Date.now() - sentAt }));
    vi.advanceTimersByTime(5);
  }
  vi.runAllTimers();
  vi.useRealTimers();
  expect(arrivals.map(({ sent }) => sent)).toEqual([...Array(200).keys()]);
  expect(arrivals.filter(({ tookMs }) => tookMs < 30 || tookMs > 70)).toEqual([]);
  expect(new Set(arrivals.map(({ tookMs }) => tookMs)).size).toBeGreaterThan(5);
});

test('a quantile is within a bucket of the true one, and zero stays zero', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 50_000 }), { minLength: 1 }), (values) => {
      const { joinMs } = emptyTally().spreads;
      for (const value of values) record(joinMs, value);
      const exact = values.toSorted((a, b) => a - b)[Math.ceil(0.95 * values.length) - 1];
      expect(Math.abs(quantile(joinMs, 0.95) - exact)).toBeLessThanOrEqual(0.04 * exact);
      expect(countAbove(joinMs, 0)).toBe(values.filter(Boolean).length);
    }),
    { seed: 1 },
  );
});

test('seconds join into rates over their whole time', () => {
  const figures = figuresOf(
    joinReadings(second({ players: 100 }), second({ players: 300, serverBusy: 0.3, tickLateMs: 11 })),
  );
  expect(figures).toMatchObject({
    players: 300,
    racingPlayers: 200,
    bytesDownPerPlayerSecond: 800,
    ticks: 2,
    lateTicks: 1,
  });
  expect(figures.serverCpuMicrosPerPlayerSecond).toBeCloseTo(1000);
});

describe('the verdict', () => {
  test('passes at the limit and fails past it', () => {
    expect(verdictOn({ tickLateMs: 10 }).outcome).toBe('passed');
    expect(verdictOn({ tickLateMs: 10.1 })).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining('tick lateness'),
    });
    expect(verdictOn({ desyncs: 1 }).outcome).toBe('failed');
    expect(verdictOn({ error: 'lost' }).outcome).toBe('failed');
    expect(verdictOn({ players: 0 }).outcome).toBe('failed');
  });

  test('blames a saturated generator for timings, but not for desyncs', () => {
    const { outcome, reason } = verdictOn({ tickLateMs: 50, generatorBusy: 0.97 });
    expect(outcome).toBe('inconclusive');
    expect(reason).toContain('generator was the bottleneck');
    expect(verdictOn({ desyncs: 1, generatorBusy: 0.97 })).toMatchObject({
      outcome: 'failed',
      reason: 'desyncs 1 (limit 0)',
    });
  });
});

describe('the ramp', () => {
  /** Ramps a pretend server, whose every second `behave` describes. */
  async function rampOn(behave, maxPlayers = 10_000) {
    const load = {
      isStopped: false,
      resize: async (players) => void Object.assign(load, { players }),
      async measure() {
        const reading = second({ players: load.players, ...behave(load.players) });
        load.whole = joinReadings(load.whole, reading);
        return reading;
      },
    };
    const found = await ramp(load, { maxPlayers, roomSize: 8, stepS: 1 }, DEFAULT_THRESHOLDS);
    return rampResult(runOf(load.whole), found);
  }
  const holding = (limit) => (players) => ({
    tickLateMs: players > limit ? 30 : 1,
    serverBusy: (0.8 * players) / limit,
  });

  test('finds any limit to within 6% or a room, in few steps', async () => {
    const property = fc.asyncProperty(fc.integer({ min: 8, max: 8000 }), async (limit) => {
      const { ramp, passed, verdict } = await rampOn(holding(limit));
      expect(ramp.holdsPlayers).toBeLessThanOrEqual(limit);
      expect(Math.max(ramp.holdsPlayers * 1.06, ramp.holdsPlayers + 8)).toBeGreaterThan(limit);
      expect(ramp.steps.length).toBeLessThanOrEqual(10);
      expect([passed, ramp.limitFound]).toEqual([true, true]);
      expect(verdict).toContain(`This server holds ${ramp.holdsPlayers.toLocaleString('en')} players.`);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('is not ended by one bad step', async () => {
    let seconds = 0;
    const result = await rampOn((players) => (++seconds === 2 ? { tickLateMs: 30 } : holding(2000)(players)));
    expect(result.ramp.holdsPlayers).toBeGreaterThan(1800);
  });

  test('says "at least" when the generator or the bound came first', async () => {
    const saturated = await rampOn((players) => ({ generatorBusy: players / 1000 }));
    expect(saturated).toMatchObject({ generatorSaturated: true, ramp: { limitFound: false } });
    expect(saturated.verdict).toMatch(/holds at least \d+ players.*generator was the bottleneck/);
    expect((await rampOn(holding(5000), 500)).verdict).toContain('holds at least 500 players');
  });

  test('counts no players who did not get in', async () => {
    const { ramp } = await rampOn((players) => ({ players: Math.min(players, 400) }));
    expect(ramp.holdsPlayers).toBe(400);
  });

  test('fails when nothing holds, and on a desync at any load', async () => {
    expect(await rampOn(holding(1))).toMatchObject({ passed: false, outcome: 'failed' });
    expect(await rampOn((players) => ({ desyncs: Number(players > 500) }))).toMatchObject({ passed: false });
  });
});

test("a server's words stay text in the summary and the report", () => {
  const reading = second({ error: '<script>alert(1)</script>\x1b[2J' });
  const result = steadyResult(runOf(reading), reading);
  expect(summaryText(result)).toContain('<script>alert(1)</script> [2J');
  const page = reportPage(result);
  expect(page).toContain('&#60;script&#62;alert(1)');
  expect(page).not.toMatch(/<script|NaN|undefined|src=|href=/);
});

test.each([
  [['a', 'b'], undefined],
  [['a', 'main', 'main'], 'main'],
])('of the processes %j, the name that is shared is %s', async (names, shared) => {
  const overview = JSON.stringify({ nodes: names.map((name) => ({ name })) });
  const server = createServer(({ url }, response) => response.end(url === '/api/admin/overview' ? overview : ''));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const watch = new ServerWatch({ url: `http://127.0.0.1:${server.address().port}/`, token: 'a' });
  await watch.read();
  expect(watch.sharedName).toBe(shared);
});
