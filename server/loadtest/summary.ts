import type { Point } from './load.ts';
import type { Result, StepResult } from './result.ts';
import { amount, percent } from './words.ts';

type Line = [label: string, text: string];

const ms = (value: number | null): string => amount(value, 'ms');
const spread = (p50: number | null, p99: number | null): string => `p50 ${ms(p50)}, p99 ${ms(p99)}`;

function loadLines(result: Result): (Line | false)[] {
  const { plan, refusals, leaves, drops, reconnects } = result;
  const racing = `${amount(result.racingPlayers)} racing on average; ${amount(result.races)} races finished`;
  const nodes = Object.entries(result.playersByNode).map(([name, players]) => `${name} ${amount(players)}`);
  const seated = `${amount(result.joins)} seated${refusals ? `, ${amount(refusals)} refused in bursts` : ''}`;
  const added = plan.latencyMs + plan.jitterMs > 0 ? `, with ${plan.latencyMs} ± ${plan.jitterMs} ms added` : '';
  return [
    ['Players', `${amount(result.players)} in rooms of ${plan.roomSize}, ${racing}`],
    nodes.length > 1 && ['Processes', nodes.join(', ')],
    ['Joins', `${seated}; ${spread(result.joinP50Ms, result.joinP99Ms)}`],
    plan.churnPercent > 0 && ['Churn', `${leaves} leaves, ${drops} drops, ${reconnects} reconnections`],
    ['Round trip', `p50 ${ms(result.pingP50Ms)}${added}`],
  ];
}

function serverLines(result: Result): Line[] {
  if (result.ticks === null) return [];
  const late = `${amount(result.lateTicks)} of ${amount(result.ticks)} ticks late`;
  const each = amount(result.serverCpuMicrosPerPlayerSecond, 'µs');
  return [
    ['Tick lateness', `${spread(result.tickLatenessP50Ms, result.tickLatenessP99Ms)}; ${late}`],
    ['Server CPU', `${percent(result.serverCpuShare)} of a core, ${each} a second for each player`],
    ['Server memory', `${amount(result.serverMemoryMb, 'MB')} at most, heap ${amount(result.serverHeapMb, 'MB')}`],
  ];
}

function playLines(result: Result): Line[] {
  const changes = `${amount(result.keyChangesPerRacerSecond)} changes a second for each racer`;
  const within = (who: string, errorM: number | null): string[] =>
    errorM === null ? [] : [`${who} within ${amount(errorM, 'm')}`];
  const rivals = [...within('cars and tanks', result.rivalErrorP95M), ...within('runners', result.runnerErrorP95M)];
  const corrected = `corrected in ${percent(result.correctionShare)} of samples`;
  return [
    ['Patch gaps', spread(result.patchGapP50Ms, result.patchGapP99Ms)],
    ['Bytes down', `${amount(result.bytesDownPerPlayerSecond)} a second for each player`],
    ['Keys', `${changes}, ${percent(result.lateKeyShare)} late`],
    ['Rivals', `${rivals.join(', ') || '-'} of where they were predicted (p95)`],
    ['Own vehicle', `${corrected}, by ${amount(result.correctionP99M, 'm')} (p99)`],
    ['Desyncs', `${amount(result.desyncs)} in ${amount(result.keyframesChecked)} keyframes checked`],
  ];
}

/** A result's figures in words, for the terminal and the report alike. */
export function figureLines(result: Result): Line[] {
  return [
    ...loadLines(result).filter((line) => line !== false),
    ...serverLines(result),
    ...playLines(result),
    ['Generator', `${percent(result.generatorBusyShare)} busy, timers ${ms(result.generatorLatenessP99Ms)} late (p99)`],
    ['Errors', amount(result.errors)],
    ...Object.entries(result.errorMessages).map(([message, times]): Line => ['', `${amount(times)} × ${message}`]),
  ];
}

/** A ramp's steps, under a row of headings. */
export function stepRows(steps: StepResult[]): string[][] {
  return [
    ['Players', 'Tick p99', 'Server CPU', 'Memory', 'Generator', 'Outcome'],
    ...steps.map((step) => [
      amount(step.players),
      amount(step.tickLatenessP99Ms, 'ms'),
      percent(step.serverCpuShare),
      amount(step.serverMemoryMb, 'MB'),
      percent(step.generatorBusyShare),
      step.reason ? `${step.outcome}: ${step.reason}` : step.outcome,
    ]),
  ];
}

function columns(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  return rows
    .map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** The verdict comes last, where a terminal leaves it in sight. */
export function summaryText(result: Result): string {
  const steps = result.ramp ? [columns(stepRows(result.ramp.steps))] : [];
  return [...steps, columns(figureLines(result)), ...result.notes, result.verdict].join('\n\n');
}

export function progressLine(point: Point): string {
  const server = `tick p99 ${amount(point.tickLatenessP99Ms, 'ms')}, server ${percent(point.serverCpuShare)}`;
  const parts = [
    `${Math.round(point.atS)} s ${point.activity}: ${amount(point.players)} players`,
    point.ticks !== null && server,
    `generator ${percent(point.generatorBusyShare)}`,
    point.desyncs > 0 && `${point.desyncs} desyncs`,
    point.errors > 0 && `${point.errors} errors`,
    point.lateKeyShare !== null && `late keys ${percent(point.lateKeyShare)}`,
  ];
  return parts.filter(Boolean).join(', ');
}
