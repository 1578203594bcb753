import { type Deferred, generateId } from '@colyseus/core';
import type { AdminPlayer } from '#shared/protocol/admin.ts';
import { Refusal } from '#shared/protocol/codes.ts';
import { MAX_ROOM_PLAYERS } from '#shared/protocol/settings.ts';
import { isSameSecret } from '../admin/token.ts';
import { Refused } from '../http/refused.ts';
import type { Match } from '../match/match.ts';
import type { Member } from '../match/member.ts';
import type { Ticket } from './ticket.ts';

/** How long a seat waits for its socket. */
export const RESERVATION_S = 15;
/** Seats that no socket has taken show to no one, so one address must not be able to fill a room with them. */
const MAX_RESERVED_PER_ADDRESS = 100;
/** The oldest are forgotten. */
const MAX_SHUT_OUT = 1000;

/** Someone who has a seat in a room: reserved, taken, or held while their link is down. */
export interface Guest {
  readonly ticket: Ticket;
  /** Set once they have connected. */
  member?: Member;
  /** Resumes the seat. It never changes: a new one could be lost with the very link that was to bring it. */
  token?: string;
  /** Set while their link is down. */
  hold?: Deferred<unknown>;
  /** Gives up their place in the room and in the limits. */
  release(): void;
}

/** Tells one person from another behind the same address, as far as we can. */
const personOf = ({ playerId, address, options }: Ticket): string => playerId ?? `${address} ${options.profile.name}`;

/** Who may enter a room, and who has a seat in it. */
export class Door {
  /** By session id. */
  readonly guests = new Map<string, Guest>();
  private readonly shutOut = new Set<string>();

  constructor(
    private readonly match: Match,
    readonly password: string | undefined,
  ) {}

  /** How many more quick players the race at hand could take, after those who are on their way. */
  get freeSeats(): number {
    return Math.max(0, this.match.freeSeats - this.reserved.length);
  }

  /** Throws `Refused` unless the room would take this ticket. */
  check(ticket: Ticket): void {
    const { isQuick, isAdmin, options } = ticket;
    if (isQuick && this.freeSeats === 0) throw new Refused(Refusal.full, 'That race is full.');
    if (isAdmin && options.spectate) return;
    if (this.password && !isSameSecret(options.password ?? '', this.password)) {
      throw new Refused(Refusal.wrongPassword, options.password ? 'Wrong password.' : 'This room needs a password.');
    }
    // To quick play the room is merely full, so that it goes on to another.
    if (this.shutOut.has(personOf(ticket))) {
      throw new Refused(isQuick ? Refusal.full : Refusal.banned, 'You were removed from this room.');
    }
    const reserved = this.reserved.filter((guest) => guest.ticket.address === ticket.address);
    if (!isAdmin && reserved.length >= MAX_RESERVED_PER_ADDRESS) {
      throw new Refused(Refusal.tooMany, 'Too many players from your address are still joining this room.');
    }
    if (this.guests.size >= (this.match.state.kind === 'solo' ? 1 : MAX_ROOM_PLAYERS)) {
      throw new Refused(Refusal.full, 'That room is full.');
    }
  }

  /** Gives the new guest's session id. `onRelease` is called once, when their seat is free again. */
  admit(ticket: Ticket, onRelease: () => void): string {
    const sessionId = generateId();
    const release = (): void => {
      clearTimeout(expiry);
      if (this.guests.delete(sessionId)) onRelease();
    };
    const guest: Guest = { ticket, release };
    const expiry = setTimeout(() => guest.member || release(), RESERVATION_S * 1000);
    this.guests.set(sessionId, guest);
    return sessionId;
  }

  sessionOf(token: string): string | undefined {
    return [...this.guests].find(([, guest]) => guest.token === token)?.[0];
  }

  keepOut({ ticket }: Guest): void {
    const [oldest] = this.shutOut.add(personOf(ticket));
    if (this.shutOut.size > MAX_SHUT_OUT) this.shutOut.delete(oldest);
  }

  players(): AdminPlayer[] {
    return [...this.guests].flatMap(([sessionId, { member, ticket }]) => {
      if (!member) return [];
      const { name, connected, spectating } = member.player;
      const { address, playerId } = ticket;
      return { sessionId, name, address, playerId, connected, spectating, pingMs: member.inbox.pingMs };
    });
  }

  private get reserved(): Guest[] {
    return [...this.guests.values()].filter(({ member }) => !member);
  }
}
