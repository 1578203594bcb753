import { batch, type Signal, signal } from '@preact/signals';
import { Connection } from '#shared/netcode/connection.ts';
import type { RaceFrame } from '#shared/netcode/frame.ts';
import type { JoinRequest } from '#shared/netcode/matchmaking.ts';
import type { Command } from '#shared/protocol/messages.ts';
import type { Entrant, RaceSource } from '../view/source.ts';
import { type Player, type Room, snapshotRoom } from './room-snapshot.ts';
import { forgetToken } from './saved-seat.ts';

/** During a race, patches come far more often than anything that a menu shows changes. */
const RACE_SNAPSHOT_MS = 250;

/** A visit to a room: its race for the view, and the rest as signals that change only when something has. */
export class Session implements RaceSource {
  readonly room: Signal<Room>;
  readonly status = signal<Connection['status']>('connected');
  /** The number of the last race whose results the player has closed. */
  readonly closedResults = signal(0);
  private choseToWatch: boolean;
  private snapshot = { atMs: 0, json: '' };

  static async open(baseUrl: string, request: JoinRequest, onRefusal: (reason: string) => void): Promise<Session> {
    let session: Session | undefined;
    const onChange = (): void => session?.update();
    session = new Session(await Connection.open(baseUrl, request, { onChange, onRefusal }));
    session.update();
    return session;
  }

  private constructor(readonly connection: Connection) {
    this.room = signal(snapshotRoom(connection.state));
    this.choseToWatch = this.me?.spectating ?? false;
  }

  get me(): Player | undefined {
    return this.room.value.players.find(({ id }) => id === this.connection.playerId);
  }

  /** Those whom the next race waits for. */
  get contenders(): Player[] {
    return this.room.value.players.filter(({ connected, spectating }) => connected && !spectating);
  }

  /** Why the player sits races out, if they do. */
  get spectatingNote(): string | undefined {
    if (!this.me?.spectating) return undefined;
    return this.choseToWatch ? 'You are spectating.' : 'You were idle, so you are spectating.';
  }

  get isOwner(): boolean {
    return this.room.value.ownerId === this.connection.playerId;
  }

  /** Whether a race, or the end of one, is on the screen. A time trial and a new quick room have no lobby to show. */
  get showsRace(): boolean {
    const { kind, stage, raceNumber } = this.room.value;
    const showsResults = stage === 'results' && this.closedResults.value !== raceNumber;
    return stage === 'race' || showsResults || kind === 'solo' || (kind === 'quick' && raceNumber === 0);
  }

  get entrants(): readonly Entrant[] {
    return this.room.peek().entrants;
  }

  get ownSeat(): number {
    return this.connection.client.seat;
  }

  frame(nowMs: number): RaceFrame | undefined {
    return this.connection.client.frame(nowMs);
  }

  send(command: Command): void {
    if (command.type === 'spectate' && command.spectating) this.choseToWatch = true;
    this.connection.send(command);
  }

  private update(): void {
    const { connection } = this;
    if (connection.status === 'closed') forgetToken(connection.token);
    batch(() => {
      this.status.value = connection.status;
      this.refreshRoom();
    });
  }

  private refreshRoom(): void {
    const { state } = this.connection;
    const shown = this.room.peek();
    const nowMs = performance.now();
    const sameRace = state.stage === 'race' && shown.stage === 'race' && state.raceNumber === shown.raceNumber;
    if (sameRace && nowMs - this.snapshot.atMs < RACE_SNAPSHOT_MS) return;
    const room = snapshotRoom(state);
    const json = JSON.stringify(room);
    const wasSpectating = this.me?.spectating;
    if (json !== this.snapshot.json) this.room.value = room;
    if (wasSpectating && !this.me?.spectating) this.choseToWatch = false;
    this.snapshot = { atMs: nowMs, json };
  }
}
