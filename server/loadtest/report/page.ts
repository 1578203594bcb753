import type { Result } from '../result.ts';
import { figureLines, stepRows } from '../summary.ts';
import type { Check } from '../verdict.ts';
import { type Chart, drawChart } from './chart.ts';
import { Html, html } from './html.ts';
import styles from './report.css?raw';

const inPercent = (share: number | null): number | null => (share === null ? null : share * 100);

function chartsOf({ checks }: Result): Chart[] {
  const limit = (name: string): number | undefined => checks.find((check) => check.name === name)?.limit;
  const chart = (title: string, unit: string, series: Chart['series'], limit?: number): Chart => ({
    title,
    unit,
    series,
    limit,
  });
  return [
    chart('Players', '', { connected: (at) => at.players, racing: (at) => at.racingPlayers }),
    chart(
      'Tick lateness',
      'ms',
      { p50: (at) => at.tickLatenessP50Ms, p99: (at) => at.tickLatenessP99Ms },
      limit('tick lateness p99'),
    ),
    chart('Patch gaps', 'ms', { p50: (at) => at.patchGapP50Ms, p99: (at) => at.patchGapP99Ms }, limit('patch gap p99')),
    chart('CPU', '% of a core', {
      server: (at) => inPercent(at.serverCpuShare),
      generator: (at) => inPercent(at.generatorBusyShare),
    }),
    chart('Server memory', 'MB', { resident: (at) => at.serverMemoryMb, heap: (at) => at.serverHeapMb }),
    chart('Bytes down', 'a second for each player', { bytes: (at) => at.bytesDownPerPlayerSecond }),
    chart('Join time', 'ms', { p50: (at) => at.joinP50Ms, p99: (at) => at.joinP99Ms }, limit('join time p99')),
    chart(
      'Late keys',
      '% of key changes',
      { late: (at) => inPercent(at.lateKeyShare) },
      inPercent(limit('late keys') ?? null) ?? undefined,
    ),
    chart('Corrections', 'm', { 'own p99': (at) => at.correctionP99M, 'rivals p95': (at) => at.rivalErrorP95M }),
    chart('Desyncs', 'a second', { desyncs: (at) => at.desyncs }),
    chart('Errors', 'a second', { errors: (at) => at.errors, 'refused in bursts': (at) => at.refusals }),
    chart('Generator lateness', 'ms, p99', { lateness: (at) => at.generatorLatenessP99Ms }),
  ];
}

function checkItem({ passed, needsGenerator, text }: Check, { outcome }: Result): Html {
  if (passed) return html`<li class="passed">✓ ${text}</li>`;
  const isExcused = needsGenerator && outcome === 'inconclusive';
  return isExcused ? html`<li class="inconclusive">? ${text}</li>` : html`<li class="failed">✗ ${text}</li>`;
}

function stepTable([headings, ...rows]: string[][]): Html {
  return html`<h2>Steps</h2><table><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr>
${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</table>`;
}

/** One page with no scripts, which needs no other file. */
export function reportPage(result: Result): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hairpin load test: ${result.outcome}</title>
<style>${new Html(styles)}</style>
<main>
<p>Hairpin load test of ${result.url}, ${new Date(result.startedAt).toUTCString()}</p>
<h1 class="${result.outcome}">${result.verdict}</h1>
<ul>${result.checks.map((check) => checkItem(check, result))}</ul>
${result.notes.map((note) => html`<p>${note}</p>`)}
<table>${figureLines(result).map(([label, text]) => html`<tr><th>${label}</th><td>${text}</td></tr>`)}</table>
${result.ramp && stepTable(stepRows(result.ramp.steps))}
<h2>Second by second</h2>
<p>Players were joining in the shaded seconds. Dashed lines are limits.</p>
<section>${chartsOf(result).map((chart) => drawChart(chart, result.timeline))}</section>
</main>
</html>
`.text;
}
