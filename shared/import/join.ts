import { distanceBetween } from '../math/geometry.ts';
import { TrackError } from '../track/kinds.ts';
import { PointGrid } from './point-grid.ts';
import { endGap, lineLength, type Point, turn } from './polyline.ts';
import type { Line } from './read/drawing.ts';

/** How many junctions one search may try. A map's paddock roads hold more routes than could ever be listed. */
const MAX_TRIES = 2000;
const MAX_WORK = 2_000_000;
const MAX_BRANCHES = 6;

/** An end of a piece: piece `end >> 1`, at its last point when `end` is odd. */
type End = number;

/** Pieces that meet end to end, in any order and direction, as maps and drawing programs leave them. */
class Network {
  readonly used = new Set<number>();
  private readonly tips: Point[];
  private readonly grid: PointGrid;
  private tries = 0;
  private work = 0;

  constructor(
    private readonly pieces: Line[],
    private readonly tolerance: number,
  ) {
    this.tips = pieces.flatMap(({ points }) => [points[0], points[points.length - 1]]);
    this.grid = new PointGrid(this.tips, tolerance);
  }

  /** A loop through the piece, or else the longest chain that starts with it. */
  trace(piece: number): Line {
    this.tries = 0;
    const longest: End[] = [];
    const route = [2 * piece];
    this.used.add(piece);
    const ends = this.close(route, longest) ? route : this.extendBack(longest);
    for (const end of ends) this.used.add(end >> 1);
    // The line starts where the file's first piece does.
    const first = ends === route ? ends.indexOf(Math.min(...ends)) : 0;
    const points = [...ends.slice(first), ...ends.slice(0, first)].flatMap((end) => this.pointsFrom(end));
    return { name: this.pieces[piece].name, points };
  }

  private pointsFrom(end: End): Point[] {
    const { points } = this.pieces[end >> 1];
    return end & 1 ? points.toReversed() : points;
  }

  private close(route: End[], longest: End[]): boolean {
    if (route.length > longest.length) longest.splice(0, longest.length, ...route);
    const exit = route[route.length - 1] ^ 1;
    for (const next of this.continuations(exit, route.length > 1 ? route[0] : -1)) {
      if (next === route[0]) return true;
      if (this.tries++ > MAX_TRIES) return false;
      route.push(next);
      this.used.add(next >> 1);
      if (this.close(route, longest)) return true;
      route.pop();
      this.used.delete(next >> 1);
    }
    return false;
  }

  private extendBack(chain: End[]): End[] {
    for (const end of chain) this.used.add(end >> 1);
    for (let [next] = this.continuations(chain[0], -1); next !== undefined; [next] = this.continuations(next ^ 1, -1)) {
      this.used.add(next >> 1);
      chain.unshift(next ^ 1);
    }
    return chain;
  }

  /** The free ends at an exit, nearest and straightest first, so that a pit lane comes after the circuit. */
  private continuations(exit: End, home: End): End[] {
    const tip = this.tips[exit];
    const inner = (end: End): Point => this.pieces[end >> 1].points.at(end & 1 ? -2 : 1) ?? tip;
    const bend = (end: End): number => {
      const [from, to] = [this.tips[end], inner(end)];
      return Math.abs(turn(inner(exit), tip, { x: tip.x + to.x - from.x, y: tip.y + to.y - from.y }));
    };
    const near = this.grid.near(tip);
    this.work += near.length;
    if (this.work > MAX_WORK) throw new TrackError('Too many pieces touch each other to tell which form the circuit.');
    return near
      .filter((end) => end === home || !this.used.has(end >> 1))
      .map((end) => ({ end, cost: bend(end) + (2 * distanceBetween(tip, this.tips[end])) / this.tolerance }))
      .filter(({ end }) => bend(end) < 0.95 * Math.PI)
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MAX_BRANCHES)
      .map(({ end }) => end);
  }
}

/** Joins lines whose ends lie within `tolerance` of each other. Lines that are closed already stay as they are. */
export function joinPieces(lines: Line[], tolerance: number): Line[] {
  const isClosed = ({ points }: Line): boolean => endGap(points) <= Math.min(tolerance, lineLength(points) / 10);
  const pieces = lines.filter((line) => !isClosed(line));
  if (pieces.length < 2) return lines;
  const network = new Network(pieces, tolerance);
  const lengths = pieces.map(({ points }) => lineLength(points));
  const joined = lines.filter(isClosed);
  for (const piece of [...pieces.keys()].sort((a, b) => lengths[b] - lengths[a])) {
    if (!network.used.has(piece)) joined.push(network.trace(piece));
  }
  return joined;
}
