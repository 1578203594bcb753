import { availableParallelism } from 'node:os';
import { Load, type Point } from './load.ts';
import { startOwnServer } from './own-server.ts';
import type { Plan, Target, Thresholds } from './plan.ts';
import { checkTarget, chooseTrack } from './preflight.ts';
import { ramp } from './ramp.ts';
import { type Result, type Run, rampResult, steadyResult } from './result.ts';

/** A thread drives far more than this, but each further one costs memory and a start of its own. */
const PLAYERS_PER_THREAD = 500;
/** The first burst comes this many seconds into the measuring. */
const FIRST_BURST_S = 1;

export interface TestOrder {
  /** Without one, the test starts a server of its own. */
  target?: Target;
  plan: Plan;
  limits: Thresholds;
  /** With `stepS`, the most that the ramp may reach and the longest that it may take. */
  players: number;
  durationS: number;
  /** Makes it a ramp, which holds each load for this long. */
  stepS?: number;
  burst?: { players: number; everyS: number };
  threads?: number;
  /** Ends the test early, with a result. */
  interrupt: AbortSignal;
  onPoint?(point: Point): void;
}

function threadsFor({ target, players, plan }: TestOrder): number {
  const isLocal = !target || ['localhost', '127.0.0.1', '[::1]'].includes(new URL(target.url).hostname);
  const freeCores = availableParallelism() - Number(isLocal);
  return Math.max(1, Math.min(freeCores, Math.ceil(players / Math.max(PLAYERS_PER_THREAD, plan.roomSize))));
}

async function test(order: TestOrder, { url, token }: Target): Promise<Result> {
  const { limits, players, durationS, stepS, burst, interrupt, onPoint } = order;
  const tracks = await checkTarget({ url, token });
  const plan = { ...order.plan, track: chooseTrack(tracks, order.plan) };
  const trackHashes = plan.track ? [plan.track] : tracks.map(({ hash }) => hash);
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  if (interrupt.aborted) abort();
  interrupt.addEventListener('abort', abort);
  if (stepS) setTimeout(abort, durationS * 1000).unref();

  const startedAt = new Date();
  const threads = order.threads ?? threadsFor(order);
  const load = await Load.start({ target: { url, token }, plan, trackHashes, threads, signal: stop.signal, onPoint });
  const run = (): Run => ({ load, url, startedAt, plan, players, limits, interrupted: interrupt.aborted });
  try {
    if (stepS) {
      const found = await ramp(load, { maxPlayers: players, roomSize: plan.roomSize, stepS }, limits);
      return rampResult(run(), found);
    }
    await load.resize(players);
    if (load.isStopped && load.whole) return steadyResult(run(), load.whole);
    // With no one in, there is nothing to wait for.
    const reading = await load.measure(load.timeline.at(-1)?.players ? durationS : 0, (second) => {
      if (burst && (second - FIRST_BURST_S) % burst.everyS === 0 && second >= FIRST_BURST_S) load.burst(burst.players);
    });
    return steadyResult(run(), reading);
  } finally {
    await load.stop();
  }
}

export async function runLoadTest(order: TestOrder): Promise<Result> {
  if (order.target) return test(order, order.target);
  const server = await startOwnServer();
  return test(order, server).finally(server.stop);
}
