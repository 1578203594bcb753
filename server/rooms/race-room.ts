import { randomInt } from 'node:crypto';
import { type Client, matchMaker, Room } from '@colyseus/core';
import type { Logger } from 'pino';
import { WebSocket } from 'ws';
import type { AdminRoom } from '#shared/protocol/admin.ts';
import { FAREWELLS, Farewell, MessageType, Refusal, SEAT_HOLD_S } from '#shared/protocol/codes.ts';
import { command } from '#shared/protocol/messages.ts';
import type { RoomState } from '#shared/protocol/state.ts';
import { Refused } from '../http/refused.ts';
import { CommandRefused } from '../match/lobby.ts';
import { Match, type MatchHost } from '../match/match.ts';
import type { Member } from '../match/member.ts';
import type { Scheduler } from '../match/scheduler.ts';
import { Door, RESERVATION_S } from './door.ts';
import { Inbound } from './inbound.ts';
import { FastSocket } from './socket.ts';
import type { Ticket } from './ticket.ts';
import { Wire } from './wire.ts';

export interface RoomServices extends Pick<MatchHost, 'tracks' | 'startRecording'> {
  /** Records a load test's race at the usual cost, and saves nothing. */
  startRehearsal?: MatchHost['startRecording'];
  scheduler: Scheduler;
  log: Logger;
  keyframeTicks?: number;
}

/** What the process that runs a room gives it, and wants to hear from it. */
export interface RoomSetup extends RoomServices {
  code: string;
  node: string;
  founder: Ticket;
  onFlood(ticket: Ticket): void;
  onClosed(): void;
}

/** Changes that come together are listed together. */
const LISTING_DELAY_MS = 50;
const NEVER_MS = 2 ** 31 - 1;

/** Joins a `Match` to Colyseus's sockets. It decides nothing about the game. */
export class RaceRoom extends Room<{ state: RoomState; metadata: AdminRoom }> {
  /** Declared here so that `onCreate` may redefine it. */
  override state = undefined as unknown as RoomState;
  match!: Match;
  door!: Door;
  private setup!: RoomSetup;
  private readonly inbounds = new WeakMap<Client, Inbound>();
  private readonly returned = new WeakSet<Client>();
  private listingTimer: NodeJS.Timeout | undefined;
  private stopTicking: (() => void) | undefined;

  override onCreate({ setup }: { setup: RoomSetup }): void {
    this.setup = setup;
    this.roomId = setup.code;
    const wire = new Wire(
      () => this.match.requestKeyframe(),
      (client) => new FastSocket(client.ref as WebSocket, this.inboundOf(client)),
    );
    const match = this.createMatch(wire);
    this.match = match;
    this.door = new Door(this.match, setup.founder.options.password);
    this.seatReservationTimeout = RESERVATION_S;
    // Assigning `state` would build Colyseus's own serializer, with two buffers for every room.
    Object.defineProperty(this, 'state', { value: this.match.state });
    wire.reset(this.state);
    this.setSerializer(wire);
    this.metadata = this.listing();
    // Without a timestep of its own, a room that has no patch rate gets a 17 ms timer.
    this.setTimestep(() => {}, NEVER_MS);
    this.patchRate = null;
    this.stopTicking = setup.scheduler.add({
      tick: (dueMs, lateMs) => match.tick(dueMs, lateMs),
      fail: (error) => this.onUncaughtException(error),
    });

    Reflect.set(this, '_onMessage', (client: Client, bytes: Buffer) => this.inboundOf(client).receive(bytes));
    this.onMessage(MessageType.command, (client, message: unknown) => this.receiveCommand(client, message));
    this.onMessage('*', (client) => this.drop(client, Farewell.badMessage));
  }

  /** Keeps a seat until its socket arrives, and gives its session id. `onRelease` is called when the seat is free. */
  async reserve(ticket: Ticket, onRelease: () => void): Promise<string> {
    const sessionId = this.door.admit(ticket, () => {
      this.updateListingSoon();
      onRelease();
    });
    // At once, since the next quick player is placed by it.
    this.updateListing();
    await matchMaker.reserveSeatFor(Reflect.get(this, '_listing'), {}, { sessionId }).catch(() => {
      this.door.guests.get(sessionId)?.release();
      throw new Refused(Refusal.noSuchRoom, 'That room has just closed.');
    });
    return sessionId;
  }

  /** The open socket of the seat that a reconnection token belongs to. */
  socketOf(token: string): WebSocket | undefined {
    return this.clients.find((client) => client.reconnectionToken === token)?.ref as WebSocket | undefined;
  }

  /** Closes that socket, and holds its seat for a new one. */
  giveWay(token: string): void {
    const oldSocket = this.socketOf(token);
    this.checkReconnectionToken(token);
    oldSocket?.close(Farewell.replaced);
  }

  /** Takes a seat away, whether or not its link is up. */
  remove(sessionId: string, farewell: number): void {
    const guest = this.door.guests.get(sessionId);
    if (!guest) return;
    if (farewell === Farewell.kicked) this.door.keepOut(guest);
    if (!guest.member) guest.release();
    guest.hold?.reject(false);
    this.kickClient(sessionId, farewell);
  }

