import { writeSync } from 'node:fs';
import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import { KEY_MESSAGE_BYTES } from '#shared/protocol/key-messages.ts';
import { counters } from '../match/counters.ts';
import { post } from './outbox.ts';

/** Half a minute of the fullest room. A client that leaves more than this unread is dropped. */
export const MAX_UNSENT_BYTES = 1 << 18;
export const BINARY_FRAME = 0x82;

const MASKED = 0x80;
const MASK_AT = 2;
const PAYLOAD_AT = 6;
/** Holds one key message at a time, with Colyseus's two bytes before it. Its readers keep nothing of it. */
const keyPayload = Buffer.alloc(2 + KEY_MESSAGE_BYTES);

/** What `ws` and Node keep to themselves. */
type OpenWebSocket = WebSocket & {
  _socket: Socket & { _handle: { fd: number; onread(chunk?: ArrayBuffer): unknown } | null };
  _receiver: { _state: number; _bufferedBytes: number; _fragmented: number };
};

export interface Reader {
  receive(message: Buffer): void;
}

/** Says whether the chunk is one frame of a key message's size, and if so leaves its message in `keyPayload`. */
function unmaskKeys(chunk: ArrayBuffer | undefined): boolean {
  if (chunk?.byteLength !== PAYLOAD_AT + keyPayload.length) return false;
  const frame = new Uint8Array(chunk);
  if (frame[0] !== BINARY_FRAME || frame[1] !== (MASKED | keyPayload.length)) return false;
  for (let at = 0; at < keyPayload.length; at++) keyPayload[at] = frame[PAYLOAD_AT + at] ^ frame[MASK_AT + (at & 3)];
  return true;
}

/** Gives how many bytes the kernel took. */
function writeNow(descriptor: number, bytes: Buffer, start: number, end: number): number {
  try {
    return writeSync(descriptor, bytes, start, end - start);
  } catch {
    // The socket is full or broken, and its stream deals with both.
    return 0;
  }
}

/**
 * A short way past Node's streams for the two things that a race does all the time: writing a patch to a socket that
 * has nothing queued, and reading a lone key message. Everything else takes the usual way.
 */
export class FastSocket {
  /** Negative while the stream may have something queued or is closing, and always on Windows. */
  private descriptor = -1;
  /** Unless `ws` has handled all that it was given, the next bytes may be the middle of something. */
  private isBetweenMessages = false;
  private readonly webSocket: OpenWebSocket;

  constructor(webSocket: WebSocket, reader: Reader) {
    this.webSocket = webSocket as OpenWebSocket;
    const { _socket: socket, _receiver: receiver } = this.webSocket;
    const handle = socket._handle;
    if (!handle) return;
    const { onread } = handle;
    handle.onread = (chunk) => {
      if (this.isBetweenMessages && this.descriptor >= 0 && unmaskKeys(chunk)) return reader.receive(keyPayload);
      onread.call(handle, chunk);
      this.isBetweenMessages = !(
        receiver._state ||
        receiver._bufferedBytes ||
        receiver._fragmented ||
        socket.readableLength
      );
    };
    // A write must not be overtaken, and a closed descriptor's number is soon someone else's.
    for (const method of ['write', 'destroy'] as const) {
      const original = socket[method] as (...parameters: unknown[]) => never;
      socket[method] = (...parameters: unknown[]) => {
        this.descriptor = -1;
        return original.apply(socket, parameters);
      };
    }
  }

  /** Sends whole frames, and says whether the socket is still open. The caller may overwrite `bytes` afterwards. */
  send(bytes: Buffer, start: number, end: number): boolean {
    if (!this.isOpen()) return false;
    post(this, bytes, start, end);
    return true;
  }

  write(bytes: Buffer, start: number, end: number): void {
    if (!this.isOpen()) return;
    counters.bytesDown += end - start;
    const rest = this.descriptor < 0 ? start : start + writeNow(this.descriptor, bytes, start, end);
    if (rest < end) this.webSocket._socket.write(Buffer.from(bytes.subarray(rest, end)));
  }

  private isOpen(): boolean {
    if (this.descriptor >= 0) return true;
    const { webSocket } = this;
    const { writableLength, _handle: handle } = webSocket._socket;
    if (writableLength > MAX_UNSENT_BYTES) webSocket.terminate();
    if (!handle || webSocket.readyState !== webSocket.OPEN) return false;
    if (writableLength === 0) this.descriptor = handle.fd;
    return true;
  }
}
