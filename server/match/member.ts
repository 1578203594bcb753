import type { PlayerState } from '#shared/protocol/state.ts';
import type { KeyState } from '#shared/sim/keys.ts';
import type { KeyInbox } from './key-inbox.ts';

/** A person in a room: what everyone sees of them, and what only the server knows. */
export interface Member {
  readonly id: string;
  readonly player: PlayerState;
  readonly identity: string | undefined;
  /** A new link gets a new one. */
  inbox: KeyInbox;
  /** Those that apply on the tick in hand. */
  keys: KeyState;
  /** When they last changed a key. */
  activeOnTick: number;
  droppedOnTick: number;
  /** The tick by which their recent chat would have been said at the allowed pace. */
  chatPaidTick: number;
}
