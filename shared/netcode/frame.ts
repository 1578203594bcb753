import type { World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';

/** How far news from the server moved a vehicle that had already been shown: the old guess less the new. */
export interface Correction {
  seat: number;
  xM: number;
  yM: number;
  headingRad: number;
  turretRad: number;
}

/** One instant of a race, between two ticks. Its worlds are valid until the next frame is asked for. */
export interface RaceFrame {
  track: Track;
  previous: World;
  current: World;
  /** How far the instant lies from `previous` to `current`, 0 to 1. */
  blend: number;
  /** What is certain. Laps, places and the finish are read from this world alone. */
  confirmed: World;
  /** Those since the last frame. */
  corrections: readonly Correction[];
}
