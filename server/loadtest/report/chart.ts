import type { Point } from '../load.ts';
import { amount } from '../words.ts';
import { type Html, html } from './html.ts';

const WIDTH = 380;
const HEIGHT = 170;
const PLOT = { left: 44, right: WIDTH - 14, top: 10, bottom: HEIGHT - 22 };

const DOT = 'm-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0';

export interface Chart {
  title: string;
  unit: string;
  /** By label. A second in which there was nothing to measure leaves a gap. */
  series: Record<string, (point: Point) => number | null>;
  /** Drawn as a dashed line. */
  limit?: number;
}

interface Axis {
  marks: number[];
  at(value: number): number;
}

/** From 0 to at least `max`, marked at round numbers. */
function axis(max: number, from: number, to: number, fitsMarks: boolean): Axis {
  const rough = (max || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = max ? power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) : 1;
  const end = fitsMarks ? Math.ceil((max || 1) / step) * step : max;
  return {
    marks: Array.from({ length: Math.floor(end / step + 1e-9) + 1 }, (_, index) => index * step),
    at: (value) => Math.round((from + ((to - from) * value) / end) * 10) / 10,
  };
}

function line(points: Point[], values: (number | null)[], x: Axis, y: Axis): string {
  return values
    .map((value, index) => {
      if (value === null) return '';
      const place = `${x.at(points[index].atS)} ${y.at(value)}`;
      if ((values[index - 1] ?? null) !== null) return `L${place}`;
      const isAlone = (values[index + 1] ?? null) === null;
      return `M${place}${isAlone ? DOT : ''}`;
    })
    .join('');
}

/** Shades the seconds in which players were joining, which the verdict's timings leave out. */
function shading(points: Point[], x: Axis): string {
  return points
    .map(({ activity, atS }, index) => {
      const left = x.at(points[index - 1]?.atS ?? 0);
      return activity === 'joining' ? `M${left} ${PLOT.top}H${x.at(atS)}V${PLOT.bottom}H${left}z` : '';
    })
    .join('');
}

export function drawChart({ title, unit, series, limit }: Chart, points: Point[]): Html | undefined {
  const lines = Object.entries(series).map(([label, read]) => ({ label, values: points.map(read) }));
  const measured = lines.flatMap(({ values }) => values.filter((value) => value !== null));
  if (measured.length === 0) return undefined;
  const x = axis(points.at(-1)?.atS ?? 1, PLOT.left, PLOT.right, false);
  const y = axis(
    measured.reduce((a, b) => Math.max(a, b), limit ?? 0),
    PLOT.bottom,
    PLOT.top,
    true,
  );
  const rule = (value: number): string => `M${PLOT.left} ${y.at(value)}H${PLOT.right}`;
  return html`<figure>
<figcaption><b>${title}</b> <small>${unit}</small>
<span>${lines.length > 1 && lines.map(({ label }, index) => html`<i class="s${index}">${label}</i>`)}</span></figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title} over time">
<path class="joining" d="${shading(points, x)}"/>
<path class="grid" d="${y.marks.map(rule).join('')}"/>
${y.marks.map((mark) => html`<text x="${PLOT.left - 6}" y="${y.at(mark) + 4}" text-anchor="end">${amount(mark)}</text>`)}
${x.marks.map((mark) => html`<text x="${x.at(mark)}" y="${HEIGHT - 6}" text-anchor="middle">${amount(mark, 's')}</text>`)}
${limit !== undefined && html`<path class="limit" d="${rule(limit)}"/>`}
${lines.map(({ values }, index) => html`<path class="line s${index}" d="${line(points, values, x, y)}"/>`)}
</svg></figure>`;
}
