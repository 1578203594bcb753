import type { Point } from './load.ts';
import type { Result, StepResult } from './result.ts';
import { amount, percent } from './words.ts';

type Line = [label: string, text: string];

/** A result's figures in words, for the terminal and the report alike. */
export function figureLines(result: Result): Line[] {
  const { plan, playersByNode } = result;
  const ms = (value: number | null): string => amount(value, 'ms');
  const nodes = Object.entries(playersByNode).map(([name, players]) => `${name} ${amount(players)}`);
  const churn = `${result.leaves} leaves, ${result.drops} drops, ${result.reconnects} reconnections`;
  const server: Line[] = [
    [
      'Tick lateness',
      `p50 ${ms(result.tickLatenessP50Ms)}, p99 ${ms(result.tickLatenessP99Ms)}; ${amount(result.lateTicks)} of ${amount(result.ticks)} ticks late`,
    ],
    [
      'Server CPU',
      `${percent(result.serverCpuShare)} of a core, ${amount(result.serverCpuMicrosPerPlayerSecond, 'µs')} a second for each player`,
    ],
    ['Server memory', `${amount(result.serverMemoryMb, 'MB')} at most, heap ${amount(result.serverHeapMb, 'MB')}`],
  ];
  const lines: (Line | false)[] = [
    [
      'Players',
      `${amount(result.players)} in rooms of ${plan.roomSize}, ${amount(result.racingPlayers)} racing on average; ${result.races} races finished`,
    ],
    nodes.length > 1 && ['Processes', nodes.join(', ')],
    plan.latencyMs + plan.jitterMs > 0 && ['Added latency', `${ms(plan.latencyMs)} ± ${ms(plan.jitterMs)} round trip`],
    [
      'Joins',
      `${amount(result.joins)} seated${result.refusals ? `, ${result.refusals} refused in bursts` : ''}; p50 ${ms(result.joinP50Ms)}, p99 ${ms(result.joinP99Ms)}`,
    ],
    plan.churnPercent > 0 && ['Churn', churn],
    ...(result.ticks === null ? [] : server),
    ['Patch gaps', `p50 ${ms(result.patchGapP50Ms)}, p99 ${ms(result.patchGapP99Ms)}`],
    ['Bytes down', `${amount(result.bytesDownPerPlayerSecond)} a second for each player`],
    [
      'Keys',
      `${amount(result.keyChangesPerRacerSecond)} changes a second for each racer, ${percent(result.lateKeyShare)} late`,
    ],
    [
      'Prediction',
      `rivals off by ${amount(result.rivalErrorP95M, 'm')} (p95); own vehicle corrected in ${percent(result.correctionShare)} of samples, ${amount(result.correctionP99M, 'm')} (p99)`,
    ],
    ['Desyncs', `${result.desyncs} in ${amount(result.keyframesChecked)} keyframes checked`],
    ['Generator', `${percent(result.generatorBusyShare)} busy, timers ${ms(result.generatorLatenessP99Ms)} late (p99)`],
    ['Errors', amount(result.errors)],
    ...Object.entries(result.errorMessages).map(([message, times]): Line => ['', `${amount(times)} × ${message}`]),
  ];
  return lines.filter((line) => line !== false);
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
