import { boundsOf, distanceBetween } from '../math/geometry.ts';
import { clamp } from '../math/scalar.ts';
import {
  diagonal,
  direction,
  endGap,
  lineLength,
  longestLeg,
  loopLength,
  type Point,
  resampleLine,
  scaled,
} from './polyline.ts';

const MIN_LAP_M = 100;
/** A single lap that loses a knot at its start, such as a turn in a car park, grows back toward its recorded length. */
const MAX_REGROWTH = 1.02;
const MAX_SAMPLES = 300_000;
/** Each cell remembers only its next few visits, so that a hundred laps cost no more per point than two. */
const VISITS_PER_CELL = 12;
const SAME_WAY = Math.cos(Math.PI / 6);

/** For each sample, the index at which the line next passes it in the same direction, or -1. */
function nextPasses(samples: Point[], reachM: number, minApart: number): Int32Array {
  const passes = new Int32Array(samples.length).fill(-1);
  const ways = samples.map((_, i) => direction(samples, clamp(i, 1, samples.length - 2)));
  const cells = new Map<number, number[]>();
  const cellOf = ({ x, y }: Point, dx = 0, dy = 0): number =>
    (Math.floor(x / reachM) + dx) * 32_768 + Math.floor(y / reachM) + dy;
  for (let i = samples.length - 1 - minApart; i >= 0; i--) {
    const home = cellOf(samples[i + minApart]);
    cells.set(home, [i + minApart, ...(cells.get(home) ?? []).slice(0, VISITS_PER_CELL)]);
    let next = Infinity;
    for (let cell = 0; cell < 9; cell++) {
      for (const j of cells.get(cellOf(samples[i], (cell % 3) - 1, Math.floor(cell / 3) - 1)) ?? []) {
        const isSameWay = ways[i].x * ways[j].x + ways[i].y * ways[j].y > SAME_WAY;
        if (j < next && isSameWay && distanceBetween(samples[i], samples[j]) < reachM) next = j;
      }
    }
    if (next === Infinity) continue;
    const apart = (j: number): number => (samples[j] ? distanceBetween(samples[i], samples[j]) : Infinity);
    while (apart(next + 1) < apart(next)) next++;
    passes[i] = next;
  }
  return passes;
}

/** Where one lap starts and ends, among a line's samples. Nothing, if the line is best taken whole. */
function findLap(samples: Point[], reachM: number, stepM: number, isClosed: boolean): [number, number] | undefined {
  const passes = nextPasses(samples, reachM, Math.ceil(MIN_LAP_M / Math.min(stepM, 4)));
  const span = (i: number): number => passes[i] - i;
  const repeated = [...passes.keys()].filter((i) => passes[i] >= 0);
  if (repeated.length === 0) return undefined;
  // The usual lap, which an out lap or a trip through the pits is not.
  const usual = repeated.map(span).sort((a, b) => a - b)[repeated.length >> 1];
  const starts = repeated.filter((i) => Math.abs(span(i) - usual) <= 2 + usual / 100);
  // A closed line that shares a short stretch with itself is one circuit, unless it merely overshoots its start.
  const isMostOfLine = usual > 0.8 * samples.length;
  if (isClosed && !isMostOfLine && starts.length < 0.25 * usual) return undefined;
  // Passes at all sorts of intervals are a scribble's.
  if (starts.length < 0.1 * repeated.length) return undefined;
  const seamM = (i: number): number => distanceBetween(samples[i], samples[passes[i]]);
  const cleanM = starts.reduce((least, i) => Math.min(least, seamM(i)), Infinity) + stepM / 2;
  // With laps to spare, the first is left out: it begins in the pit lane.
  const settled = starts.length > 2 * usual ? starts[0] + usual : 0;
  const clean = starts.filter((i) => seamM(i) <= cleanM);
  const start = clean.find((i) => i >= settled) ?? clean[0];
  return [start, passes[start]];
}

/** The line's own points between two distances along it. */
function section(line: Point[], fromM: number, toM: number): Point[] {
  let travelledM = 0;
  return line.filter((point, i) => {
    travelledM += distanceBetween(line[i - 1] ?? point, point);
    return travelledM > fromM && travelledM < toM;
  });
}

/** Whether the way from a line's end to its start is short, or is the straight that a drawing left implied. */
function closes(line: Point[]): boolean {
  const gapM = endGap(line);
  const lengthM = lineLength(line);
  return gapM <= Math.min(0.1 * lengthM, 500) || gapM <= Math.min(1.1 * longestLeg(line), 0.7 * lengthM);
}

/** One lap of a line, as a loop: without further laps, overshoot, or the way from and to the paddock. Nothing, if it never closes. */
export function oneLap(line: Point[]): Point[] | undefined {
  if (line.length < 3) return undefined;
  const lengthM = lineLength(line);
  const reachM = clamp(diagonal(boundsOf(line)) / 50, 5, 12);
  const samples = resampleLine(line, Math.max(reachM / 3, lengthM / MAX_SAMPLES));
  const stepM = lengthM / (samples.length - 1);
  const lap = findLap(samples, Math.max(reachM, stepM), stepM, closes(line));
  if (lap) {
    const [fromM, toM] = [lap[0] * stepM, lap[1] * stepM];
    const loop = [samples[lap[0]], ...section(line, fromM + 0.1 * stepM, toM - stepM)];
    const isKnot = closes(line) && toM - fromM > 0.9 * lengthM && Math.min(fromM, lengthM - toM) > reachM;
    return isKnot ? scaled(loop, Math.min(MAX_REGROWTH, lengthM / loopLength(loop))) : loop;
  }
  if (!closes(line)) return undefined;
  return endGap(line) < 1 ? line.slice(0, -1) : line;
}
