import { parseTrack, type TrackFile } from '../track/format.ts';
import { type Theme, TRACK_FORMAT_VERSION, TrackError } from '../track/kinds.ts';
import { lengthText } from '../track/length-text.ts';
import { type Circuit, findCircuits } from './circuits.ts';
import { loopLength } from './polyline.ts';
import { readFile } from './read/file.ts';
import { plainText, trackOf } from './read-track.ts';
import { buildRoad, type RoadOptions } from './road.ts';

const MAX_NAME_CHARACTERS = 60;
const CHOICES_SHOWN = 60;

export interface ImportOptions extends RoadOptions {
  /** Of a file with several circuits: its number from 1, or a part of its name. */
  circuit?: string;
  name?: string;
  /** Used where neither `name` nor the file gives one. */
  fallbackName?: string;
  theme?: Theme;
}

/** The file cannot be imported until the user picks one of its circuits. */
export class ChoiceNeeded extends TrackError {
  constructor(readonly choices: string[]) {
    const listed = choices.slice(0, CHOICES_SHOWN).map((choice, index) => `${index + 1}: ${choice}`);
    super(
      `The file holds ${choices.length} circuits. ${listed.join('; ')}${choices.length > CHOICES_SHOWN ? '; …' : '.'}`,
    );
  }
}

function cleanName(text: string): string {
  const name = text
    .slice(0, 500)
    .replace(/\.(kml|gpx|csv|geojson)$/i, '')
    .replaceAll('_', ' ');
  return plainText(name)
    .slice(0, MAX_NAME_CHARACTERS)
    .replace(/\p{Cs}/gu, '')
    .trim();
}

/** What drawing programs and GPS tools call a line that nobody named. */
const NO_NAME =
  /^(untitled.*|unbenannt.*|(path|route|track|line|polygon|layer|rect|circle|ellipse|vector|shape)?[\d\s:.-]*)$/i;

function choose(circuits: Circuit[], wanted: string | undefined): Circuit {
  const text = wanted?.trim().toLowerCase() ?? '';
  const exact = circuits.filter(({ name }, index) =>
    /^\d+$/.test(text) ? Number(text) === index + 1 : text && name.toLowerCase() === text,
  );
  const matches =
    exact.length > 0 || /^\d+$/.test(text) ? exact : circuits.filter(({ name }) => name.toLowerCase().includes(text));
  if (matches.length === 1) return matches[0];
  if (circuits.length === 1) throw new TrackError(`The file holds one circuit, and it is not "${wanted}".`);
  throw new ChoiceNeeded(
    circuits.map(({ name, loop, inMetres, scale }) => {
      const length = inMetres ? lengthText(loopLength(loop)) : `${Math.round(loopLength(loop) / scale)} units`;
      return `${cleanName(name) || 'unnamed'} (${length})`;
    }),
  );
}

/** Makes a track of a file in any known format. A Hairpin track comes back as it is. Throws a `TrackError`. */
export function importTrack(bytes: Uint8Array, options: ImportOptions = {}): TrackFile {
  const content = readFile(bytes);
  if ('json' in content) {
    const file = trackOf(content.json);
    if (options.lengthM ?? options.widthM ?? options.reverse) {
      throw new TrackError('This is a Hairpin track already. Change its size or direction in the editor.');
    }
    return parseTrack({ ...file, name: options.name ?? file.name, theme: options.theme ?? file.theme });
  }
  const circuit = choose(findCircuits(content, options.lengthM !== undefined), options.circuit);
  const points = buildRoad(circuit, options, content.units !== 'none');
  const ownName = cleanName(circuit.name);
  return parseTrack({
    version: TRACK_FORMAT_VERSION,
    name:
      options.name ??
      ((NO_NAME.test(ownName) ? '' : ownName) || cleanName(options.fallbackName ?? '') || 'Imported track'),
    theme: options.theme,
    points,
    scenery: { seed: points.length, density: 0.6 },
  });
}