  override onJoin(client: Client): void {
    const guest = this.door.guests.get(client.sessionId);
    if (!guest) throw new Refused(Refusal.seatGone, 'That seat is no longer held.');
    guest.member = this.match.join(client.sessionId, guest.ticket.options);
    client.userData = guest.member;
    guest.token = client.reconnectionToken;
    this.dropOnBadFrame(client);
  }

  override async onDrop(client: Client, code = 0): Promise<void> {
    const guest = this.door.guests.get(client.sessionId);
    if (!guest?.member || FAREWELLS.includes(code)) return;
    this.match.setConnected(guest.member, false);
    // Colyseus holds no seat for a link that fails in its handshake, which is wrong when it was a reconnection.
    if (this.returned.has(client)) Reflect.deleteProperty(client, '_enqueuedMessages');
    const hold = this.allowReconnection(client, SEAT_HOLD_S);
    // For a client that never finished joining, Colyseus gives a plain promise that has already failed.
    if ('reject' in hold) guest.hold = hold;
    // Whether the seat runs out or was never quite taken, `onLeave` follows.
    await hold.catch(() => {});
    guest.hold = undefined;
  }

  override onReconnect(client: Client): void {
    client.reconnectionToken = this.door.guests.get(client.sessionId)?.token ?? client.reconnectionToken;
    this.returned.add(client);
    this.match.setConnected(client.userData as Member, true);
    this.dropOnBadFrame(client);
  }

  override onLeave({ sessionId }: Client): void {
    const guest = this.door.guests.get(sessionId);
    guest?.release();
    try {
      if (guest?.member) this.match.leave(guest.member);
    } catch (error) {
      // Colyseus would throw it on, and after a drop no one is there to catch it.
      this.onUncaughtException(error);
    }
  }

  override onDispose(): void {
    this.stopTicking?.();
    for (const guest of this.door?.guests.values() ?? []) guest.release();
    this.setup.onClosed();
    this.match?.dispose();
    clearTimeout(this.listingTimer);
  }

  override onUncaughtException(error: unknown, method?: string): void {
    if (error instanceof Error && error.cause instanceof Refused) return;
    this.setup.log.error({ err: error, room: this.roomId }, 'closing a room after an error');
    if (method !== 'onCreate') void this.disconnect(Farewell.roomClosed);
  }

  private inboundOf(client: Client): Inbound {
    const inbound =
      this.inbounds.get(client) ??
      new Inbound(this.match, client.userData as Member, {
        passOn: (bytes) => Reflect.get(Room.prototype, '_onMessage').call(this, client, bytes),
        isOpen: () => (client.ref as WebSocket).readyState === WebSocket.OPEN,
        drop: (farewell) => this.drop(client, farewell),
        fail: (error) => this.onUncaughtException(error),
      });
    this.inbounds.set(client, inbound);
    return inbound;
  }

  private drop({ sessionId }: Client, farewell: number): void {
    const ticket = this.door.guests.get(sessionId)?.ticket;
    if (ticket && farewell === Farewell.tooFast) this.setup.onFlood(ticket);
    this.remove(sessionId, farewell);
  }

  private createMatch(wire: Wire): Match {
    const { tracks, startRecording, startRehearsal, keyframeTicks, founder } = this.setup;
    const { kind = 'quick', settings } = founder.options.create ?? {};
    return new Match(
      { kind, settings, seed: randomInt(2 ** 31), keyframeTicks },
      {
        tracks,
        startRecording: founder.isLoadTest ? startRehearsal : startRecording,
        publish: wire.publish.bind(wire),
        kick: (sessionId) => this.remove(sessionId, Farewell.kicked),
        onChange: () => this.updateListingSoon(),
      },
    );
  }

  private listing(): AdminRoom {
    const { code, node, founder } = this.setup;
    const { freeSeats, password } = this.door;
    return {
      ...this.match.listing,
      code,
      node,
      freeSeats,
      hasPassword: Boolean(password),
      isLoadTest: founder.isLoadTest,
    };
  }

  private updateListingSoon(): void {
    this.listingTimer ??= setTimeout(() => this.updateListing(), LISTING_DELAY_MS);
  }

  private updateListing(): void {
    clearTimeout(this.listingTimer);
    this.listingTimer = undefined;
    const listing = this.listing();
    if (JSON.stringify(listing) !== JSON.stringify(this.metadata)) void this.setMetadata(listing);
  }

  /** A socket reports an error only for a frame that breaks the protocol or the size limit, never for a lost link. */
  private dropOnBadFrame(client: Client): void {
    client.ref.once('error', () => this.drop(client, Farewell.badMessage));
  }

  private receiveCommand(client: Client, message: unknown): void {
    const { data, error } = command.safeParse(message);
    try {
      if (!data)
        throw new CommandRefused(error.issues.map(({ path, message }) => `${String(path.at(-1))} ${message}`)[0]);
      this.match.command(client.userData as Member, data);
    } catch (refusal) {
      if (!(refusal instanceof CommandRefused)) throw refusal;
      client.send(MessageType.command, refusal.message);
    }
  }
}
