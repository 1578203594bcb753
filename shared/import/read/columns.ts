import { TrackError } from '../../track/kinds.ts';
import { FOOT_M } from './drawing.ts';
import { isNumberLike, type Row } from './table.ts';

export interface Column {
  index: number;
  title: string;
  /** What one of the column's units is in metres. */
  scale: number;
}

const TITLES = {
  longitude: /^(gps|position|pos)?(lon|long|lng|longitude|longitud|longitudine|laengengrad|längengrad)$/,
  latitude: /^(gps|position|pos)?(lat|latitude|latitud|latitudine|breitengrad)$/,
  x: /^(pos|position|point|coord|world|ref|cent(er|re))?x(pos|position|coord|coordinate|ref|cent(er|re))?$|^east(ing)?$/,
  y: /^(pos|position|point|coord|world|ref|cent(er|re))?y(pos|position|coord|coordinate|ref|cent(er|re))?$|^north(ing)?$/,
  width: /^(track|road|total)?(w|width)$/,
  right: /^(wtr|w|(track|road)?width)?right(width)?$|^wr$/,
  left: /^(wtr|w|(track|road)?width)?left(width)?$|^wl$/,
  z: /^(pos|position|world)?z$/,
  circuit: /^circuit(name|id)?$|^track(name|id)$/,
};
const UNITS = new Map(Object.entries({ mm: 0.001, cm: 0.01, km: 1000, ft: FOOT_M, feet: FOOT_M, yd: 0.9144 }));
const PLAIN_UNIT = /^(m|met(er|re)s?|deg|degrees?|dd|wgs84)$/;

type Role = keyof typeof TITLES;
type Columns = Partial<Record<Role, Column>>;

export interface Layout extends Columns {
  x: Column;
  y: Column;
  /** The header's line, or 0 where the table has none. */
  headerLine: number;
}

function namedColumns({ cells, line }: Row): Layout | undefined {
  const columns: Columns = {};
  const doubled: Column[] = [];
  cells.forEach((cell, index) => {
    const title = cell.slice(0, 60).replace(/^[#%/\s]+/, '');
    const words: string[] = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
    const unit = words.length > 1 ? words[words.length - 1] : '';
    const name = (UNITS.has(unit) || PLAIN_UNIT.test(unit) ? words.slice(0, -1) : words).join('');
    const role = (Object.keys(TITLES) as Role[]).find((key) => TITLES[key].test(name));
    if (role && columns[role]) doubled.push(columns[role]);
    if (role) columns[role] ??= { index, title, scale: UNITS.get(unit) ?? 1 };
  });
  const { longitude, latitude } = columns;
  const { x, y } = longitude && latitude ? { x: longitude, y: latitude } : columns;
  if (!x || !y) return undefined;
  const twice = doubled.find((column) => [x, y, columns.width, columns.left, columns.right].includes(column))?.title;
  if (twice) throw new TrackError(`Line ${line} has two columns for "${twice}". Remove or rename one.`);
  const [side, missing] = columns.left ? [columns.left, !columns.right] : [columns.right, true];
  if (side && missing && !columns.width)
    throw new TrackError(`Line ${line} has "${side.title}", but no width for the other side.`);
  return { ...columns, x, y, headerLine: line };
}

/** Without a header, only `x, y` and the racing data sets' `x, y, right width, left width` are certain. */
function unnamedColumns(rows: Row[]): Layout {
  const isData = ({ cells }: Row): boolean => cells.filter(isNumberLike).length >= 2;
  const data = rows.filter(isData);
  if (data.length < 3) {
    throw new TrackError('No coordinates found. Expected a Hairpin track, CSV, GeoJSON, GPX, KML, KMZ, TCX or SVG.');
  }
  const indexes = data[data.length >> 1].cells.flatMap((cell, index) => (isNumberLike(cell) ? [index] : []));
  const [x, y, right, left] = indexes.map((index) => ({ index, title: `column ${index + 1}`, scale: 1 }));
  const above = rows[rows.indexOf(data[0]) - 1]?.cells.filter((cell) => cell !== '') ?? [];
  const isWidth = ({ index }: Column): boolean =>
    data.slice(0, -1).every(({ cells }) => /^[1-3]?\d([.,]\d+)?$/.test(cells[index]));
  if (above.length !== indexes.length) {
    if (indexes.length === 2) return { x, y, headerLine: 0 };
    if (indexes.length === 4 && isWidth(right) && isWidth(left)) return { x, y, right, left, headerLine: 0 };
  }
  const found = above.length > 1 ? `the header has ${above.join(', ').slice(0, 120)}` : 'there is no header';
  throw new TrackError(`No columns are named x and y, or longitude and latitude: ${found}. Name them in a header row.`);
}

/** Finds the header among a table's first rows, below any title or comments. */
export function findLayout(rows: Row[]): Layout {
  for (const row of rows) {
    const layout = namedColumns(row);
    if (layout) return layout;
  }
  return unnamedColumns(rows);
}
