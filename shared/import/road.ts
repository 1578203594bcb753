import { boundsOf } from '../math/geometry.ts';
import { clamp } from '../math/scalar.ts';
import { TRACK_LIMITS, TrackError } from '../track/kinds.ts';
import { lengthText } from '../track/length-text.ts';
import type { Circuit } from './circuits.ts';
import { controlPoints } from './control-points.ts';
import { anticipateRounding, jitterM, roundCorners, smoothLoop, withoutBacktracks } from './jitter.ts';
import { makeRoom, narrowed, refuseRetraced, STEP_M } from './make-room.ts';
import { blur, loopLength, median, type Point, pointAt, resampleLoop, scaleInPlace, setWidths } from './polyline.ts';
import { startOnStraight } from './start-line.ts';

const DEFAULT_WIDTH_M = 14;
/** A polygon's corner is cut by at most this share of the lap, and at most `MAX_CUT_M`. */
const CUT_SHARE = 0.002;
const MAX_CUT_M = 3;
/** No real road is narrower. */
const MODEL_WIDTH_M = 3;

export interface RoadOptions {
  /** Scales the circuit to a lap of this length. */
  lengthM?: number;
  /** One width for the whole lap, in place of the file's. */
  widthM?: number;
  reverse?: boolean;
  /** How shaky the line is known to be, in place of an estimate. */
  jitterM?: number;
}

/** The file cannot be imported until the user says how long its lap is. */
export class LengthNeeded extends TrackError {}

function refuseWrongSize({ loop, inMetres }: Circuit, options: RoadOptions): void {
  if (options.lengthM === undefined && !inMetres)
    throw new LengthNeeded('A drawing has no real size, so the lap length is needed.');
  const { minLengthM, maxLengthM } = TRACK_LIMITS;
  const lengthM = options.lengthM ?? loopLength(loop);
  if (!(lengthM >= minLengthM && lengthM <= maxLengthM)) {
    throw new LengthNeeded(
      `The lap is ${lengthText(lengthM)} long; a track is ${minLengthM} m to ${maxLengthM / 1000} km.`,
    );
  }
  const widthM = median(loop.length, (i) => loop[i].width);
  if (options.lengthM === undefined && options.widthM === undefined && widthM > 0 && widthM < MODEL_WIDTH_M) {
    throw new LengthNeeded(
      `The road is ${widthM.toFixed(1)} m wide, like a scale model's, so the real lap length is needed.`,
    );
  }
}

/** Brings the loop to its real size, and gives every point a width: the one asked for, its own, or the file's usual one. */
function atRealSize(loop: Point[], { lengthM, widthM }: RoadOptions): Point[] {
  const factor = lengthM === undefined ? 1 : lengthM / loopLength(loop);
  const measured = loop.filter(({ width }) => width);
  const usualM = median(measured.length, (i) => measured[i].width * factor) || DEFAULT_WIDTH_M;
  const { minWidthM, maxWidthM } = TRACK_LIMITS;
  scaleInPlace(loop, factor, factor);
  for (const point of loop) point.width = clamp(widthM ?? (point.width || usualM), minWidthM, maxWidthM);
  return loop;
}

/** It uses `loop` up. */
function toLength(loop: Point[], lengthM: number | undefined): Point[] {
  if (lengthM === undefined) return loop;
  scaleInPlace(loop, lengthM / loopLength(loop), 1);
  return resampleLoop(loop, STEP_M);
}

function smoothRoad({ loop }: Circuit, options: RoadOptions): Point[] {
  const sized = atRealSize(loop, options);
  const cutM = Math.min(MAX_CUT_M, CUT_SHARE * loopLength(sized));
  const forwards = withoutBacktracks(sized.concat(sized[0])).slice(0, -1);
  const smooth = smoothLoop(
    roundCorners(anticipateRounding(forwards.length < 3 ? sized : forwards, cutM), cutM),
    options.jitterM ?? jitterM(sized),
    STEP_M,
  );
  if (loopLength(smooth) < 0.6 * loopLength(sized)) {
    throw new TrackError('The points jump about instead of following a road. Are they in order?');
  }
  const widths = blur(
    smooth.map(({ width }) => width),
    3,
  );
  return toLength(setWidths(smooth, widths), options.lengthM);
}

/** In centimetres, about the origin. */
function tidied(points: Point[]): Point[] {
  const { minX, minY, maxX, maxY } = boundsOf(points);
  const round = (value: number, parts: number): number => Math.round(value * parts) / parts + 0;
  return points.map(({ x, y, width }) =>
    pointAt(round(x - (minX + maxX) / 2, 100), round(y - (minY + maxY) / 2, 100), round(width, 10)),
  );
}

/** Turns a file's closed line into the points of a track. It uses the circuit's loop up. */
export function buildRoad(circuit: Circuit, options: RoadOptions, isStartMeant: boolean): Point[] {
  refuseWrongSize(circuit, options);
  const smooth = smoothRoad(circuit, options);
  refuseRetraced(smooth);
  const roomy = makeRoom(smooth);
  const lengthM = loopLength(smooth);
  if (Math.abs(loopLength(roomy) / lengthM - 1) > 0.08) {
    throw new LengthNeeded(
      `At ${lengthText(options.lengthM ?? lengthM)} a lap the corners leave no room for a road, so a greater length is needed.`,
    );
  }
  const road = narrowed(toLength(roomy, options.lengthM));
  const directed = options.reverse ? [road[0], ...road.slice(1).reverse()] : road;
  return tidied(controlPoints(startOnStraight(directed, isStartMeant)));
}
