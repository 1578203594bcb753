import type { Load, Point } from './load.ts';
import type { Plan, Thresholds } from './plan.ts';
import type { Ramp, RampStep } from './ramp.ts';
import { eventsOf, type Figures, figuresOf, type Reading } from './reading.ts';
import { type Check, isLateWhileIdle, judge, type Outcome } from './verdict.ts';
import { amount, percent } from './words.ts';

export interface StepResult extends Figures {
  outcome: Outcome;
  reason: string;
}

/** The document of `--json`. */
export interface Result extends Figures {
  passed: boolean;
  outcome: Outcome;
  /** The conclusion, as a sentence. */
  verdict: string;
  interrupted: boolean;
  url: string;
  startedAt: string;
  measuredS: number;
  plan: Plan;
  checks: Check[];
  errorMessages: Record<string, number>;
  playersByNode: Record<string, number>;
  notes: string[];
  /** With `--ramp`. `limitFound` is false when the server may well hold more. */
  ramp?: { holdsPlayers: number; limitFound: boolean; steps: StepResult[] };
  timeline: Point[];
}

export interface Run {
  load: Load;
  url: string;
  startedAt: Date;
  plan: Plan;
  /** As many as were asked for. Bursts come on top. */
  players: number;
  limits: Thresholds;
  interrupted: boolean;
}

function notesOn({ load: { watch }, limits, interrupted }: Run, decisive: Figures): string[] {
  const unread = [...(watch?.unread ?? [])].join(', ');
  const notes = [
    interrupted && 'The test was interrupted. These figures cover the time until then.',
    !watch &&
      "Without the admin token (--token), the server's own figures are missing and its limits per address apply.",
    unread && `The server's figures leave out ${unread}: nodes/NAME/metrics gave none.`,
    watch?.sharedName &&
      `Several processes are named ${watch.sharedName}, and the server's figures count only one. Give each its own --node-name.`,
    isLateWhileIdle(decisive, limits) &&
      `Ticks ran late while the server used only ${percent(decisive.serverCpuShare)} of a core. Is the machine busy with other work?`,
  ];
  return notes.flatMap((note) => note || []);
}

type Conclusion = Pick<Result, 'outcome' | 'verdict' | 'checks' | 'ramp'> & {
  /** The figures that decided it, if they are not those shown. */
  decisive?: Figures;
};

function resultOf(run: Run, reading: Reading, figures: Figures, conclusion: Conclusion): Result {
  return {
    passed: conclusion.outcome === 'passed',
    ...{ outcome: conclusion.outcome, verdict: conclusion.verdict, interrupted: run.interrupted },
    ...{ url: run.url, startedAt: run.startedAt.toISOString(), measuredS: reading.seconds, plan: run.plan },
    ...figures,
    checks: conclusion.checks,
    errorMessages: Object.fromEntries(run.load.whole?.tally.errors ?? []),
    playersByNode: reading.server?.playersByNode ?? {},
    notes: notesOn(run, conclusion.decisive ?? figures),
    ramp: conclusion.ramp,
    timeline: run.load.timeline,
  };
}

/** Rates and timings come from `reading`. Joins, errors and desyncs count from the start. */
export function steadyResult(run: Run, reading: Reading): Result {
  const figures = { ...figuresOf(reading), ...eventsOf(run.load.whole ?? reading) };
  const { outcome, checks, reason } = judge(figures, run.limits);
  const span = `${figures.players > run.players ? 'up to ' : ''}${amount(figures.players)} players for ${Math.round(reading.seconds)} s`;
  if (run.interrupted) {
    const verdict = `Interrupted after ${span}${reason && figures.racingPlayers > 0 ? `: ${reason}` : ''}.`;
    return resultOf(run, reading, figures, { outcome: 'inconclusive', checks, verdict });
  }
  const verdict = {
    passed: `Passed: this server held ${span}.`,
    failed: `Failed with ${span}: ${reason}.`,
    inconclusive: `Inconclusive: ${reason}. Use fewer players, more threads or another machine.`,
  }[outcome];
  return resultOf(run, reading, figures, { outcome, checks, verdict });
}

function rampVerdict({ held, broke }: Ramp, interrupted: boolean): string {
  const ending = interrupted ? 'The test was interrupted' : 'The test reached its bound of --players or --duration';
  const above = broke ? `At ${amount(broke.players)}: ${broke.verdict.reason}.` : `${ending} first.`;
  if (!held) return `No load passed. ${above}`;
  return `This server holds ${broke?.verdict.outcome === 'failed' ? '' : 'at least '}${amount(held.figures.players)} players. ${above}`;
}

/** The figures are those of the largest load that held. A desync at any load fails the run. */
export function rampResult(run: Run, ramp: Ramp): Result {
  const { held, broke, steps } = ramp;
  const whole = run.load.whole as Reading;
  const reading = (held ?? broke)?.reading ?? whole;
  const figures = { ...figuresOf(reading), ...eventsOf(whole) };
  figures.generatorSaturated ||= broke?.verdict.outcome === 'inconclusive';
  const isExact = figures.desyncs === 0;
  const found = held && !run.interrupted ? 'passed' : !held && broke ? broke.verdict.outcome : 'inconclusive';
  const stepResult = ({ players, figures, verdict: { outcome, reason } }: RampStep): StepResult => ({
    ...{ outcome, reason },
    ...figures,
    players,
  });
  return resultOf(run, reading, figures, {
    outcome: isExact ? found : 'failed',
    verdict: `${isExact ? '' : `Failed with ${figures.desyncs} desyncs. `}${rampVerdict(ramp, run.interrupted)}`,
    decisive: broke?.figures,
    checks: (held ?? broke)?.verdict.checks ?? [],
    ramp: {
      holdsPlayers: held?.figures.players ?? 0,
      limitFound: broke?.verdict.outcome === 'failed',
      steps: steps.map(stepResult),
    },
  });
}
