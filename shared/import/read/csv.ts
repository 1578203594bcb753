import { boundsOf, type Point as Place } from '../../math/geometry.ts';
import { TrackError } from '../../track/kinds.ts';
import { type Point, pointAt } from '../polyline.ts';
import { type Column, findLayout, type Layout } from './columns.ts';
import type { Drawing, Line } from './drawing.ts';
import { type DecimalMark, decimalMark, eachRow, isNumberLike, type Row, sampleTable, toDecimal } from './table.ts';

/** As GIS programs and Google My Maps put a whole line in one cell. */
const WKT_LINE = /\b(multi)?(linestring|polygon) ?z?m? ?\(+-?\d/i;

interface Road {
  points: Point[];
  /** How far to the left of each point the middle of the road lies. */
  shifts: number[];
}

function readCell(row: Row, column: Column, mark: DecimalMark): number {
  const cell = row.cells[column.index] ?? '';
  const value = toDecimal(cell, mark);
  if (Number.isFinite(value)) return value * column.scale;
  throw new TrackError(
    `Line ${row.line}: ${column.title} is ${cell ? `"${cell.slice(0, 40)}"` : 'empty'}, not a number.`,
  );
}

/** Nothing, for a missing column or an empty cell. */
function readWidth(row: Row, column: Column | undefined, mark: DecimalMark): number | undefined {
  if (!column || !row.cells[column.index]) return undefined;
  const value = readCell(row, column, mark);
  if (value < 0) throw new TrackError(`Line ${row.line}: ${column.title} is negative.`);
  return value;
}

function addRow({ points, shifts }: Road, row: Row, layout: Layout, mark: DecimalMark): void {
  const width = readWidth(row, layout.width, mark);
  const right = readWidth(row, layout.right, mark);
  const left = readWidth(row, layout.left, mark);
  const hasSides = right !== undefined && left !== undefined;
  if (!hasSides && !width && (right ?? left) !== undefined) {
    throw new TrackError(`Line ${row.line} has a width for only one side.`);
  }
  points.push(pointAt(readCell(row, layout.x, mark), readCell(row, layout.y, mark), hasSides ? right + left : width));
  shifts.push(hasSides ? (left - right) / 2 : 0);
}

/** Moves a reference line with unequal widths to the middle of its road. */
function centred({ points, shifts }: Road): Point[] {
  return points.map((point, i) => {
    if (shifts[i] === 0) return point;
    const [before, after] = [points[i - 1] ?? point, points[i + 1] ?? point];
    const share = shifts[i] / (Math.hypot(after.x - before.x, after.y - before.y) || Number.POSITIVE_INFINITY);
    return pointAt(point.x - (after.y - before.y) * share, point.y + (after.x - before.x) * share, point.width);
  });
}

/** The rows of points. Text may stand above and below them, but between them it is a mistake. */
function eachDataRow(text: string, delimiter: string, layout: Layout, take: (row: Row) => void): void {
  let header = '';
  let started = false;
  let stray: Row | undefined;
  eachRow(text, delimiter, (row) => {
    if (row.hasOpenQuote) throw new TrackError(`Line ${row.line} opens a quote that is never closed.`);
    const [x, y] = [row.cells[layout.x.index], row.cells[layout.y.index]];
    if (row.line === layout.headerLine) header = `${x} ${y}`;
    const hasNoFix = x === '' && y === '';
    if (row.line <= layout.headerLine || hasNoFix || /^(#|\/\/)( |$|[a-z]+\b(?![/!?]))/i.test(row.cells[0])) return;
    if (`${x} ${y}` === header || /^(grand )?(total|sum)\b/i.test(row.cells[0])) return;
    if (isNumberLike(x) || isNumberLike(y)) {
      if (stray) take(stray);
      take(row);
      started = true;
    } else if (started) stray ??= row;
  });
}

/** GIS programs title longitude and latitude X and Y. No circuit, even a model, is under a metre across. */
function looksLikeDegrees({ points }: Road): boolean {
  const { minX, minY, maxX, maxY } = boundsOf(points);
  return maxX - minX < 0.5 && maxY - minY < 0.5 && Math.max(-minX, maxX, -minY, maxY) <= 180 && maxX > minX;
}

/** Games export x, y and z with y as the height, and differ on which way z points. `sideView` has z as its x. */
function refuseUprightY(sideView: Place[]): void {
  const { minX, minY, maxX, maxY } = boundsOf(sideView);
  if (maxX - minX > 3 * (maxY - minY)) {
    throw new TrackError('Column y looks like the height. Remove it, and rename z to y, negated if z points south.');
  }
}

export function readCsv(text: string): Drawing {
  if (WKT_LINE.test(text.slice(0, 2000))) {
    throw new TrackError('The file holds its lines as WKT. Export them as GeoJSON or KML instead.');
  }
  const { delimiter, rows } = sampleTable(text);
  const layout = findLayout(rows);
  const mark = decimalMark(
    rows.flatMap(({ cells }) => [cells[layout.x.index], cells[layout.y.index]]).filter(isNumberLike),
  );
  const circuits = new Map<string, Road>();
  const sideView: Place[] = [];
  eachDataRow(text, delimiter, layout, (row) => {
    const name = layout.circuit ? (row.cells[layout.circuit.index] ?? '') : '';
    const road = circuits.get(name) ?? { points: [], shifts: [] };
    circuits.set(name, road);
    addRow(road, row, layout, mark);
    if (layout.z) sideView.push({ x: toDecimal(row.cells[layout.z.index], mark), y: readCell(row, layout.y, mark) });
  });
  if (circuits.size === 0) {
    const cell = rows.find(({ line }) => line > layout.headerLine)?.cells[layout.x.index];
    const example = cell ? `: ${layout.x.title} is "${cell.slice(0, 40)}", not a plain decimal` : '';
    throw new TrackError(`The table has a header, but no rows of numbers${example}.`);
  }
  const inDegrees = layout.x === layout.longitude || [...circuits.values()].some(looksLikeDegrees);
  if (inDegrees && layout.headerLine === 0) {
    throw new TrackError(
      'The numbers look like degrees, in an unknown order. Add a header row: "lat,lon" or "lon,lat".',
    );
  }
  if (!inDegrees) refuseUprightY(sideView);
  const lines = [...circuits].map(([name, road]): Line => ({ name, points: inDegrees ? road.points : centred(road) }));
  return { units: inDegrees ? 'degrees' : 'metres', lines };
}
