// A track seen from above, as SVG path data and colours: the checker's picture and the editor's map share these.

import type { Point } from '../math/geometry.ts';
import { beside } from '../track/centre-line.ts';
import type { Zone } from '../track/format.ts';
import type { PropKind, Surface } from '../track/kinds.ts';
import type { Sample, Track } from '../track/track.ts';

type Bearing = Pick<Sample, 'x' | 'y' | 'dirX' | 'dirY' | 'halfWidthM'>;

export const SURFACE_COLOURS: Record<Surface, string> = {
  road: '#474d66',
  grass: '#6fbf57',
  sand: '#e8cd86',
  snow: '#e9f0f7',
  ice: '#aee3f2',
  water: '#2f9be0',
  ramp: '#ff9436',
  boost: '#c76bff',
};

export const PROP_COLOURS: Record<PropKind, string> = {
  tyres: '#20232f',
  barrel: '#f0453a',
  rock: '#9a9eab',
  tree: '#237a3c',
  pillar: '#fff6e5',
};

const pair = ({ x, y }: Point): string => `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`;

export function loopsPath(loops: readonly (readonly Point[])[]): string {
  return loops.map((loop) => `M${loop.map(pair).join(' ')}Z`).join('');
}

/** The band round the lap that reaches `reachM` to either side of the centre line. */
export function bandPath<S extends Bearing>(samples: readonly S[], reachM: (sample: S) => number): string {
  const side = (sign: number): Point[] => samples.map((sample) => beside(sample, sign * reachM(sample)));
  return samples.length > 0 ? loopsPath([side(1), side(-1).reverse()]) : '';
}

export function acrossPath(sample: Bearing): string {
  return `M${pair(beside(sample, -sample.halfWidthM))} ${pair(beside(sample, sample.halfWidthM))}`;
}

/** A chevron that points the way, on every `every`th sample. */
export function arrowsPath(samples: readonly Bearing[], every: number): string {
  return samples
    .filter((_, index) => index % every === every >> 1)
    .map((sample) => {
      const size = sample.halfWidthM / 2.5;
      const tip = { x: sample.x + sample.dirX * size, y: sample.y + sample.dirY * size };
      return `M${[beside(sample, -size), tip, beside(sample, size)].map(pair).join(' ')}`;
    })
    .join('');
}

export function gatesPath({ gates }: Track): string {
  return gates.map(({ ax, ay, bx, by }) => `M${pair({ x: ax, y: ay })} ${pair({ x: bx, y: by })}`).join('');
}

/** A short stroke where each of the first starters stands. */
export function gridPath({ grid }: Track, slots = 16): string {
  return grid
    .slice(0, slots)
    .map(({ x, y, heading }) => {
      const [dx, dy] = [2 * Math.sin(heading), -2 * Math.cos(heading)];
      return `M${pair({ x: x - dx, y: y - dy })} ${pair({ x: x + dx, y: y + dy })}`;
    })
    .join('');
}

/** A zone's outline about its own middle, pointing up; `zoneTransform` puts it in place. */
export function zonePath({ shape, width, length }: Zone): string {
  const [a, b] = [width / 2, length / 2];
  if (shape === 'rectangle') return `M${-a},${-b}H${a}V${b}H${-a}Z`;
  return `M${-a},0A${a},${b} 0 0 0 ${a},0A${a},${b} 0 0 0 ${-a},0Z`;
}

export function zoneTransform({ x, y, headingDeg }: Zone): string {
  return `translate(${x} ${y}) rotate(${headingDeg})`;
}
