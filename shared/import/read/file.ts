import { unzipSync } from 'fflate';
import { TrackError } from '../../track/kinds.ts';
import { refuseLargeFile } from '../limits.ts';
import { readCsv } from './csv.ts';
import type { Drawing } from './drawing.ts';
import { isGeoJson, readGeoJson } from './geojson.ts';
import { gpxReader, kmlReader, tcxReader } from './gps.ts';
import { svgReader } from './svg.ts';
import { looksLikeJson, readJson, readText } from './text.ts';
import { readXml } from './xml.ts';

const XML_READERS = new Map(
  Object.entries({ gpx: gpxReader, kml: kmlReader, TrainingCenterDatabase: tcxReader, svg: svgReader }),
);

/** The KML inside a KMZ, which is what Google Earth saves by default. */
function unzipKml(bytes: Uint8Array): Uint8Array {
  let found = 0;
  let files: Uint8Array[];
  try {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (!/\.kml$/i.test(name) || found++ > 0) return false;
      refuseLargeFile(originalSize);
      return true;
    };
    files = Object.values(unzipSync(bytes, { filter }));
  } catch (error) {
    throw error instanceof TrackError ? error : new TrackError('The ZIP archive is damaged or cut short.');
  }
  if (files.length === 0) throw new TrackError('This is a ZIP archive or a workbook. Unpack it, or save it as CSV.');
  return files[0];
}

/** Reads a file by its content, whatever it is called. JSON that is no GeoJSON comes back as it is. */
export function readFile(bytes: Uint8Array): Drawing | { json: unknown } {
  refuseLargeFile(bytes.length);
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  const text = readText(isZip ? unzipKml(bytes) : bytes);
  if (/^\s*<(!doctype )?html/i.test(text)) throw new TrackError('This is a web page. Download the raw file instead.');
  if (/^\s*</.test(text)) return readXml(text, XML_READERS);
  if (!looksLikeJson(text)) return readCsv(text);
  const json = readJson(text);
  return isGeoJson(json) ? readGeoJson(json) : { json };
}
