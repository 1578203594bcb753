import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { pack, unpack } from '#server/tracks/parcels.ts';
import { checkTrack } from '#shared/check/check-track.ts';
import { importTrack } from '#shared/import/import-track.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { bean, bytesOf, csv, feature, geojson, gpx, type Line, lengthOf, shaken, svg } from '../support/circuits.ts';
import { atMost, cpuMs, medianOf, type Row, wallMs } from './harness.ts';

const circuit = (points: number, lengthM: number): Line => bean(points, lengthM / lengthOf(bean()));

const WRITERS = {
  CSV: csv,
  GPX: gpx,
  GeoJSON: (line: Line) => geojson(feature(line)),
  SVG: (line: Line) => svg(`<path d="M${line.join(' ')}z"/>`),
};

/** The longest that `work` keeps the event loop from turning. */
async function longestStallMs(work: () => Promise<unknown>): Promise<number> {
  let isDone = false;
  let longestMs = 0;
  setImmediate()
    .then(work)
    .finally(() => {
      isDone = true;
    });
  while (!isDone) longestMs = Math.max(longestMs, await wallMs(setImmediate));
  return longestMs;
}

export default async function benchTracks(): Promise<Row[]> {
  const recording = bytesOf(gpx(shaken(circuit(1200, 6000), 0.5)));
  const importAndCheckMs = await cpuMs(() => checkTrack(importTrack(recording)));
  const rows = [atMost(3000, { figure: 'import and check 6 km, cold', unit: 'ms', ours: importAndCheckMs })];

  for (const [format, write] of Object.entries(WRITERS)) {
    const importMs = (points: number): Promise<number> => {
      const bytes = bytesOf(write(circuit(points, points / 4)));
      return medianOf(3, () => cpuMs(() => importTrack(bytes, { lengthM: points / 4 })));
    };
    const [smallMs, largeMs] = [await importMs(20_000), await importMs(200_000)];
    rows.push(
      { figure: `import ${format}, 200,000 points and 50 km`, unit: 'ms', ours: largeMs },
      atMost(15, { figure: `import ${format}, against a tenth of that`, unit: 'x', ours: largeMs / smallMs }),
    );
  }

  const long = importTrack(bytesOf(csv(circuit(5000, 50_000))));
  rows.push({ figure: 'check 50 km', unit: 'ms', ours: await cpuMs(() => checkTrack(long)) });
  const track = compileTrack(long);
  const [parcels, whole] = [pack(track), serialize(track)];
  rows.push({
    figure: 'longest stall taking over 50 km from the worker, against one message',
    unit: 'ms',
    ours: await medianOf(3, () => longestStallMs(() => unpack(parcels))),
    baseline: await medianOf(3, () => longestStallMs(async () => deserialize(whole))),
  });
  return rows;
}
