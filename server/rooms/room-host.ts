import { setTimeout as sleep } from 'node:timers/promises';
import { matchMaker } from '@colyseus/core';
import type { AdminPlayer, NodeState, NodeStatus } from '#shared/protocol/admin.ts';
import { Farewell, Refusal, RoomName } from '#shared/protocol/codes.ts';
import type { Bans } from '../admin/bans.ts';
import type { Config } from '../config.ts';
import { Allowance, Holdings } from '../http/allowance.ts';
import { Refused } from '../http/refused.ts';
import { randomCode } from './codes.ts';
import { LoadMeter } from './load-meter.ts';
import { RaceRoom, type RoomServices, type RoomSetup } from './race-room.ts';
import type { Ticket } from './ticket.ts';

/** What the Colyseus SDK needs to open a seat's socket. */
export interface Reservation {
  name: string;
  roomId: string;
  sessionId: string;
  processId: string;
}

const FLOODS_PER_MINUTE = 10;
const DRAIN_CHECK_MS = 200;
/** How long a draining room stays open after its last race, for its players to read the results. */
const LAST_RESULTS_MS = 8000;
const NOT_OPEN: Record<Exclude<NodeState, 'open'>, string> = {
  draining: 'The server is restarting. Try again in a moment.',
  full: 'The server is full. Try again later.',
  overloaded: 'The server is too busy for another room. Join one that is open, or try again later.',
};

export const noSuchRoom = (): Refused => new Refused(Refusal.noSuchRoom, 'No room has that code. It may have closed.');
export const seatGone = (): Refused => new Refused(Refusal.seatGone, 'That seat is no longer held.');
const notOpen = (state: keyof typeof NOT_OPEN): Refused => new Refused(Refusal.unavailable, NOT_OPEN[state]);

/** The rooms of this process, and the limits on them. */
export class RoomHost {
  isDraining = false;
  private readonly rooms = new Map<string, RaceRoom>();
  /** These two also count rooms that are being made and seats that are only reserved. */
  private roomCount = 0;
  private playerCount = 0;
  private notice = '';
  private readonly roomsByAddress = new Holdings();
  private readonly playersByAddress = new Holdings();
  private readonly floods = new Allowance(FLOODS_PER_MINUTE, 60, 'floods of messages');
  private readonly load = new LoadMeter();

  constructor(
    private readonly config: Config,
    private readonly services: RoomServices,
    private readonly bans: Bans,
  ) {
    matchMaker.defineRoomType(RoomName.race, RaceRoom);
  }

  get status(): Omit<NodeStatus, 'host' | 'port'> {
    return {
      processId: matchMaker.processId,
      name: this.config.nodeName,
      state: this.state,
      rooms: this.roomCount,
      players: this.playerCount,
      load: this.load.share,
      memoryBytes: process.memoryUsage.rss(),
      uptimeS: Math.round(process.uptime()),
      notice: this.notice,
    };
  }

  async create(ticket: Ticket): Promise<Reservation> {
    const code = await this.freeCode();
    const { state } = this;
    // A load test is there to find out how much is too much.
    if (state !== 'open' && !(state === 'overloaded' && ticket.isAdmin && ticket.isLoadTest)) throw notOpen(state);
    if (!ticket.isAdmin && this.roomsByAddress.of(ticket.address) >= this.config.maxRoomsPerAddress) {
      throw new Refused(Refusal.tooMany, `Your address already has ${this.config.maxRoomsPerAddress} rooms open.`);
    }
    this.checkPlayer(ticket);
    await matchMaker.handleCreateRoom(RoomName.race, { setup: this.setUp(code, ticket) });
    const room = matchMaker.getLocalRoomById(code) as RaceRoom;
    room.state.notice = this.notice;
    this.rooms.set(code, room);
    this.services.log.debug({ room: code, address: ticket.address }, 'room opened');
    return this.seat(room, ticket);
  }

  join(code: string, ticket: Ticket): Promise<Reservation> {
    const room = this.room(code);
    this.checkPlayer(ticket);
    room.door.check(ticket);
    return this.seat(room, ticket);
  }

  resume(code: string, token: string): Reservation {
    const sessionId = this.room(code).door.sessionOf(token);
    if (!sessionId) throw seatGone();
    return this.reservation(code, sessionId);
  }

