import { randomBytes } from 'node:crypto';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { CloseCode } from '@colyseus/sdk';
import type { Tally } from '../tally.ts';
import { encodeFrame, FrameReader, Opcode } from './frames.ts';

/** Every socket of a thread reads into this one buffer, past Node's streams. */
const READ_BUFFER = Buffer.allocUnsafe(64 * 1024);
const LAZY_READ_MS = 500;
const MAX_HEAD_CHARACTERS = 16 * 1024;

export interface SocketListener {
  /** The message lies in `bytes` from `start` to `end`, and only until this returns. */
  onMessage(bytes: Buffer, start: number, end: number): void;
  /** Called once, and not after `destroy`. */
  onClose(code: number, reason: string): void;
}

/** A WebSocket client that does as little as it can for each message. */
export class LightSocket {
  private readonly socket: Socket;
  private readonly reader = new FrameReader((opcode, bytes, start, end) => this.receive(opcode, bytes, start, end));
  /** The answer to the upgrade, until all of it has come. */
  private head: string | undefined = '';
  private isClosed = false;
  /** Set once it reads lazily. */
  private nextReadMs: number | undefined;

  constructor(
    url: URL,
    token: string | undefined,
    private readonly tally: Tally,
    private readonly listener: SocketListener,
  ) {
    const isSecure = url.protocol === 'wss:';
    const host = urlToHttpOptions(url).hostname ?? '';
    const onread = { buffer: READ_BUFFER, callback: (length: number) => this.read(length) };
    const options = { host, port: Number(url.port) || (isSecure ? 443 : 80), onread };
    this.socket = isSecure ? connectTls({ ...options, servername: isIP(host) ? undefined : host }) : connect(options);
    this.socket.setNoDelay(true);
    this.socket.on('error', (error: NodeJS.ErrnoException) => this.fail(error.code ?? error.message));
    this.socket.on('close', () => this.fail('The connection closed.'));
    this.socket.write(
      `GET ${url.pathname}${url.search} HTTP/1.1\r\nHost: ${url.host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
        (token ? `Authorization: Bearer ${token}\r\n` : '') +
        `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${randomBytes(16).toString('base64')}\r\n\r\n`,
    );
  }

  send(payload: ArrayLike<number>): void {
    if (this.isClosed) return;
    this.tally.counts.messagesUp++;
    this.socket.write(encodeFrame(Opcode.binary, payload));
  }

  /**
   * For a player who needs no message promptly, and calls this often from now on. Bytes wait in the kernel, since
   * one read for ten patches costs far less than one for each.
   */
  readLazily(nowMs: number): void {
    if (nowMs < (this.nextReadMs ?? 0)) return;
    this.nextReadMs = nowMs + LAZY_READ_MS * (0.5 + Math.random());
    this.socket.resume();
  }

  /** Cuts the link without a word, as a failing network does. */
  destroy(): void {
    this.isClosed = true;
    this.socket.destroy();
  }

  /** Says whether to go on reading. */
  private read(length: number): boolean {
    try {
      if (this.head === undefined) {
        this.tally.counts.bytesDown += length;
        this.reader.read(READ_BUFFER, length);
      } else {
        this.readHead(this.head + READ_BUFFER.toString('latin1', 0, length));
      }
    } catch (error) {
      this.fail((error as Error).message);
    }
    return this.nextReadMs === undefined || this.isClosed || length === READ_BUFFER.length;
  }

  private readHead(head: string): void {
    const end = head.indexOf('\r\n\r\n');
    this.head = head;
    if (end < 0 && head.length < MAX_HEAD_CHARACTERS) return;
    if (end < 0 || !head.startsWith('HTTP/1.1 101')) {
      throw new Error(`The WebSocket upgrade was answered with ${head.split('\r', 1)}.`);
    }
    this.head = undefined;
    const rest = Buffer.from(head.slice(end + 4), 'latin1');
    this.reader.read(rest, rest.length);
  }

  private receive(opcode: number, bytes: Buffer, start: number, end: number): void {
    if (this.isClosed) return;
    if (opcode === Opcode.binary) {
      this.listener.onMessage(bytes, start, end);
    } else if (opcode === Opcode.ping) {
      this.socket.write(encodeFrame(Opcode.pong, bytes.subarray(start, end)));
    } else if (opcode === Opcode.close) {
      this.isClosed = true;
      this.socket.end(encodeFrame(Opcode.close, bytes.subarray(start, end)));
      const code = end - start >= 2 ? bytes.readUInt16BE(start) : CloseCode.NO_STATUS_RECEIVED;
      this.listener.onClose(code, bytes.toString('utf8', start + 2, end));
    }
  }

  private fail(reason: string): void {
    if (this.isClosed) return;
    this.destroy();
    this.listener.onClose(CloseCode.ABNORMAL_CLOSURE, reason);
  }
}
