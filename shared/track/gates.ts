import { beside } from './centre-line.ts';
import { clearanceAt } from './tiles.ts';
import type { Gate, Track } from './track.ts';

const SPACING_M = 24;
/** Where stretches overlap for longer than this, a gate stands in the open. */
const MAX_SPACING_M = 200;

/**
 * Gates stand only where they reach from wall to wall, so that no line through a corner, however wide, can miss one.
 * The start line stands wherever the file puts it.
 */
export function placeGates(track: Pick<Track, 'samples' | 'spacingM' | 'tiles'>): Gate[] {
  const { samples, spacingM } = track;
  const gates: Gate[] = [];
  const maxSpacingM = Math.min(MAX_SPACING_M, (samples.length * spacingM) / 4);
  samples.forEach((sample, index) => {
    const sinceLastM = index === 0 ? Infinity : (index - gates[gates.length - 1].sample) * spacingM;
    if (sinceLastM < SPACING_M || (samples.length - index) * spacingM < SPACING_M / 2) return;
    const a = beside(sample, -sample.leftM);
    const b = beside(sample, sample.rightM);
    const isWallToWall = clearanceAt(track, a.x, a.y) < 0 && clearanceAt(track, b.x, b.y) < 0;
    const isFolded = sample.curvature * sample.rightM > 1 || -sample.curvature * sample.leftM > 1;
    if ((isWallToWall && !isFolded) || sinceLastM > maxSpacingM)
      gates.push({ ax: a.x, ay: a.y, bx: b.x, by: b.y, sample: index });
  });
  return gates;
}
