/// <reference path="./papaparse.d.ts" />
import Papa from 'papaparse/papaparse.min.js';
import { TrackError } from '../../track/kinds.ts';
import { refuseManyPoints } from '../limits.ts';

export interface Row {
  line: number;
  cells: string[];
  /** It has swallowed the rest of the text. */
  hasOpenQuote: boolean;
}

/** In order of preference. A space stands for any run of spaces. */
const DELIMITERS = [';', '\t', '|', ',', ' '];
/** Enough to get past a data logger's preamble. */
const SAMPLE_CHARS = 30_000;

const MAX_LINES_PER_POINT = 4;
const MAX_COLUMNS = 2000;

const NUMBER_LIKE = /^[-+]?(\d[\d.,' ]*|[.,]\d+)(e[-+]?\d+)?$/i;
const WELL_FORMED = {
  '.': /^[-+]?(\d*|\d{1,3}([,' ]\d{3})+)(\.\d*)?(e[-+]?\d+)?$/i,
  ',': /^[-+]?(\d*|\d{1,3}([.' ]\d{3})+)(,\d*)?(e[-+]?\d+)?$/i,
};

export type DecimalMark = keyof typeof WELL_FORMED;

/** Evens out typographic signs and spaces, and turns `45.1° S` into `-45.1`. */
function tidy(cell: string): string {
  const text = cell.trim();
  if (NUMBER_LIKE.test(text) || text.length > 40) return text;
  return text
    .replace(/^["']|["']$/g, '')
    .replace(/^[−–]/, '-')
    .replace(/[\u00a0\u202f’]/g, ' ')
    .replace(/^([-\d.,]+) ?(?:°|m)? ?([NESW]?)$/, (_, value, side) => (/[SW]/.test(side) ? `-${value}` : value));
}

export function isNumberLike(cell: string | undefined): boolean {
  return cell !== undefined && cell.length <= 40 && NUMBER_LIKE.test(cell);
}

/** Calls `take` with each row that is not blank. */
export function eachRow(text: string, delimiter: string, take: (row: Row) => void): void {
  let line = 0;
  let count = 0;
  const spaced = delimiter === ' ' ? text.replace(/[ \t]+/g, ' ').replace(/^ /gm, '') : text;
  Papa.parse(spaced.replace(/\r\n?/g, '\n'), {
    delimiter,
    newline: '\n',
    fastMode: false,
    step({ data, errors }): void {
      refuseManyPoints(++line / MAX_LINES_PER_POINT);

      const cells = data.slice(0, MAX_COLUMNS).map(tidy);
      if (cells.every((cell) => cell === '')) return;
      refuseManyPoints(count++);
      take({ line, cells, hasOpenQuote: errors.some(({ code }) => code === 'MissingQuotes') });
    },
  });
}

/** The table's first rows, split by the delimiter that gives the most numbers. Titles and decimal commas fool Papa's own guess. */
export function sampleTable(text: string): { delimiter: string; rows: Row[] } {
  const samples = DELIMITERS.map((delimiter) => {
    const rows: Row[] = [];
    let score = 0;
    eachRow(text.slice(0, SAMPLE_CHARS), delimiter, (row) => {
      const filled = row.cells.filter((cell) => cell !== '');
      const numbers = filled.filter((cell) => Number.isFinite(toDecimal(cell, '.') || toDecimal(cell, ',')));
      score +=
        numbers.length >= 2 ? numbers.length / filled.length : (filled.length > 1 ? 1 + numbers.length : 0) / 1000;
      rows.push(row);
    });
    return { delimiter, rows, score };
  });
  return samples.reduce((a, b) => (b.score > a.score ? b : a));
}

export function toDecimal(cell: string, mark: DecimalMark): number {
  if (!isNumberLike(cell) || !WELL_FORMED[mark].test(cell)) return Number.NaN;
  return Number(mark === '.' ? cell.replace(/[,' ]/g, '') : cell.replace(/[.' ]/g, '').replace(',', '.'));
}

/** Which mark these numbers use for decimals. The other may only group thousands. */
export function decimalMark(cells: string[]): DecimalMark {
  const marked = cells.filter((cell) => /[.,]/.test(cell));
  const mayBeThousands = marked.length > 0 && marked.every((cell) => /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(cell));
  if (mayBeThousands && marked.length < cells.length * 0.9) {
    throw new TrackError(
      `"${marked[0]}" could be a decimal or thousands. Save the numbers without thousands separators.`,
    );
  }
  const commas = marked.filter((cell) => cell.lastIndexOf(',') > cell.lastIndexOf('.'));
  return commas.length > marked.length / 2 ? ',' : '.';
}
