import { Client, CloseCode } from '@colyseus/sdk';
import { FAREWELLS, Farewell, MessageType, SEAT_GONE, SEAT_HOLD_S } from '../protocol/codes.ts';
import { decodeAck } from '../protocol/key-messages.ts';
import type { Command } from '../protocol/messages.ts';
import type { RoomState } from '../protocol/state.ts';
import type { KeyState } from '../sim/keys.ts';
import { enterRoom, ImpatientClient, type JoinRequest, type RaceRoom, STEP_TIMEOUT_MS } from './matchmaking.ts';
import { RaceClient } from './race-client.ts';
import { TrackCache } from './track-cache.ts';

/** Even a lobby hears from the server twice a second, so this much silence means a half-open link. */
const SILENCE_MS = 3000;
const WATCH_INTERVAL_MS = 500;
const RETRY_DELAY_MS = 500;

const sleep = (delayMs: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, delayMs));

export interface ConnectionOptions {
  /** Shares compiled tracks between connections. */
  tracks?: TrackCache;
  headers?: Record<string, string>;
  /** After every patch, and whenever `status` changes. */
  onChange?: (connection: Connection) => void;
  /** The server refused a command, and says why. */
  onRefusal?: (reason: string) => void;
}

/** A `RaceClient` on a Colyseus room, which keeps its seat across dropped and half-open links. */
export class Connection {
  status: 'connected' | 'reconnecting' | 'closed' = 'connected';
  /** Why it closed: a `Farewell`, and the server's words if it gave any. */
  farewell: { code: number; reason: string } | undefined;
  /** While reconnecting: when the server will give the seat away, on the `performance.now()` clock. */
  seatHeldUntilMs = 0;
  /** Replaced on each reconnection, so keep no reference into it. */
  state!: RoomState;
  /** Counts WebSocket payloads and their frame headers. */
  bytesDown = 0;
  /** How many links it has used: 1, until one fails. */
  links = 0;
  readonly client: RaceClient;

  private room!: RaceRoom;
  private heardAtMs = performance.now();
  private watchdog: ReturnType<typeof setInterval> | undefined;

  /** `baseUrl` is the game's address, ending in a slash. Resolves once the room's state is here. */
  static async open(baseUrl: string, request: JoinRequest, options: ConnectionOptions = {}): Promise<Connection> {
    const connection = new Connection(baseUrl, options.tracks ?? new TrackCache(baseUrl), options);
    await connection.attach(await enterRoom(new Client(baseUrl, { headers: options.headers }), request));
    connection.watchdog = setInterval(() => connection.watch(), WATCH_INTERVAL_MS);
    return connection;
  }

  private constructor(
    private readonly baseUrl: string,
    readonly tracks: TrackCache,
    private readonly options: ConnectionOptions,
  ) {
    this.client = new RaceClient(
      (bytes) => this.room.sendBytes(MessageType.keys, bytes),
      (hash) => tracks.peek(hash),
    );
  }

  get code(): string {
    return this.room.roomId;
  }

  get playerId(): string {
    return this.room.sessionId;
  }

  /** Resumes this seat after a reload. */
  get token(): string {
    return this.room.reconnectionToken;
  }

  /** How long the server has been silent. */
  get silenceMs(): number {
    return performance.now() - this.heardAtMs;
  }

  setKeys(keys: KeyState): void {
    this.client.uplink.setKeys(keys, performance.now());
  }

  send(command: Command): void {
    if (this.status === 'connected') this.room.send(MessageType.command, command);
  }

  /** Gives the seat up. */
  leave(): void {
    if (this.status === 'connected') void this.room.leave();
    this.close(Farewell.left, '');
  }

  /** Abandons the link as if it had failed, and opens a new one to the same seat. */
  reconnect(): void {
    if (this.status !== 'connected') return;
    this.status = 'reconnecting';
    this.seatHeldUntilMs = performance.now() + SEAT_HOLD_S * 1000;
    this.detach();
    this.options.onChange?.(this);
    void this.resume();
  }

  private attach(room: RaceRoom): Promise<void> {
    this.room = room;
    this.links++;
    // The SDK's own retry cannot notice a half-open link or outlive a page, so one mechanism here serves all cases.
    room.reconnection.enabled = false;
    this.countBytes(room);
    room.onMessage(MessageType.keys, (bytes: Uint8Array) => this.client.uplink.receiveAck(decodeAck(bytes)));
    room.onMessage(MessageType.command, (reason: string) => this.options.onRefusal?.(reason));
    return new Promise((resolve, reject) => {
      const timeout = setTimeout(() => {
        this.detach();
        reject(new Error('The server did not send the room.'));
      }, STEP_TIMEOUT_MS);
      room.onLeave((code, reason = '') => {
        clearTimeout(timeout);
        reject(Object.assign(new Error(reason || 'The server closed the connection.'), { code }));
        if (FAREWELLS.includes(code)) this.close(code, reason);
        else if (this.watchdog) this.reconnect();
      });
      room.onStateChange((state) => {
        clearTimeout(timeout);
        this.receivePatch(state);
        resolve();
      });
    });
  }

  private countBytes({ connection: { events } }: RaceRoom): void {
    const deliver = events.onmessage;
    events.onmessage = (event: MessageEvent<ArrayBuffer>) => {
      this.bytesDown += event.data.byteLength + (event.data.byteLength < 126 ? 2 : 4);
      deliver?.(event);
    };
  }

  private receivePatch(state: RoomState): void {
    if (this.status === 'closed') return;
    this.status = 'connected';
    this.state = state;
    this.heardAtMs = performance.now();
    // A failed load is tried again by a later patch.
    if (state.trackHash && !this.tracks.peek(state.trackHash)) this.tracks.load(state.trackHash).catch(() => {});
    this.client.receivePatch(state, this.playerId, this.heardAtMs);
    this.options.onChange?.(this);
  }

  private detach(): void {
    this.client.uplink.restart();
    this.room.connection.events.onmessage = undefined;
    this.room.removeAllListeners();
    this.room.connection.close(CloseCode.MAY_TRY_RECONNECT);
  }

  private watch(): void {
    if (this.silenceMs < SILENCE_MS) return;
    // After a stall of our own, unread patches are waiting: give them a turn before judging the link.
    setTimeout(() => this.silenceMs >= SILENCE_MS && this.reconnect(), WATCH_INTERVAL_MS / 2);
  }

  private async resume(): Promise<void> {
    const sdk = new ImpatientClient(this.baseUrl, this.options.headers);
    while (this.status === 'reconnecting' && performance.now() < this.seatHeldUntilMs) {
      try {
        const room = await enterRoom(sdk, { token: this.token });
        return this.farewell ? void room.leave() : await this.attach(room);
      } catch (error) {
        if (SEAT_GONE.includes((error as { code: number }).code)) break;
        await sleep(RETRY_DELAY_MS);
      }
    }
    this.close(Farewell.lost, '');
  }

  private close(code: number, reason: string): void {
    if (this.status === 'closed') return;
    this.status = 'closed';
    this.farewell = { code, reason };
    clearInterval(this.watchdog);
    this.client.uplink.restart();
    if (this.state) this.options.onChange?.(this);
  }
}
