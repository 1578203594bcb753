import type { RoomKind } from '#shared/protocol/settings.ts';
import type { SaveStatus } from '#shared/protocol/state.ts';
import type { RaceEvent } from '#shared/race/events.ts';
import type { Input } from '#shared/sim/input.ts';
import type { World } from '#shared/sim/world.ts';
import type { Track } from '#shared/track/track.ts';

export interface Driver {
  name: string;
  colour: number;
  bot: boolean;
  /** The guest's secret, if they gave one. */
  identity?: string;
}

/** Told everything about one race. Every call is made inside a tick, so none may block. */
export interface RaceRecorder {
  /** After each step. The arguments are reused afterwards. */
  tick(world: World, inputs: readonly Input[], events: readonly RaceEvent[]): void;
  /** Once, when the race ends or is abandoned. `drivers` is by seat. */
  finish(world: World, drivers: readonly Driver[], report: (status: SaveStatus, replayId?: string) => void): void;
}

/** Called with a race's first world. */
export type StartRecording = (world: World, track: Track, kind: RoomKind) => RaceRecorder;
