import { boundsOf, type Point as Place } from '../../math/geometry.ts';
import { TrackError } from '../../track/kinds.ts';
import { type Point, pointAt } from '../polyline.ts';
import { type Column, findLayout, type Layout } from './columns.ts';
import type { Drawing, Line } from './drawing.ts';
import { type DecimalMark, decimalMark, eachRow, isNumberLike, type Row, sampleTable, toDecimal } from './table.ts';

/** A point, and how far to its left the middle of the road lies. */
type Entry = Point & { shift: number };

function readCell(row: Row, column: Column, mark: DecimalMark): number {
  const cell = row.cells[column.index] ?? '';
  const value = toDecimal(cell, mark);
  if (Number.isFinite(value)) return value * column.scale;
  throw new TrackError(
    `Line ${row.line}: ${column.title} is ${cell ? `"${cell.slice(0, 40)}"` : 'empty'}, not a number.`,
  );
}

function readEntry(row: Row, layout: Layout, mark: DecimalMark): Entry {
  const [width, right, left] = [layout.width, layout.right, layout.left].map((column) => {
    const value = column && row.cells[column.index] ? readCell(row, column, mark) : 0;
    if (value < 0) throw new TrackError(`Line ${row.line}: ${column?.title} is negative.`);
    return value;
  });
  const sides = [layout.right, layout.left].filter((column) => column && row.cells[column.index]);
  if (sides.length === 1 && !width) {
    throw new TrackError(`Line ${row.line} has a width for only one side.`);
  }
  const [x, y] = [readCell(row, layout.x, mark), readCell(row, layout.y, mark)];
  return sides.length === 2 ? { x, y, width: right + left, shift: (left - right) / 2 } : { x, y, width, shift: 0 };
}

/** Moves a reference line with unequal widths to the middle of its road. */
function centred(entries: Entry[]): Point[] {
  return entries.map(({ x, y, width, shift }, i) => {
    const [before, after] = [entries[i - 1] ?? entries[i], entries[i + 1] ?? entries[i]];
    const share = shift / (Math.hypot(after.x - before.x, after.y - before.y) || Number.POSITIVE_INFINITY);
    return pointAt(x - (after.y - before.y) * share, y + (after.x - before.x) * share, width);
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
function looksLikeDegrees(points: Point[]): boolean {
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
  const { delimiter, rows } = sampleTable(text);
  const layout = findLayout(rows);
  const mark = decimalMark(
    rows.flatMap(({ cells }) => [cells[layout.x.index], cells[layout.y.index]]).filter(isNumberLike),
  );
  const circuits = new Map<string, Entry[]>();
  const sideView: Place[] = [];
  eachDataRow(text, delimiter, layout, (row) => {
    const name = layout.circuit ? (row.cells[layout.circuit.index] ?? '') : '';
    if (!circuits.has(name)) circuits.set(name, []);
    const entry = readEntry(row, layout, mark);
    circuits.get(name)?.push(entry);
    if (layout.z) sideView.push({ x: toDecimal(row.cells[layout.z.index], mark), y: entry.y });
  });
  if (circuits.size === 0) throw new TrackError('The table has a header, but no rows of numbers.');
  const inDegrees = layout.x === layout.longitude || [...circuits.values()].some(looksLikeDegrees);
  if (inDegrees && layout.headerLine === 0) {
    throw new TrackError(
      'The numbers look like degrees, in an unknown order. Add a header row: "lat,lon" or "lon,lat".',
    );
  }
  if (!inDegrees) refuseUprightY(sideView);
  const lines = [...circuits].map(
    ([name, entries]): Line => ({ name, points: inDegrees ? entries : centred(entries) }),
  );
  return { units: inDegrees ? 'degrees' : 'metres', lines };
}
