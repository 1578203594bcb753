import type { Deferred } from '@colyseus/core';
import type { JoinOptions } from '#shared/protocol/messages.ts';
import type { Visitor } from '../http/gate.ts';
import type { Member } from '../match/member.ts';

/** A checked request to play. It travels to the process that runs the room. */
export interface Ticket extends Visitor {
  options: JoinOptions;
  /** The id under which the player's records are kept. */
  playerId?: string;
  /** Takes a seat in the race at hand, or none. */
  isQuick: boolean;
  isLoadTest: boolean;
}

/** Someone who has a seat in a room: reserved, taken, or held while their link is down. */
export interface Guest {
  readonly ticket: Ticket;
  /** Set once they have connected. */
  member?: Member;
  /** Set while their link is down. */
  hold?: Deferred<unknown>;
  /** Gives up their place in the room and in the limits. */
  release(): void;
}

/** Tells one person from another behind the same address, as far as we can. */
export const personOf = ({ playerId, address, options }: Ticket): string =>
  playerId ?? `${address} ${options.profile.name}`;
