import { MAX_LAPS } from '#shared/protocol/settings.ts';
import type { RaceSetup } from '#shared/race/setup.ts';
import { TICKS_PER_SECOND } from '#shared/sim/time.ts';
import { BUILTIN_TRACKS, DEFAULT_TRACK_ID } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';

/** The race that every contender runs. It outlasts any measurement. */
export const COURSE = compileTrack(BUILTIN_TRACKS[DEFAULT_TRACK_ID]);
export const RACE: RaceSetup = {
  tick: 0,
  startTick: TICKS_PER_SECOND,
  mode: 'race',
  laps: MAX_LAPS,
  weapons: true,
  contact: true,
};
