import { createRandom } from '#shared/math/random.ts';
import { sampleCentreLine } from '#shared/track/centre-line.ts';
import { parseTrack, type TrackFile } from '#shared/track/format.ts';

// Made-up circuits, as [east, north] in metres, and the files that tools would write for them.

export type Line = number[][];

/** Anticlockwise, with no mirror symmetry. About 1.4 km at size 1. */
export const bean = (count = 240, size = 1): Line =>
  Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = size * (180 + 35 * Math.sin(3 * angle) + 20 * Math.cos(2 * angle + 1));
    return [1.3 * radius * Math.cos(angle), radius * Math.sin(angle)];
  });

export const eight = (count = 200, height = 110): Line =>
  Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return [250 * Math.sin(angle), height * Math.sin(2 * angle)];
  });

/** Straight legs between corners, with a point every `stepM`. */
export const polygon = (corners: Line, stepM: number): Line =>
  corners.flatMap(([x, y], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    const steps = Math.ceil(Math.hypot(toX - x, toY - y) / stepM);
    return Array.from({ length: steps }, (_, step) => [x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps]);
  });

export const lengthOf = (line: Line) =>
  line.reduce((sum, [x, y], index) => sum + Math.hypot(x - line.at(index - 1)[0], y - line.at(index - 1)[1]), 0);

export function shaken(line: Line, deviationM: number, seed = 1): Line {
  const random = createRandom(seed);
  return line.map((point) => point.map((value) => value + 2 * deviationM * (random() + random() + random() - 1.5)));
}

/** As [longitude, latitude] near 60 degrees north, where a degree east is half of one north. */
export const degrees = (line: Line, longitude = 10): Line =>
  line.map(([east, north]) =>
    [((longitude + east / 55_800 + 180) % 360) - 180, 60 + north / 111_412].map((value) => +value.toFixed(8)),
  );

export const csv = (line: Line, header = 'x,y') =>
  `${header}\n${line.map((point) => point.map((value) => +value.toFixed(8)).join(',')).join('\n')}\n`;

export const gpx = (line: Line) =>
  `<?xml version="1.0"?><gpx><wpt lat="61" lon="11"/><trk><name>Morning laps</name><trkseg>${degrees(line)
    .map(([lon, lat]) => `<trkpt lat="${lat}" lon="${lon}"><ele>104</ele><time>2024-05-01T10:00:00Z</time></trkpt>`)
    .join('\n')}</trkseg></trk></gpx>`;

export const feature = (line: Line, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'LineString', coordinates: degrees(line) },
});

export const geojson = (...features: object[]) => JSON.stringify({ type: 'FeatureCollection', features });

export const svg = (content: string) => `<svg xmlns="http://www.w3.org/2000/svg">${content}</svg>`;

export const bytesOf = (text: string | Uint8Array) =>
  typeof text === 'string' ? new TextEncoder().encode(text) : text;

export const centreOf = (file: TrackFile) => sampleCentreLine(file.points, file.runoff);

/** A track through exactly these points. Its y is the game's, which points down. */
export const trackThrough = (line: Line, width = 14, rest = {}) =>
  parseTrack({ version: 1, name: 'Test', points: line.map(([x, y]) => ({ x, y, width })), ...rest });
