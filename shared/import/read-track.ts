import { parseTrack, type TrackFile } from '../track/format.ts';
import { TrackError } from '../track/kinds.ts';
import { isGeoJson, isObject } from './read/geojson.ts';
import { looksLikeJson, readJson, readText } from './read/text.ts';

/** Reads a Hairpin track file, however an editor saved it. */
export function readTrack(bytes: Uint8Array): TrackFile {
  const text = readText(bytes);
  const json = looksLikeJson(text) ? readJson(text) : undefined;
  if (json === undefined || isGeoJson(json)) {
    throw new TrackError('This is not a Hairpin track file. "hairpin track import" makes one from other formats.');
  }
  return trackOf(json);
}

/** One line of plain text, the same whichever system typed it. */
export function plainText(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

export function trackOf(json: unknown): TrackFile {
  if (Array.isArray(json) || !isObject(json) || !('points' in json || 'version' in json)) {
    throw new TrackError('The JSON is neither a Hairpin track, which has "version" and "points", nor GeoJSON.');
  }
  const file = parseTrack(json);
  return { ...file, name: plainText(file.name) || 'Untitled', description: plainText(file.description) };
}
