import type { Thresholds } from './plan.ts';
import type { Figures } from './reading.ts';
import { amount, percent } from './words.ts';

const IDLE_CPU_SHARE = 0.35;

export interface Check {
  name: string;
  value: number;
  limit: number;
  /** The value and its limit, in words. */
  text: string;
  passed: boolean;
  /** A generator that falls behind spoils this figure, so then it says nothing about the server. */
  needsGenerator: boolean;
}

export type Outcome = 'passed' | 'failed' | 'inconclusive';

export interface Verdict {
  outcome: Outcome;
  checks: Check[];
  /** Why it did not pass, in words that can follow a colon. */
  reason: string;
}

type Rule = [name: string, value: number | null, limit: number | undefined, show: (value: number) => string];

const ms = (value: number): string => amount(value, 'ms');

function check([name, value, limit, show]: Rule, needsGenerator: boolean): Check[] {
  if (value === null || limit === undefined) return [];
  const text = `${name} ${show(value)} (limit ${show(limit)})`;
  return [{ name, value, limit, text, passed: value <= limit, needsGenerator }];
}

function checksOf(figures: Figures, limits: Thresholds): Check[] {
  const certain: Rule[] = [
    ['desyncs', figures.desyncs, 0, amount],
    ['errors', figures.errors, limits.maxErrors, amount],
  ];
  // On a shared machine, a generator that is short of CPU makes even the server's own ticks late.
  const timed: Rule[] = [
    ['tick lateness p99', figures.tickLatenessP99Ms, limits.maxTickLatenessMs, ms],
    ['patch gap p99', figures.patchGapP99Ms, limits.maxPatchGapMs, ms],
    ['late keys', figures.lateKeyShare, limits.maxLateKeyShare, percent],
    ['join time p99', figures.joinP99Ms, limits.maxJoinMs, ms],
    ['rival error p95', figures.rivalErrorP95M, limits.maxRivalErrorM, (value) => amount(value, 'm')],
  ];
  return [...certain.flatMap((rule) => check(rule, false)), ...timed.flatMap((rule) => check(rule, true))];
}

function bottleneck({ generatorOutOfSockets, generatorBusyShare, generatorLatenessP99Ms }: Figures): string {
  const behind = `${percent(generatorBusyShare)} busy, timers ${amount(generatorLatenessP99Ms, 'ms')} late`;
  const how = generatorOutOfSockets ? 'out of sockets or ports: see ulimit -n' : behind;
  return `the load generator was the bottleneck (${how}), not the server`;
}

/** Ticks that run late on a server with time to spare point to the machine, or to pauses, rather than to the load. */
export function isLateWhileIdle({ tickLatenessP99Ms, serverCpuShare }: Figures, limits: Thresholds): boolean {
  return (tickLatenessP99Ms ?? 0) > limits.maxTickLatenessMs && (serverCpuShare ?? 1) < IDLE_CPU_SHARE;
}

export function judge(figures: Figures, limits: Thresholds): Verdict {
  const checks = checksOf(figures, limits);
  const faults = checks.filter(
    ({ passed, needsGenerator }) => !passed && !(needsGenerator && figures.generatorSaturated),
  );
  if (faults.length > 0) return { outcome: 'failed', checks, reason: faults.map(({ text }) => text).join(', ') };
  if (figures.generatorSaturated) return { outcome: 'inconclusive', checks, reason: bottleneck(figures) };
  if (figures.racingPlayers === 0) return { outcome: 'failed', checks, reason: 'no one got to race' };
  return { outcome: 'passed', checks, reason: '' };
}
