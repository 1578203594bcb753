import { distanceToSegment, type Point } from '../math/geometry.ts';
import { cyclic } from '../math/scalar.ts';
import { gateCountAt, gateSample, lapDistanceM } from '../race/progress.ts';
import { respawnSample } from '../race/respawn.ts';
import { blankVehicle } from '../sim/fields.ts';
import { HANDLING } from '../sim/handling.ts';
import { beside } from '../track/centre-line.ts';
import { respawnSpot, spotAt } from '../track/spots.ts';
import { clearanceAt, surfaceAt } from '../track/tiles.ts';
import type { Gate, Track } from '../track/track.ts';
import { type Problem, problemAt, worstPlaces } from './problem.ts';

/** The gap that the slimmest vehicle needs to either side. */
const SLIMMEST_M = Math.min(...HANDLING.presets.map(({ widthM }) => widthM)) / 2;
/** The search's steps are too short to hop a wall. */
const CELL_M = 1.5;
/** A smaller gain is a good line through a corner. */
const UNFAIR_GAIN_M = 20;

export function findMissableGates(track: Track): Problem[] {
  return track.gates.flatMap(({ sample }, index) => {
    const here = track.samples[sample];
    const pastEnds = [beside(here, -here.leftM - 2 * SLIMMEST_M), beside(here, here.rightM + 2 * SLIMMEST_M)];
    const ends = [beside(here, -here.leftM), beside(here, here.rightM)];
    const isOpen = pastEnds.some(
      ({ x, y }, side) =>
        clearanceAt(track, ends[side].x, ends[side].y) > SLIMMEST_M && surfaceAt(track, x, y) === 'road',
    );
    if (!isOpen) return [];
    const message =
      index === 0
        ? 'The start line can be missed on the road, since another stretch meets it. Move the start.'
        : 'A gate can be missed on the road, since another stretch runs into this one.';
    return problemAt(track, sample, 'missed-gate', message);
  });
}

/** The length of the shortest way past walls and props from a place to a gate, if it is under `limitM`. */
function shortestWayM(track: Track, from: Point, to: Gate, limitM: number): number {
  // In fifths of a cell, a step is 5 long and a diagonal one 7. Cells wait in a list for each length.
  const unitM = CELL_M / 5;
  const waiting: [number, number][][] = [[[0, 0]]];
  const seen = new Set<number>();
  for (let units = 0; units < waiting.length; units++) {
    for (const [column, row] of waiting[units] ?? []) {
      const [x, y, key] = [from.x + column * CELL_M, from.y + row * CELL_M, column * 8192 + row];
      if (seen.has(key)) continue;
      seen.add(key);
      const leftM = distanceToSegment(to, x, y);
      if (units * unitM + leftM >= limitM || clearanceAt(track, x, y) < SLIMMEST_M) continue;
      if (leftM < CELL_M) return units * unitM;
      for (let step = 0; step < 9; step++) {
        const [dx, dy] = [(step % 3) - 1, Math.floor(step / 3) - 1];
        const next = units + (dx && dy ? 7 : 5);
        waiting[next] ??= [];
        waiting[next].push([column + dx, row + dy]);
      }
    }
  }
  return Infinity;
}

/** Gates count only in order, so all that can be gained is between one and the next. */
export function findShortcuts(track: Track): Problem[] {
  return track.gates.flatMap((gate, index) => {
    let honestM = 0;
    for (let sample = gate.sample; sample < gateSample(track, index + 1); sample++) {
      const { curvature, leftM, rightM } = cyclic(track.samples, sample);
      honestM += track.spacingM * Math.max(0, 1 - Math.max(curvature * rightM, -curvature * leftM));
    }
    const gainM =
      honestM -
      shortestWayM(track, track.samples[gate.sample], cyclic(track.gates, index + 1), honestM - UNFAIR_GAIN_M);
    if (gainM < UNFAIR_GAIN_M) return [];
    return problemAt(
      track,
      gate.sample,
      'shortcut',
      `A shortcut from here skips ${Math.round(gainM)} m of road and misses no gate.`,
    );
  });
}

/** Asks the race rules where a vehicle would respawn, from both edges and the middle of the road all the way round. */
export function findUnfairRespawns(track: Track): Problem[] {
  const vehicle = blankVehicle();
  let gate = 0;
  const gains = track.samples.map(({ halfWidthM }, sample) => {
    gate = gateCountAt(track, sample, gate + 1);
    const gainAt = (side: number): number => {
      const { x, y } = spotAt(track, sample, side * (halfWidthM - SLIMMEST_M));
      return (
        (respawnSample(track, lapDistanceM(Object.assign(vehicle, { x, y, gate }), track)) - sample) * track.spacingM
      );
    };
    // The inside edge of a tight corner is as near to its exit as to its entry.
    return Math.max(gainAt(-1), gainAt(0), gainAt(1)) - Math.PI * halfWidthM;
  });
  const isDrowned = (sample: number): number => {
    const { x, y } = respawnSpot(track, respawnSample(track, sample * track.spacingM));
    return Number(surfaceAt(track, x, y) === 'water');
  };
  return [
    ...worstPlaces(track, (sample) => gains[sample] - UNFAIR_GAIN_M / 2).map((sample) => {
      const gainM = Math.round(gains[sample] + Math.PI * track.samples[sample].halfWidthM);
      return problemAt(track, sample, 'respawn', `Respawning here gains ${gainM} m.`);
    }),
    ...worstPlaces(track, isDrowned).map((sample) =>
      problemAt(track, sample, 'respawn', 'There is no dry place to respawn.'),
    ),
  ];
}
