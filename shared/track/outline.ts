import {
  crossingShare,
  distanceToSegment,
  type Point,
  type Segment,
  segmentBetween,
  sideOf,
} from '../math/geometry.ts';
import { createRandom } from '../math/random.ts';
import { cyclic } from '../math/scalar.ts';
import { forEachCrossing, pointAlong, segmentsOfLoop } from './crossings.ts';
import { TrackError } from './kinds.ts';

/** Far too small to see, and enough that no two edges of a symmetrical track coincide exactly. */
const JITTER_M = 1e-4;
const STRAIGHT_WITHIN_M = 0.03;
const MAX_MERGED_POINTS = 12;
const MIN_ISLAND_AREA_M2 = 1;
/** A tight corner or a crossing makes a handful. Far more is a zigzag, whose cost would grow with its square. */
const MAX_FOLDS = 50_000;

/** Where another edge crosses this one, and how that changes the number of layers on this one's left. */
interface Cut {
  readonly share: number;
  readonly point: Point;
  readonly layers: number;
}

function layersGained(path: Segment, edge: Segment): number {
  return sideOf(edge, path.bx, path.by) > 0 ? 1 : -1;
}

function cutsOf(edges: readonly Segment[]): Map<number, Cut[]> {
  const cuts = new Map<number, Cut[]>();
  const add = (index: number, other: number, share: number, point: Point): void => {
    const cut = { share, point, layers: layersGained(edges[index], edges[other]) };
    cuts.set(index, [...(cuts.get(index) ?? []), cut]);
  };
  let folds = 0;
  forEachCrossing(edges, (first, second, firstShare, secondShare) => {
    if (++folds > MAX_FOLDS) throw new TrackError('points: the road zigzags or folds over itself too often');
    const point = pointAlong(edges[first], firstShare);
    add(first, second, firstShare, point);
    add(second, first, secondShare, point);
  });
  for (const list of cuts.values()) list.sort((a, b) => a.share - b.share);
  return cuts;
}

/** How many layers of the strip cover the place just left of an edge's start, counted by coming in from far away. */
function layersLeftOf(edge: Segment, edges: readonly Segment[], cuts: readonly Cut[]): number {
  const share = (cuts[0]?.share ?? 1) / 2;
  const { x, y } = pointAlong(edge, share);
  const scale = 1e6 / (Math.abs(edge.bx - edge.ax) + Math.abs(edge.by - edge.ay));
  const ray = { ax: x + (edge.by - edge.ay) * scale, ay: y - (edge.bx - edge.ax) * scale, bx: x, by: y };
  return edges.reduce(
    (sum, other) => sum + (other !== edge && crossingShare(ray, other) >= 0 ? layersGained(ray, other) : 0),
    0,
  );
}

function areaOf(loop: readonly Point[]): number {
  return Math.abs(segmentsOfLoop(loop).reduce((sum, edge) => sum + sideOf(edge, loop[0].x, loop[0].y), 0)) / 2;
}

/** Drops the points that lie on a straight line between their neighbours. */
function simplified(loop: readonly Point[]): Point[] {
  const kept = [loop[0]];
  let from = 0;
  for (let index = 1; index < loop.length; index++) {
    const chord = segmentBetween(loop[from], cyclic(loop, index + 1));
    let straight = index - from < MAX_MERGED_POINTS;
    for (let skipped = from + 1; straight && skipped <= index; skipped++) {
      straight = distanceToSegment(chord, loop[skipped].x, loop[skipped].y) < STRAIGHT_WITHIN_M;
    }
    if (straight) continue;
    kept.push(loop[index]);
    from = index;
  }
  return kept;
}

function loopsOf(next: Map<Point, Point>): Point[][] {
  const loops: Point[][] = [];
  for (const start of next.keys()) {
    const loop: Point[] = [];
    for (let point: Point | undefined = start; point && next.has(point); ) {
      loop.push(point);
      const following: Point | undefined = next.get(point);
      next.delete(point);
      point = following;
    }
    if (areaOf(loop) >= MIN_ISLAND_AREA_M2) loops.push(simplified(loop));
  }
  return loops;
}

/**
 * The closed loops that bound a closed strip, given its two sides in the direction of travel. Where the strip folds
 * over itself, at a tight corner or a crossing, only the parts of its sides with nothing on their outside are kept.
 */
export function outlineOf(left: readonly Point[], right: readonly Point[]): Point[][] {
  const random = createRandom(0);
  const sides = [left, [...right].reverse()].map((side) =>
    side.map(({ x, y }) => ({ x: x + JITTER_M * random(), y: y + JITTER_M * random() })),
  );
  const edges = sides.flatMap(segmentsOfLoop);
  const cuts = cutsOf(edges);

  const next = new Map<Point, Point>();
  sides.forEach((side, sideIndex) => {
    const firstEdge = sideIndex * left.length;
    let layers = layersLeftOf(edges[firstEdge], edges, cuts.get(firstEdge) ?? []);
    side.forEach((start, index) => {
      let from = start;
      for (const cut of cuts.get(firstEdge + index) ?? []) {
        if (layers === 0) next.set(from, cut.point);
        layers += cut.layers;
        from = cut.point;
      }
      if (layers === 0) next.set(from, cyclic(side, index + 1));
    });
  });
  return loopsOf(next);
}
