import type { Handling } from '../sim/handling.ts';
import type { FieldType } from '../sim/world.ts';
import type { TrackFile } from '../track/format.ts';

export const REPLAY_FORMAT = 1;
export const REPLAY_EXTENSION = '.hairpin';

export const REPLAY_LIMITS = {
  /** Of a file, and of what it expands to. */
  maxBytes: 32 * 2 ** 20,
  maxHeaderBytes: 8 * 2 ** 20,
  maxKeyframes: 50_000,
  /** This bounds the work of a seek. */
  maxKeyframeGapTicks: 200,
} as const;

/** A replay that cannot be opened. The message says why, in words for whoever brought the file. */
export class ReplayError extends Error {
  override name = 'ReplayError';
}

export interface RosterEntry {
  name: string;
  /** 0xRRGGBB. */
  colour: number;
  bot: boolean;
}

export const OUTCOMES = ['finished', 'unfinished', 'out', 'left'] as const;

export interface Result {
  seat: number;
  place: number;
  /** A preset's id. */
  vehicle: string;
  outcome: (typeof OUTCOMES)[number];
  lapsDone: number;
  /** 0 stands for none. */
  finishMs: number;
  bestLapMs: number;
}

export interface Lap {
  seat: number;
  lap: number;
  /** On the race clock. */
  startMs: number;
  lapMs: number;
  /** By another vehicle or a shell. */
  touched: boolean;
}

export type FieldList = [name: string, type: FieldType][];

/** A replay names the fields of its keyframes, so that it opens whatever fields a later world has. */
export interface KeyframeLayout {
  world: FieldList;
  vehicle: FieldList;
  shell: FieldList;
}

export interface ReplayHeader {
  /** Milliseconds since 1970, at the end of the race. */
  recordedAt: number;
  rulesVersion: number;
  track: TrackFile;
  trackHash: string;
  handling: Handling;
  handlingHash: string;
  layout: KeyframeLayout;
  /** By seat. */
  roster: RosterEntry[];
  /** Winner first. */
  results: Result[];
  /** In the order driven, as far as the recording goes. */
  laps: Lap[];
  /** False when the race outgrew the limits, so that the recording stops before its end. */
  complete: boolean;
}

/** A race as recorded, before compression. */
export interface Recording {
  header: ReplayHeader;
  keyframes: Uint8Array;
  inputs: Uint8Array;
}
