import { randomInt } from 'node:crypto';
import { type Client, Room } from '@colyseus/core';
import type { Logger } from 'pino';
import { Farewell, MessageType, SEAT_HOLD_S } from '#shared/protocol/codes.ts';
import { decodeKeyMessage } from '#shared/protocol/key-messages.ts';
import { command, type JoinOptions } from '#shared/protocol/messages.ts';
import { MAX_ROOM_PLAYERS } from '#shared/protocol/settings.ts';
import type { RoomState } from '#shared/protocol/state.ts';
import { CommandRefused } from '../match/lobby.ts';
import { Match, type MatchHost } from '../match/match.ts';
import type { Member } from '../match/member.ts';
import type { Scheduler } from '../match/scheduler.ts';
import { Wire } from './wire.ts';

export interface RoomServices extends Pick<MatchHost, 'tracks' | 'startRecording'> {
  scheduler: Scheduler;
  log: Logger;
  keyframeTicks?: number;
}

const NEVER_MS = 2 ** 31 - 1;
const FAREWELLS: readonly number[] = Object.values(Farewell);

/** Joins a `Match` to Colyseus's sockets. It decides nothing about the game. */
export abstract class RaceRoom extends Room<{ state: RoomState }> {
  protected abstract readonly services: RoomServices;
  match!: Match;
  private stopTicking: (() => void) | undefined;

  override onCreate({ create }: JoinOptions): void {
    const { tracks, startRecording, scheduler, keyframeTicks } = this.services;
    const kind = create?.kind ?? 'quick';
    const wire = new Wire(() => this.match.requestKeyframe());
    this.match = new Match(
      { kind, settings: create?.settings, seed: randomInt(2 ** 31), keyframeTicks },
      {
        tracks,
        startRecording: create?.loadTest ? undefined : startRecording,
        publish: (dueMs) => {
          this.clock.tick();
          wire.publish(this.clients, dueMs);
        },
        kick: (playerId) => this.kickClient(playerId, Farewell.kicked),
        onChange: () => {},
      },
    );
    // Assigning `state` would build Colyseus's own serializer, with two buffers for every room.
    Object.defineProperty(this, 'state', { value: this.match.state });
    wire.reset(this.state);
    this.setSerializer(wire);
    this.maxClients = kind === 'solo' ? 1 : MAX_ROOM_PLAYERS;
    // Without a timestep of its own, a room that has no patch rate gets a 17 ms timer.
    this.setTimestep(() => {}, NEVER_MS);
    this.patchRate = null;
    this.stopTicking = scheduler.add({
      tick: (dueMs, lateMs) => this.match.tick(dueMs, lateMs),
      fail: (error) => this.onUncaughtException(error),
    });

    this.onMessageBytes(MessageType.keys, (client, bytes: Uint8Array) => this.receiveKeys(client, bytes));
    this.onMessage(MessageType.command, (client, message: unknown) => this.receiveCommand(client, message));
    this.onMessage('*', (client) => this.kickClient(client.sessionId, Farewell.badMessage));
  }

  override onJoin(client: Client, options: JoinOptions): void {
    client.userData = this.match.join(client.sessionId, options);
  }

  override async onDrop(client: Client, code = 0): Promise<void> {
    if (FAREWELLS.includes(code)) return;
    this.match.setConnected(client.userData as Member, false);
    // Whether the seat runs out or was never quite taken, `onLeave` follows.
    await this.allowReconnection(client, SEAT_HOLD_S).catch(() => {});
  }

  override onReconnect(client: Client): void {
    this.match.setConnected(client.userData as Member, true);
  }

  override onLeave(client: Client): void {
    if (client.userData) this.match.leave(client.userData as Member);
  }

  override onDispose(): void {
    this.stopTicking?.();
    this.match.dispose();
  }

  override onUncaughtException(error: unknown): void {
    this.services.log.error({ err: error, room: this.roomId }, 'Closing a room after an error');
    void this.disconnect(Farewell.roomClosed);
  }

  private receiveKeys(client: Client, bytes: Uint8Array): void {
    const message = decodeKeyMessage(bytes);
    if (message) this.match.receiveKeys(client.userData as Member, message, performance.now());
    else this.kickClient(client.sessionId, Farewell.badMessage);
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
