import { TrackError } from '../../track/kinds.ts';
import { refuseLargeFile } from '../limits.ts';
import { readCsv } from './csv.ts';
import type { Drawing } from './drawing.ts';
import { isGeoJson, readGeoJson } from './geojson.ts';
import { gpxReader, kmlReader, tcxReader } from './gps.ts';
import { svgReader } from './svg.ts';
import { looksLikeJson, readJson, readText } from './text.ts';
import { unpacked } from './unpack.ts';
import { readXml } from './xml.ts';

const XML_READERS = new Map(
  Object.entries({ gpx: gpxReader, kml: kmlReader, TrainingCenterDatabase: tcxReader, svg: svgReader }),
);

/** Reads a file by its content, whatever it is called. JSON that is no GeoJSON comes back as it is. */
export function readFile(bytes: Uint8Array): Drawing | { json: unknown } {
  refuseLargeFile(bytes.length);
  const text = readText(unpacked(bytes));
  if (/^\s*<(!doctype )?html/i.test(text)) throw new TrackError('This is a web page. Download the raw file instead.');
  if (/^\s*</.test(text)) return readXml(text, XML_READERS);
  if (!looksLikeJson(text)) return readCsv(text);
  const json = readJson(text);
  return isGeoJson(json) ? readGeoJson(json) : { json };
}
