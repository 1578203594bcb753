import { boundsOf } from '../math/geometry.ts';
import { sampleCentreLine } from '../track/centre-line.ts';
import type { TrackFile } from '../track/format.ts';
import type { Report } from './check-track.ts';
import * as plan from './plan.ts';
import { problemText } from './problem.ts';

const SIZE = 1000;
const MARGIN = 40;
const LINE_HEIGHT = 22;
const MAX_LINE_CHARACTERS = 150;

/** Keeps text as text, and drops the characters that XML forbids. */
function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const stroke = (path: string, colour: string, width: number): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

function mapOf(file: TrackFile, { track }: Report, scale: number): string[] {
  const { samples } = sampleCentreLine(file.points, file.runoff);
  return [
    `<path d="${plan.bandPath(samples, ({ halfWidthM }) => halfWidthM)}" fill="${plan.SURFACE_COLOURS.road}"/>`,
    ...file.zones.map(
      (zone) =>
        `<path d="${plan.zonePath(zone)}" transform="${plan.zoneTransform(zone)}" fill="${plan.SURFACE_COLOURS[zone.surface]}"/>`,
    ),
    ...file.props.map(
      ({ kind, x, y, radius }) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${plan.PROP_COLOURS[kind]}"/>`,
    ),
    track ? stroke(plan.loopsPath(track.walls), '#1b1f33', Math.max(0.8, 0.6 / scale)) : '',
    track ? stroke(plan.gatesPath(track), '#ffd42688', 0.4) + stroke(plan.gridPath(track), '#fff', 1.6) : '',
    stroke(plan.arrowsPath(samples, 40), '#fff', 0.8),
    stroke(plan.acrossPath(samples[0]), '#fff', Math.max(2, 3 / scale)),
  ];
}

/** An SVG picture of a track, with its problems numbered on it and listed below. */
export function trackPicture(file: TrackFile, report: Report): string {
  const { minX, minY, maxX, maxY } = report.track?.bounds ?? boundsOf(file.points, 50);
  const scale = (SIZE - 2 * MARGIN) / Math.max(maxX - minX, maxY - minY);
  const [left, top] = [(SIZE - (maxX + minX) * scale) / 2, MARGIN - minY * scale];
  const mapHeight = Math.ceil((maxY - minY) * scale) + 2 * MARGIN;
  const marks = report.problems.map(({ x, y }, index) =>
    x === undefined || y === undefined
      ? ''
      : `<g transform="translate(${left + x * scale} ${top + y * scale})"><circle r="14" fill="none" stroke="#d4140a" stroke-width="3"/><circle cy="-24" r="11" fill="#d4140a"/><text y="-19" text-anchor="middle" font-weight="bold">${index + 1}</text></g>`,
  );
  const lines = [
    `${file.name}: ${report.lengthM} m, ${report.ok ? 'no problems' : 'with problems'}`,
    ...report.problems.map((problem, index) => `${index + 1}. ${problemText(problem)}`),
  ];
  const height = mapHeight + (lines.length + 1) * LINE_HEIGHT;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${SIZE} ${height}" font-family="sans-serif" font-size="13" fill="#fff">`,
    `<title>${escaped(file.name)}</title><rect width="${SIZE}" height="${height}" fill="#1b1f33"/>`,
    `<rect width="${SIZE}" height="${mapHeight}" fill="${plan.SURFACE_COLOURS[file.ground]}"/>`,
    `<g transform="translate(${left} ${top}) scale(${scale})">${mapOf(file, report, scale).join('\n')}</g>`,
    ...marks,
    ...lines.map(
      (line, index) =>
        `<text x="16" y="${mapHeight + (index + 1) * LINE_HEIGHT + 4}">${escaped(line.slice(0, MAX_LINE_CHARACTERS))}</text>`,
    ),
    '</svg>\n',
  ].join('\n');
}
