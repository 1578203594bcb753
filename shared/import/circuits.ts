import { boundsOf, distanceBetween, type Point as Place } from '../math/geometry.ts';
import { TrackError } from '../track/kinds.ts';
import { lengthText } from '../track/length-text.ts';
import { steady } from './jitter.ts';
import { joinPieces } from './join.ts';
import { oneLap } from './lap.ts';
import { MAX_IMPORT_LINES } from './limits.ts';
import { diagonal, endGap, lineLength, loopLength, type Point, scaled, scaleInPlace } from './polyline.ts';
import { toPlane } from './project.ts';
import type { Drawing, Line } from './read/drawing.ts';

/** One closed line of a file. */
export interface Circuit {
  name: string;
  loop: Point[];
  /** False for a picture or a scale model, whose size the user has to give. */
  inMetres: boolean;
  /** What the file's own unit became on the loop. */
  scale: number;
}

/** About 15 m. */
const JOIN_DEGREES = 0.000_15;
/** Pieces that do not close at first are joined again over gaps this many times as wide, such as a map leaves at a bridge. */
const WIDE_GAP_SLACK = 5;
/** A line without a real size is enlarged to this span, at which tolerances in metres suit it. */
const NOMINAL_SPAN_M = 1500;
/** A line in metres that spans less is a scale model, or is in another unit. */
const MIN_REAL_SPAN_M = 250;
const MAX_SPAN_M = 1e9;
/** A shape this much smaller than the file's largest is a marker, a letter or a building. */
const MIN_SHARE = { none: 0.3, metres: 0.03, degrees: 0.03 };

interface Candidate extends Line {
  spanM: number;
  /** Its middle in the file's own coordinates. */
  middle: Place;
  fileSpan: number;
}

function candidates({ lines, units }: Drawing, slack: number): Candidate[] {
  const drawn = lines.filter(({ points }) => lineLength(points) > 0);
  if (drawn.length === 0) throw new TrackError('The file holds no line: no route, track, path or rows of points.');
  if (drawn.length > MAX_IMPORT_LINES) {
    throw new TrackError(
      `The file holds more than ${MAX_IMPORT_LINES.toLocaleString('en')} lines, which is the limit.`,
    );
  }
  const corners = drawn
    .map(({ points }) => boundsOf(points))
    .flatMap(({ minX, minY, maxX, maxY }) => [
      { x: minX, y: minY },
      { x: maxX, y: maxY },
    ]);
  const span = diagonal(boundsOf(corners));
  if (!(span < MAX_SPAN_M)) throw new TrackError('The coordinates are too large to be a circuit.');
  const tolerance = { degrees: JOIN_DEGREES, metres: Math.min(15, span / 100), none: span / 100 }[units];
  return joinPieces(drawn, slack * tolerance).map(({ name, points }) => {
    const box = boundsOf(points);
    const middle = { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2 };
    // Pieces may have to be joined a second time, as the file gave them.
    const flat = toPlane(drawn.length > 1 ? scaled(points, 1) : points, units);
    return { name, points: flat, spanM: diagonal(boundsOf(flat)), middle, fileSpan: diagonal(box) };
  });
}

/** Pictures draw a circuit twice, as a road and as its border. Recordings of it repeat it too. */
function isSameShape(a: Candidate & Circuit, b: Candidate & Circuit): boolean {
  const ratio = loopLength(a.loop) / a.scale / (loopLength(b.loop) / b.scale);
  return distanceBetween(a.middle, b.middle) < 0.01 * a.fileSpan && Math.abs(ratio - 1) < 0.01;
}

function notACircuit(lines: Candidate[], units: Drawing['units']): TrackError {
  const { points } = lines.reduce((a, b) => (b.spanM > a.spanM ? b : a));
  if (lines.length > 1)
    return new TrackError(`The file holds ${lines.length} separate pieces that do not join into a loop.`);
  if (points.length < 3) return new TrackError('The line has fewer than 3 points, so it is no circuit.');
  const gap =
    units === 'none'
      ? `${Math.round((100 * endGap(points)) / lineLength(points))}% of its length`
      : lengthText(endGap(points));
  return new TrackError(`The line is no circuit: its ends are ${gap} apart.`);
}

/** Every circuit of a file, in the file's order. It uses `drawing` up. `isRescaled`: the user gives the lap's length. */
export function findCircuits(drawing: Drawing, isRescaled: boolean, slack = 1): Circuit[] {
  const { units } = drawing;
  const lines = candidates(drawing, slack).filter(({ spanM }) => spanM > 0);
  if (lines.length === 0) throw new TrackError('The file holds no valid positions.');
  const largestM = lines.reduce((most, { spanM }) => Math.max(most, spanM), 0);
  const smallestM = MIN_SHARE[units] * (units === 'none' ? largestM : Math.min(largestM, 3000));
  const found: (Candidate & Circuit)[] = [];
  for (const line of lines.filter(({ spanM }) => spanM >= smallestM)) {
    const isModel = units === 'metres' && isRescaled && (line.spanM < MIN_REAL_SPAN_M || line.spanM > 50_000);
    const inMetres = units !== 'none' && !isModel;
    const scale = inMetres ? 1 : NOMINAL_SPAN_M / line.spanM;
    scaleInPlace(line.points, scale, scale);
    const loop = oneLap(steady(line.points));
    const circuit = loop && loop.length >= 3 && { ...line, loop, inMetres, scale };
    if (circuit && !found.slice(-20).some((other) => isSameShape(circuit, other))) found.push(circuit);
  }
  if (found.length > 0) return found;
  if (lines.length > 1 && slack === 1) return findCircuits(drawing, isRescaled, WIDE_GAP_SLACK);
  throw notACircuit(lines, units);
}
