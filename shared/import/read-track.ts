import { parseTrack, type TrackFile } from '../track/format.ts';
import { TrackError } from '../track/kinds.ts';
import { isGeoJson } from './read/geojson.ts';
import { readJson, readText } from './read/text.ts';

/** Reads a Hairpin track file, however an editor saved it. */
export function readTrack(bytes: Uint8Array): TrackFile {
  const text = readText(bytes);
  const json = /^\s*[{[/]/.test(text) ? readJson(text) : undefined;
  if (json === undefined || isGeoJson(json)) {
    throw new TrackError('This is not a Hairpin track file. "hairpin track import" makes one from other formats.');
  }
  return parseTrack(json);
}
