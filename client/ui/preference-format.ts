import { MAX_NAME_CHARACTERS, MAX_UNITS_PER_CHARACTER } from '#shared/protocol/settings.ts';
import { ACTIONS, type Bindings, DEFAULT_BINDINGS } from '../input/bindings.ts';
import { clipText } from './format.ts';

export const PREFERENCES_VERSION = 1;

export const COLOURS = {
  Red: 0xf0453a,
  Orange: 0xff8a2b,
  Yellow: 0xffd426,
  Lime: 0x8bdc3c,
  Teal: 0x1fc7b0,
  Blue: 0x3b9bff,
  Violet: 0x9a6bff,
  Pink: 0xff6bb8,
  White: 0xf2f2f6,
} as const;

const MANNERS = 'Rapid Lucky Daring Nimble Turbo Dizzy Mighty Sly Plucky Zippy Rowdy Breezy'.split(' ');
const ANIMALS = 'Otter Badger Falcon Gecko Moose Ferret Puffin Lynx Wombat Marten Heron Yak'.split(' ');

export interface Preferences {
  name: string;
  colour: number;
  vehicle: string;
  bindings: Bindings;
  turningCamera: boolean;
  nameTags: boolean;
  masterVolume: number;
  musicVolume: number;
  effectsVolume: number;
  muted: boolean;
  networkPanel: boolean;
  serverOutlines: boolean;
  /** The vehicle classes whose controls have been hinted at. */
  hinted: string;
}

const any = <Item>(items: readonly Item[]): Item => items[Math.floor(Math.random() * items.length)];

/** A newcomer gets a name and a colour, and so can race at once. */
export function newPreferences({ reducedMotion = false } = {}): Preferences {
  return {
    name: `${any(MANNERS)} ${any(ANIMALS)}`,
    colour: any(Object.values(COLOURS)),
    vehicle: 'swift',
    bindings: DEFAULT_BINDINGS,
    // It shows about twice as much of the road ahead, and left is always left.
    turningCamera: !reducedMotion,
    nameTags: true,
    masterVolume: 0.8,
    musicVolume: 0.3,
    effectsVolume: 1,
    muted: false,
    networkPanel: false,
    serverOutlines: false,
    hinted: '',
  };
}

/** Whether the server will take it: something to see, and not too long in characters or in the units that make them. */
export function isName(text: string): boolean {
  const fits =
    text.length <= MAX_NAME_CHARACTERS * MAX_UNITS_PER_CHARACTER && text === clipText(text, MAX_NAME_CHARACTERS);
  return fits && /[^\p{Cc}\s]/u.test(text);
}

const isShare = (value: number): boolean => value >= 0 && value <= 1;
const isPair = (codes: unknown): boolean =>
  Array.isArray(codes) && codes.length === 2 && codes.every((code) => typeof code === 'string');

const CHECKS: { [Name in keyof Preferences]?: (value: Preferences[Name]) => boolean } = {
  name: isName,
  colour: (colour) => colour === (colour & 0xffffff),
  vehicle: (vehicle) => vehicle.length <= 32,
  bindings: (bindings) => ACTIONS.every((action) => isPair(bindings?.[action])),
  masterVolume: isShare,
  musicVolume: isShare,
  effectsVolume: isShare,
};

/** Takes each usable field of what was stored, so that one bad value costs only itself. */
export function restorePreferences(stored: Record<string, unknown>, defaults: Preferences): Preferences {
  const fields = Object.entries(defaults).map(([name, fallback]) => {
    const value = stored[name];
    const check = CHECKS[name as keyof Preferences] as ((value: unknown) => boolean) | undefined;
    return [name, typeof value === typeof fallback && (check?.(value) ?? true) ? value : fallback];
  });
  return Object.fromEntries(fields);
}
