import { matchMaker } from '@colyseus/core';
import { Refusal } from '#shared/protocol/codes.ts';
import type { RoomListing } from '#shared/protocol/messages.ts';
import { type Cluster, type ListedRoom, unavailable } from '../cluster/cluster.ts';
import { Refused } from '../http/refused.ts';
import type { Reservation } from './room-host.ts';
import type { Ticket } from './ticket.ts';

/** How many rooms, or processes, a join tries before it gives up on them. */
const MAX_TRIES = 3;
const LIST_CACHE_MS = 500;
const MAX_LISTED_ROOMS = 200;

const hasCode = (error: unknown, ...codes: number[]): boolean => error instanceof Refused && codes.includes(error.code);

/** Finds or makes the room for a player, on whichever process, and gets them a seat in it. */
export class Matchmaker {
  private quickJoins: Promise<unknown> = Promise.resolve();
  private list: { rooms: Promise<RoomListing[]>; madeAtMs: number } | undefined;

  constructor(private readonly cluster: Cluster) {}

  create(ticket: Ticket): Promise<Reservation> {
    return this.cluster.within(() => this.place(ticket));
  }

  join(code: string, ticket: Ticket): Promise<Reservation> {
    return this.cluster.within(async () => this.cluster.call(await this.cluster.locate(code), 'join', code, ticket));
  }

  /** A seat in this very process can be resumed without Redis. */
  resume(code: string, token: string): Promise<Reservation> {
    if (matchMaker.getLocalRoomById(code)) return this.cluster.call(matchMaker.processId, 'resume', code, token);
    return this.cluster.within(async () => this.cluster.call(await this.cluster.locate(code), 'resume', code, token));
  }

  /** One at a time, so that players who arrive together fill a room rather than each making one. */
  quickJoin(ticket: Ticket): Promise<Reservation> {
    let isWanted = true;
    const wait = (): Promise<Reservation> => {
      const turn = this.quickJoins.then(() => (isWanted ? this.fillOrCreate(ticket) : Promise.reject(unavailable())));
      this.quickJoins = turn.catch(() => {});
      return turn;
    };
    return this.cluster.within(wait).finally(() => {
      isWanted = false;
    });
  }

  /** The rooms that anyone may enter, fullest first. Every open home page asks, so they share an answer. */
  publicRooms(): Promise<RoomListing[]> {
    if (!this.list || performance.now() - this.list.madeAtMs > LIST_CACHE_MS) {
      this.list = { rooms: this.cluster.within(() => this.listRooms()), madeAtMs: performance.now() };
    }
    return this.list.rooms;
  }

  private async listRooms(): Promise<RoomListing[]> {
    return (await this.openRooms())
      .map(({ metadata: { node, isLoadTest, freeSeats, ...listing } }) => listing)
      .filter(({ kind, players }) => players > 0 && (kind === 'public' || kind === 'quick'))
      .sort((a, b) => b.players - a.players)
      .slice(0, MAX_LISTED_ROOMS);
  }

  private async openRooms(): Promise<ListedRoom[]> {
    const draining = this.cluster.members.statuses.filter(({ state }) => state === 'draining');
    const rooms = await this.cluster.rooms();
    return rooms.filter(
      ({ processId, metadata }) => !metadata.isLoadTest && !draining.some((node) => node.processId === processId),
    );
  }

  private async fillOrCreate(ticket: Ticket): Promise<Reservation> {
    const candidates = (await this.openRooms())
      .filter(({ metadata }) => metadata.freeSeats > 0)
      .sort((a, b) => a.metadata.freeSeats - b.metadata.freeSeats);
    for (const { processId, roomId } of candidates.slice(0, MAX_TRIES)) {
      try {
        return await this.cluster.call(processId, 'join', roomId, ticket);
      } catch (error) {
        if (!hasCode(error, Refusal.full, Refusal.noSuchRoom, Refusal.unavailable)) throw error;
      }
    }
    return this.place(ticket);
  }

  private async place(ticket: Ticket): Promise<Reservation> {
    const { members } = this.cluster;
    for (let tries = 1; ; tries++) {
      const processId = members.emptiest(ticket.isLoadTest);
      try {
        return await members.expectRoom(processId, this.cluster.call(processId, 'create', ticket));
      } catch (error) {
        // It may have begun to drain, or filled up, since it last reported.
        if (tries === MAX_TRIES || !hasCode(error, Refusal.unavailable)) throw error;
        members.passOver(processId);
      }
    }
  }
}
