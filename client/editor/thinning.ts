import { distanceBetween } from '#shared/math/geometry.ts';
import type { CentreSample } from '#shared/track/centre-line.ts';

/** How far the middle of the road between two samples, or its edge, strays from a straight line. */
function strayM(from: CentreSample, to: CentreSample): number {
  const turnRad = Math.abs(from.dirX - to.dirX) + Math.abs(from.dirY - to.dirY);
  const reachM = to.halfWidthM + to.runoffM;
  const bulgeM = ((distanceBetween(from, to) + reachM * turnRad) * turnRad) / 8;
  return bulgeM + Math.abs(from.halfWidthM - to.halfWidthM) + Math.abs(from.runoffM - to.runoffM);
}

/** Only the samples that it takes to draw the road to about `toleranceM`: few on a straight, more in a bend. */
export function thinned(samples: readonly CentreSample[], toleranceM: number): CentreSample[] {
  const kept = samples.slice(0, 1);
  for (let index = 1; index < samples.length; index++) {
    const next = samples[index + 1];
    if (!next || strayM(kept[kept.length - 1], next) > toleranceM) kept.push(samples[index]);
  }
  return kept;
}
