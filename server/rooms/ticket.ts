import type { JoinOptions } from '#shared/protocol/messages.ts';
import type { Visitor } from '../http/gate.ts';

/** A checked request to play. It travels to the process that runs the room. */
export interface Ticket extends Visitor {
  options: JoinOptions;
  /** The id under which the player's records are kept. */
  playerId?: string;
  /** Takes a seat in the race at hand, or none. */
  isQuick: boolean;
  isLoadTest: boolean;
}
