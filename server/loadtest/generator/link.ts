import { decode } from '@colyseus/schema';
import { Protocol } from '@colyseus/sdk';
import type { Plan } from '../plan.ts';
import { ANSWER_TIMEOUT_MS } from '../request.ts';
import type { Tally } from '../tally.ts';
import { createDelayLine, type Delay } from './delay-line.ts';
import { LightSocket, type SocketListener } from './light-socket.ts';
import { JoinRefused, type Seat } from './matchmaking.ts';

/** The rest of a message's first byte holds modifiers. */
export const PROTOCOL_CODE_MASK = 0x1f;
/** How long a leaver waits for the server to close the link. */
const LEAVE_TIMEOUT_MS = 5000;

/** One socket to a Colyseus room: the join, the leave, and the plan's latency on the way up. */
export class Link implements SocketListener {
  status: 'joining' | 'open' | 'closed' = 'joining';
  reconnectionToken = '';
  /** Settles when the room's state has come. */
  readonly joined: Promise<void>;
  readonly socket: LightSocket;

  private readonly delay: Delay | undefined;
  private timeout: NodeJS.Timeout;
  private settle!: (error?: Error) => void;

  constructor(
    readonly seat: Seat,
    plan: Plan,
    tally: Tally,
    private readonly listener: SocketListener,
  ) {
    this.delay = createDelayLine(plan);
    this.socket = new LightSocket(seat.socketUrl, seat.token, tally, this);
    this.timeout = setTimeout(() => this.cut(new Error('the room did not come in time')), ANSWER_TIMEOUT_MS);
    this.joined = new Promise((resolve, reject) => {
      this.settle = (error) => (error ? reject(error) : resolve());
    });
  }

  send(message: ArrayLike<number>): void {
    if (this.delay) this.delay(() => this.socket.send(message));
    else this.socket.send(message);
  }

  /** Gives the seat up. */
  leave(): void {
    if (this.status !== 'open') return;
    this.status = 'closed';
    this.socket.send([Protocol.LEAVE_ROOM]);
    this.timeout = setTimeout(() => this.socket.destroy(), LEAVE_TIMEOUT_MS);
  }

  /** Vanishes, so that the server holds the seat. */
  cut(error?: Error): void {
    this.status = 'closed';
    clearTimeout(this.timeout);
    this.socket.destroy();
    this.settle(error);
  }

  onMessage(bytes: Buffer, start: number, end: number): void {
    if (this.status === 'joining') this.join(bytes, start);
    if (this.status === 'open') this.listener.onMessage(bytes, start, end);
  }

  onClose(code: number, reason: string): void {
    const wasOpen = this.status === 'open';
    this.status = 'closed';
    clearTimeout(this.timeout);
    if (wasOpen) this.listener.onClose(code, reason);
    else this.settle(new Error(reason || `closed with code ${code}`));
  }

  private join(bytes: Buffer, start: number): void {
    const code = bytes[start] & PROTOCOL_CODE_MASK;
    if (code === Protocol.JOIN_ROOM) {
      this.reconnectionToken = bytes.toString('utf8', start + 2, start + 2 + bytes[start + 1]);
      this.socket.send([Protocol.JOIN_ROOM]);
    } else if (code === Protocol.ERROR) {
      const at = { offset: start + 1 };
      decode.number(bytes, at);
      this.cut(new JoinRefused(decode.string(bytes, at)));
    } else if (code === Protocol.ROOM_STATE) {
      this.status = 'open';
      clearTimeout(this.timeout);
      this.settle();
    }
  }
}
