import { clamp, cyclic } from '../math/scalar.ts';
import { beside, curvatureThrough } from './centre-line.ts';
import type { Surface } from './kinds.ts';
import { clearanceAt, surfaceAt } from './tiles.ts';
import type { LinePoint, Sample, Track } from './track.ts';

type Ground = Pick<Track, 'file' | 'samples' | 'tiles'>;

/** A range of offsets from the centre line. */
interface Lane {
  min: number;
  max: number;
}

const EDGE_MARGIN_M = 2;
const BARRIER_MARGIN_M = 2.6;
/** Kept from anything that splits the road, on top of the other margins. */
const HAZARD_MARGIN_M = 1.5;
const PROBE_M = 1;
/** A narrowing holds for this many samples before and after it. */
const LEAD_SAMPLES = 4;
const PAVED: ReadonlySet<Surface> = new Set(['road', 'ramp', 'boost', 'ice']);

/** The lanes across a sample that are worth driving in. A ramp is there to be taken, so it rules out the rest. */
function lanesAt(track: Ground, sample: Sample, road: Lane): Lane[] {
  const probes = Math.ceil((road.max - road.min) / PROBE_M);
  const open: Lane[] = [];
  const ramps: Lane[] = [];
  let previous = -Infinity;
  for (let probe = 0; probe <= probes; probe++) {
    const offset = probe === probes ? road.max : road.min + probe * PROBE_M;
    const { x, y } = beside(sample, offset);
    const surface = surfaceAt(track, x, y);
    if (PAVED.has(surface) && clearanceAt(track, x, y) >= BARRIER_MARGIN_M) {
      for (const lanes of surface === 'ramp' ? [open, ramps] : [open]) {
        const last = lanes[lanes.length - 1];
        if (last?.max === previous) last.max = offset;
        else lanes.push({ min: offset, max: offset });
      }
    }
    previous = offset;
  }
  return ramps.length > 0 ? ramps : open;
}

function overlap(a: Lane, b: Lane): Lane {
  return { min: Math.max(a.min, b.min), max: Math.min(a.max, b.max) };
}

/** One lane a sample: the widest that follows on from the one before, or the whole road where none is clear. */
function chooseLanes(track: Ground): Lane[] {
  let previous: Lane = { min: 0, max: 0 };
  const lanes = track.samples.map((sample) => {
    const reach = (bend: number): number =>
      Math.min(sample.halfWidthM - EDGE_MARGIN_M, bend > 0 ? 0.6 / bend : Infinity);
    const road = { min: -reach(-sample.curvature), max: reach(sample.curvature) };
    const merit = (lane: Lane): number =>
      lane.max - lane.min + (lane.min <= previous.max && lane.max >= previous.min ? 100 : 0);
    const { min, max } = lanesAt(track, sample, road).sort((a, b) => merit(b) - merit(a))[0] ?? road;
    const margin = Math.min(HAZARD_MARGIN_M, (max - min) / 2);
    previous = { min: min > road.min ? min + margin : min, max: max < road.max ? max - margin : max };
    return previous;
  });
  return lanes.map((own, index) => {
    let lane = own;
    for (let step = -LEAD_SAMPLES; step <= LEAD_SAMPLES; step++) {
      const both = overlap(lane, cyclic(lanes, index + step));
      if (both.min <= both.max) lane = both;
    }
    return lane;
  });
}

/** From coarse to fine: relaxing neighbours alone would take thousands of passes to shape a long bend. */
const STRIDES = [16, 8, 4, 2, 1];
const PASSES = 24;
/** How much the line gives up smoothness to be short. */
const TAUTNESS = 0.12;

/** The offsets, within their lanes, at which the line bends least. */
function relax(samples: readonly Sample[], lanes: readonly Lane[]): Float64Array {
  const count = samples.length;
  const offsets = new Float64Array(count);
  const xs = Float64Array.from(samples, ({ x }) => x);
  const ys = Float64Array.from(samples, ({ y }) => y);
  for (const stride of STRIDES.filter((step) => step * 12 < count)) {
    const far = (1 - (TAUTNESS * stride) / STRIDES[0]) / 6;
    const near = 0.5 + far;
    for (let pass = 0; pass < PASSES; pass++) {
      for (let index = 0; index < count; index++) {
        const { x, y, dirX, dirY } = samples[index];
        const farBack = (index + count - 2 * stride) % count;
        const back = (index + count - stride) % count;
        const ahead = (index + stride) % count;
        const farAhead = (index + 2 * stride) % count;
        const smoothX = near * (xs[back] + xs[ahead]) - far * (xs[farBack] + xs[farAhead]);
        const smoothY = near * (ys[back] + ys[ahead]) - far * (ys[farBack] + ys[farAhead]);
        offsets[index] = clamp((smoothY - y) * dirX - (smoothX - x) * dirY, lanes[index].min, lanes[index].max);
        xs[index] = x - dirY * offsets[index];
        ys[index] = y + dirX * offsets[index];
      }
    }
  }
  return offsets;
}

const CURVATURE_SAMPLES = 4;

export function findRacingLine(track: Ground): LinePoint[] {
  const lanes = chooseLanes(track);
  const offsets = relax(track.samples, lanes);
  const points = track.samples.map((sample, index) => beside(sample, offsets[index]));
  return points.map((point, index) => ({
    x: point.x,
    y: point.y,
    offsetM: offsets[index],
    minOffsetM: lanes[index].min,
    maxOffsetM: lanes[index].max,
    curvature: curvatureThrough(
      cyclic(points, index - CURVATURE_SAMPLES),
      point,
      cyclic(points, index + CURVATURE_SAMPLES),
    ),
  }));
}
