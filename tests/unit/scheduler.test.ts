import { expect, test } from 'vitest';
import { Scheduler } from '#server/match/scheduler.ts';
import { FakeTime } from '../netsim/fake-time.ts';

function schedule(count) {
  const time = new FakeTime();
  const scheduler = new Scheduler(undefined, time.timers);
  const jobs = Array.from({ length: count }, () => {
    const job = { ticks: [], tick: (dueMs, lateMs) => job.ticks.push({ atMs: time.nowMs, dueMs, lateMs }), fail() {} };
    job.stop = scheduler.add(job);
    return job;
  });
  return { time, scheduler, jobs };
}

test('every room ticks each 25 ms, and rooms are spread across the tick', async () => {
  const { time, jobs } = schedule(10);
  await time.runFor(10_024);
  for (const { ticks } of jobs) {
    expect(ticks).toHaveLength(400);
    expect(ticks.at(-1).atMs - ticks[0].atMs).toBe(399 * 25);
  }
  expect(jobs.map(({ ticks }) => ticks[0].atMs % 25).sort((a, b) => a - b)).toEqual([
    0, 0, 5, 5, 10, 10, 15, 15, 20, 20,
  ]);
});

test('after a stall it catches up four ticks, says how late they are, and lets the clock slip', async () => {
  const time = new FakeTime();
  let stallMs = 0;
  const ticks = [];
  const scheduler = new Scheduler(undefined, { ...time.timers, now: () => time.nowMs + stallMs });
  scheduler.add({ tick: (_, lateMs) => ticks.push({ atMs: time.nowMs, lateMs }) });
  await time.runFor(110);
  stallMs = 1000;
  await time.runFor(60);
  expect(ticks.slice(4).map(({ atMs }) => atMs)).toEqual([125, 125, 125, 125, 125, 150]);
  expect([ticks[4].lateMs, ticks.at(-1).lateMs]).toEqual([1000, 0]);
});

test('a tick that throws stops its own room only', async () => {
  const { time, scheduler, jobs } = schedule(6);
  const errors = [];
  scheduler.add({ tick: () => JSON.parse('{'), fail: (error) => errors.push(error) });
  await time.runFor(1024);
  expect(errors).toHaveLength(1);
  expect(jobs.map(({ ticks }) => ticks.length)).toEqual(Array(6).fill(40));
});

test('with no rooms it sets no timer', async () => {
  const { time, jobs } = schedule(1);
  await time.runFor(100);
  jobs[0].stop();
  await time.runFor(100);
  time.timers.wake = () => expect.unreachable();
  await time.runFor(1000);
  expect(jobs[0].ticks.length).toBeLessThan(5);
});
