import { distanceBetween, type Point } from '../math/geometry.ts';
import { lerp, magnitude } from '../math/scalar.ts';
import type { TrackPoint } from './format.ts';
import type { Sample } from './track.ts';

const SPACING_M = 2;
/** Points nearer to each other than this are one point. */
const SAME_POINT_M = 0.05;

/** A sample before the walls are placed. */
export type CentreSample = Omit<Sample, 'leftM' | 'rightM'> & {
  readonly runoffM: number;
  /** The index of the file's point that comes before it. */
  readonly point: number;
};

export interface CentreLine {
  readonly samples: readonly CentreSample[];
  readonly spacingM: number;
  readonly lengthM: number;
}

/** The curve between two neighbouring points. */
interface Span {
  readonly point: number;
  readonly from: TrackPoint;
  readonly to: TrackPoint;
  readonly at: (share: number) => Point;
}

/** A centripetal Catmull-Rom spline: it passes through every point, and never loops or forms a cusp between two. */
function spansThrough(points: readonly TrackPoint[]): Span[] {
  const kept = [0];
  for (let index = 1; index < points.length; index++) {
    if (distanceBetween(points[index], points[kept[kept.length - 1]]) > SAME_POINT_M) kept.push(index);
  }
  while (kept.length > 1 && distanceBetween(points[0], points[kept[kept.length - 1]]) <= SAME_POINT_M) kept.pop();
  if (kept.length < 3) return [];

  return kept.map((point, index) => {
    const [before, from, to, after] = [-1, 0, 1, 2].map(
      (step) => points[kept[(index + step + kept.length) % kept.length]],
    );
    const knotIn = Math.sqrt(distanceBetween(before, from));
    const knot = Math.sqrt(distanceBetween(from, to));
    const knotOut = Math.sqrt(distanceBetween(to, after));
    const cubic = (a: number, b: number, c: number, d: number): ((t: number) => number) => {
      const leave = knot * ((b - a) / knotIn - (c - a) / (knotIn + knot)) + c - b;
      const arrive = knot * ((d - c) / knotOut - (d - b) / (knot + knotOut)) + c - b;
      return (t) => b + t * (leave + t * (3 * (c - b) - 2 * leave - arrive + t * (2 * (b - c) + leave + arrive)));
    };
    const x = cubic(before.x, from.x, to.x, after.x);
    const y = cubic(before.y, from.y, to.y, after.y);
    return { point, from, to, at: (share) => ({ x: x(share), y: y(share) }) };
  });
}

/** Walks the spline in short chords. Their number is bounded, however far apart the points are. */
function walk(spans: readonly Span[], visit: (span: Span, from: number, to: number, chordM: number) => void): void {
  for (const span of spans) {
    const chords = Math.min(Math.ceil(distanceBetween(span.from, span.to) / SPACING_M) + 1, 48);
    let previous = span.at(0);
    for (let chord = 1; chord <= chords; chord++) {
      const next = span.at(chord / chords);
      visit(span, (chord - 1) / chords, chord / chords, distanceBetween(previous, next));
      previous = next;
    }
  }
}

function lengthOf(spans: readonly Span[]): number {
  let lengthM = 0;
  walk(spans, (_span, _from, _to, chordM) => {
    lengthM += chordM;
  });
  return lengthM;
}

export function centreLineLengthM(points: readonly TrackPoint[]): number {
  return lengthOf(spansThrough(points));
}

/** One over the radius of the circle through three points; positive for a turn to the right. */
export function curvatureThrough(a: Point, b: Point, c: Point): number {
  const sides = distanceBetween(a, b) * distanceBetween(b, c) * distanceBetween(a, c);
  return sides === 0 ? 0 : (2 * ((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x))) / sides;
}

/** Evenly spaced samples of the smooth loop through a track's points. */
export function sampleCentreLine(points: readonly TrackPoint[], runoffM: number): CentreLine {
  const spans = spansThrough(points);
  const lengthM = lengthOf(spans);
  const count = Math.round(lengthM / SPACING_M);
  const spacingM = lengthM / count;

  const places: Omit<CentreSample, 'dirX' | 'dirY' | 'curvature'>[] = [];
  let walkedM = 0;
  walk(spans, (span, from, to, chordM) => {
    while (places.length < count && places.length * spacingM < walkedM + chordM) {
      const share = lerp(from, to, (places.length * spacingM - walkedM) / chordM);
      const eased = share * share * (3 - 2 * share);
      const { x, y } = span.at(share);
      places.push({
        x,
        y,
        halfWidthM: lerp(span.from.width, span.to.width, eased) / 2,
        runoffM: lerp(span.from.runoff ?? runoffM, span.to.runoff ?? runoffM, eased),
        point: span.point,
      });
    }
    walkedM += chordM;
  });

  const samples = places.map((place, index): CentreSample => {
    const before = places[(index + count - 1) % count];
    const after = places[(index + 1) % count];
    const chordM = magnitude(after.x - before.x, after.y - before.y);
    // A line that doubles straight back has no direction at its tip.
    const dirX = chordM === 0 ? 1 : (after.x - before.x) / chordM;
    const dirY = chordM === 0 ? 0 : (after.y - before.y) / chordM;
    const { x, y, halfWidthM, runoffM, point } = place;
    return { x, y, dirX, dirY, curvature: curvatureThrough(before, place, after), halfWidthM, runoffM, point };
  });
  return { samples, spacingM, lengthM };
}

/** The point `offsetM` to the right of a sample. */
export function beside(sample: Pick<Sample, 'x' | 'y' | 'dirX' | 'dirY'>, offsetM: number): Point {
  return { x: sample.x - sample.dirY * offsetM, y: sample.y + sample.dirX * offsetM };
}
