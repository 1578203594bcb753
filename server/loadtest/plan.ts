import { type ClassChoice, TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { LATE_TICK_MS } from '../metrics/names.ts';

/** Where the server is. `url` is the game's address, ending in a slash. */
export interface Target {
  url: string;
  token?: string;
}

/** How the virtual players behave. */
export interface Plan {
  roomSize: number;
  vehicle: ClassChoice;
  laps: number;
  /** A track's hash, or `TRACK_BY_VOTE` for the server's choice. */
  track: string;
  /** Players a second, outside bursts. */
  joinRate: number;
  /** Added to the round trip, which then varies by up to `jitterMs` either way. */
  latencyMs: number;
  jitterMs: number;
  /** How many in a hundred players leave or lose their link each minute. */
  churnPercent: number;
}

export const DEFAULT_PLAN: Readonly<Plan> = {
  roomSize: 8,
  vehicle: 'mixed',
  laps: 3,
  track: TRACK_BY_VOTE,
  joinRate: 100,
  latencyMs: 0,
  jitterMs: 0,
  churnPercent: 0,
};

/** What a run must stay within to pass. */
export interface Thresholds {
  maxTickLatenessMs: number;
  maxPatchGapMs: number;
  maxLateKeyShare: number;
  maxErrors: number;
  maxJoinMs?: number;
  maxRivalErrorM?: number;
}

export const DEFAULT_THRESHOLDS: Readonly<Thresholds> = {
  maxTickLatenessMs: LATE_TICK_MS,
  maxPatchGapMs: 100,
  maxLateKeyShare: 0.05,
  maxErrors: 0,
};
