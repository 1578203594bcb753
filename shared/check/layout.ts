import { findNeighbours, MIN_CROSSING_RAD, selfCrossings } from '../import/neighbours.ts';
import { cyclic, stepsApart } from '../math/scalar.ts';
import { HANDLING } from '../sim/handling.ts';
import type { Track } from '../track/track.ts';
import { type Problem, problemAt, worstPlaces } from './problem.ts';

/** A room of the usual size. */
const MIN_STARTERS = 8;
const MAX_GRID_M = 150;
/** A corner's radius is its average over this many samples to either side, since a vehicle can ignore a kink. */
const CORNER_SAMPLES = 2;

export function findOverlaps(track: Track): Problem[] {
  const { samples, spacingM } = track;
  const crossings = selfCrossings(samples);
  const widestM = 2 * samples.reduce((most, { halfWidthM }) => Math.max(most, halfWidthM), 0);
  const neighbours = findNeighbours(samples, spacingM, widestM, crossings);
  const overlapM = (sample: number): number => {
    const other = neighbours[sample];
    // Each overlap is told once, from the earlier of its two stretches.
    if (!other || other.index < sample) return 0;
    const needM = samples[sample].halfWidthM + samples[other.index].halfWidthM;
    // The inside of a tight corner folds over itself, harmlessly.
    return stepsApart(sample, other.index, samples.length) * spacingM > 3 * needM ? needM - other.apartM : 0;
  };
  return worstPlaces(track, overlapM).map((sample) => {
    const otherM = Math.round((neighbours[sample]?.index ?? 0) * spacingM);
    const isShallow = crossings.some(
      ({ first, angle }) => angle < MIN_CROSSING_RAD && Math.abs(first - sample) * spacingM < widestM,
    );
    const remedy = isShallow ? 'Make them cross more squarely' : 'Move them apart or narrow them';
    return problemAt(track, sample, 'overlap', `The road overlaps the stretch at ${otherM} m. ${remedy}.`);
  });
}

export function findTightCorners(track: Track): Problem[] {
  const cars = HANDLING.presets.filter((preset) => preset.class === 'car');
  const needM = ({ turnRadiusM, widthM }: (typeof cars)[number]): number => turnRadiusM + widthM / 2;
  const clumsiest = cars.reduce((a, b) => (needM(b) > needM(a) ? b : a));
  const outerRadiusM = (sample: number): number => {
    const [a, b] = [cyclic(track.samples, sample - CORNER_SAMPLES), cyclic(track.samples, sample + CORNER_SAMPLES)];
    const angle = Math.abs(Math.atan2(a.dirX * b.dirY - a.dirY * b.dirX, a.dirX * b.dirX + a.dirY * b.dirY));
    // Anything less than a right angle can be taken across its apex.
    return angle < Math.PI / 2
      ? Infinity
      : (2 * CORNER_SAMPLES * track.spacingM) / angle + track.samples[sample].halfWidthM;
  };
  return worstPlaces(track, (sample) => needM(clumsiest) - outerRadiusM(sample)).map((sample) => {
    const radii = `its outer edge has a radius of ${outerRadiusM(sample).toFixed(1)} m, and it needs ${needM(clumsiest).toFixed(1)} m`;
    return problemAt(track, sample, 'corner', `The corner is too tight for the ${clumsiest.name}: ${radii}.`);
  });
}

export function findCrampedGrid(track: Track): Problem[] {
  const starters = track.grid.filter(({ behindM }) => behindM <= MAX_GRID_M).length;
  if (starters >= MIN_STARTERS) return [];
  const message = `The grid has room for ${starters} of ${MIN_STARTERS} starters. Clear the road behind the start line, or move the start.`;
  return [problemAt(track, 0, 'grid', message)];
}
