import { type Point, pointAt } from '../polyline.ts';
import { EQUATOR_RADIUS_M } from '../project.ts';
import { type Drawing, FOOT_M, type Line } from './drawing.ts';

// What a map's numbers mean, by the code of its coordinate reference system.

/** Old and new, at EPSG and Esri. */
const WEB_MERCATOR = [3857, 3785, 900913, 102100, 102113];

/** Projections in feet, mostly US state planes: from the EPSG dataset 10.076 (IOGP), and then Esri's own. */
const IN_FEET = `
  2136 2155 2159-2160 2194 2204 2222-2289 2314 2867-2930 2964-2968 3080 3102 3404 3407 3417-3438 3441-3446 3451-3459
  3560-3570 3593 3605 3683 3728-3739 3753-3760 3991-3992 4217 4399-4413 4418-4433 4438-4457 5588-5589 5623-5625 5646
  5654-5655 6128-6202 6391 6510 6625-6627 6633 6868 6880 6966 6997 7057-7070 7119-7128 7132 7587-7645 8035-8036
  8065-8068 8177 8185 8189 8193 8197 8213 8216 8220 8387 8518-8540 9748-9749 20050 24100 26729-26813 26847-26870 29872
  32001-32058 32064-32077 32099 32164-32167 32664-32667 102629-102646 102648-102700 102704-102705 102707-102761 102763
  102766`;
/** Here every second code is in feet, and its neighbour is the same projection in metres. */
const IN_FEET_BY_TURNS = `
  2992-2994 3089-3091 3359-3365 3479-3487 3490-3512 3515-3553 3582-3590 3598-3600 3608-3636 3640-3664 3668-3676
  3677-3679 3680-3682 3686-3692 3696-3700 6405-6413 6416-6438 6441-6479 6484-6496 6499-6507 6515-6565 6568-6578
  6582-6590 6593-6609 6612-6618 6785-6863 6885-6887 6923-6925 7258-7370 8091-8093 8096-8172 8180-8182 8200-8210
  8224-8226 8312-8348 8380-8384`;

function isAmong(code: number, ranges: string, step: number): boolean {
  return [...ranges.matchAll(/(\d+)(?:-(\d+))?/g)].some(
    ([, first, last = first]) => code >= Number(first) && code <= Number(last) && (code - Number(first)) % step === 0,
  );
}

function fromWebMercator({ x, y }: Point): Point {
  const [longitude, latitude] = [x / EQUATOR_RADIUS_M, Math.atan(Math.sinh(y / EQUATOR_RADIUS_M))];
  return pointAt((longitude * 180) / Math.PI, (latitude * 180) / Math.PI);
}

/** `crs` is a name such as `EPSG:2263`, or empty. */
export function drawingIn(crs: string, lines: Line[]): Drawing {
  const code = Number(/\b\d+$/.exec(crs.slice(-20))?.[0]);
  const moved = (move: (point: Point) => Point): Line[] =>
    lines.map((line) => ({ ...line, points: line.points.map(move) }));
  if (WEB_MERCATOR.includes(code)) return { units: 'degrees', lines: moved(fromWebMercator) };
  const isProjected = lines.some(({ points }) => points.some(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > 360));
  if (!isProjected) return { units: 'degrees', lines };
  const isInFeet = isAmong(code, IN_FEET, 1) || isAmong(code, IN_FEET_BY_TURNS, 2);
  return { units: 'metres', lines: isInFeet ? moved(({ x, y }) => pointAt(x * FOOT_M, y * FOOT_M)) : lines };
}
