import cloverPark from './builtin/clover-park.json';
import dustBowl from './builtin/dust-bowl.json';
import foxHollow from './builtin/fox-hollow.json';
import frostPass from './builtin/frost-pass.json';
import harbourLeap from './builtin/harbour-leap.json';
import neonEight from './builtin/neon-eight.json';
import type { TrackFile } from './format.ts';

export const DEFAULT_TRACK_ID = 'clover-park';

/** By id. Each file spells out every field, so a browser can use it without the validator; a test holds them to that. */
export const BUILTIN_TRACKS = {
  'clover-park': cloverPark,
  'neon-eight': neonEight,
  'harbour-leap': harbourLeap,
  'fox-hollow': foxHollow,
  'frost-pass': frostPass,
  'dust-bowl': dustBowl,
} as Readonly<Record<string, TrackFile>>;
