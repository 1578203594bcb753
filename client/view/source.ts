import type { RaceFrame } from '#shared/netcode/frame.ts';

export interface Entrant {
  name: string;
  /** 0xRRGGBB. */
  colour: number;
  bot?: boolean;
}

/** Anything that can be watched: a room, a race run in the page, or a replay. */
export interface RaceSource {
  /** By seat. */
  readonly entrants: ArrayLike<Entrant>;
  /** The seat that the viewer drives, or `NO_SEAT`. */
  readonly ownSeat: number;
  /** `nowMs` is `performance.now()`. Called once for each frame drawn. */
  frame(nowMs: number): RaceFrame | undefined;
}