  players(code: string): AdminPlayer[] {
    return this.room(code).door.players();
  }

  kick(code: string, sessionId: string): void {
    const room = this.room(code);
    if (!room.door.guests.has(sessionId)) throw new Refused(404, 'That player is not in the room.');
    room.remove(sessionId, Farewell.kicked);
  }

  async close(code: string): Promise<void> {
    await this.room(code).disconnect(Farewell.roomClosed);
  }

  announce(notice: string): void {
    this.notice = notice;
    for (const room of this.rooms.values()) room.state.notice = notice;
  }

  /** Reads the bans again, and sends away those whom they name. */
  async enforceBans(): Promise<void> {
    await this.bans.reload();
    for (const room of this.rooms.values()) {
      for (const [sessionId, { ticket }] of room.door.guests)
        if (!ticket.isAdmin && this.bans.find(ticket)) room.remove(sessionId, Farewell.banned);
    }
  }

  /** Closes each room once it has no race to finish, and all that are left when `deadline` fires. */
  async drain(deadline: AbortSignal): Promise<void> {
    const closesAtMs = new WeakMap<RaceRoom, number>();
    while (this.rooms.size > 0) {
      for (const room of this.rooms.values()) {
        room.state.draining = true;
        if (room.match.racing) closesAtMs.set(room, performance.now() + LAST_RESULTS_MS);
        const isDone = performance.now() >= (closesAtMs.get(room) ?? 0);
        if (isDone || deadline.aborted) void room.disconnect(Farewell.shutdown);
      }
      await sleep(DRAIN_CHECK_MS);
    }
  }

  private get state(): NodeState {
    const { maxRooms, maxPlayers, maxLoad } = this.config;
    if (this.isDraining) return 'draining';
    if (this.roomCount >= maxRooms || this.playerCount >= maxPlayers) return 'full';
    return this.roomCount > 0 && this.load.share > maxLoad ? 'overloaded' : 'open';
  }

  private room(code: string): RaceRoom {
    const room = this.rooms.get(code);
    if (!room) throw noSuchRoom();
    return room;
  }

  private async freeCode(): Promise<string> {
    const code = randomCode();
    return (await matchMaker.getRoomById(code)) || this.rooms.has(code) ? this.freeCode() : code;
  }

  private checkPlayer(ticket: Ticket): void {
    const { maxPlayers, maxPlayersPerAddress } = this.config;
    if (this.isDraining) throw notOpen('draining');
    if (this.playerCount >= maxPlayers) throw notOpen('full');
    if (ticket.isAdmin) return;
    const ban = this.bans.find(ticket);
    if (ban)
      throw new Refused(Refusal.banned, `You are banned from this server.${ban.reason && ` Reason: ${ban.reason}`}`);
    this.floods.check(ticket.address);
    if (this.playersByAddress.of(ticket.address) >= maxPlayersPerAddress) {
      throw new Refused(Refusal.tooMany, `Your address already has ${maxPlayersPerAddress} players on this server.`);
    }
  }

  private setUp(code: string, founder: Ticket): RoomSetup {
    const release = founder.isAdmin ? undefined : this.roomsByAddress.take(founder.address);
    this.roomCount++;
    return {
      ...this.services,
      code,
      founder,
      node: this.config.nodeName,
      onFlood: ({ address }) => {
        this.floods.count(address);
        this.services.log.warn({ room: code, address }, 'dropped a client that sent too many messages');
      },
      onClosed: () => {
        release?.();
        this.roomCount--;
        this.rooms.delete(code);
        this.services.log.debug({ room: code }, 'room closed');
      },
    };
  }

  private async seat(room: RaceRoom, ticket: Ticket): Promise<Reservation> {
    const release = ticket.isAdmin ? undefined : this.playersByAddress.take(ticket.address);
    this.playerCount++;
    const sessionId = await room.reserve(ticket, () => {
      release?.();
      this.playerCount--;
    });
    return this.reservation(room.roomId, sessionId);
  }

  /** The SDK opens BASE/processId/roomId, so the process id can carry the name by which a proxy finds us. */
  private reservation(roomId: string, sessionId: string): Reservation {
    return { name: RoomName.race, roomId, sessionId, processId: `nodes/${this.config.nodeName}` };
  }
}
