// The client's half of WebSocket framing (RFC 6455). `ws` spends more on each message than the server under test
// does, so one core of it could never find that server's limit.

export const Opcode = { continuation: 0, binary: 2, close: 8, ping: 9, pong: 10 } as const;

const FINAL = 0x80;
const MASKED = 0x80;
const OPCODE_MASK = 0x0f;
const LENGTH_16 = 126;
const LENGTH_64 = 127;
const MASK_BYTES = 4;
const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

/** The message lies in `bytes` from `start` to `end`, and only until the listener returns. */
export type FrameListener = (opcode: number, bytes: Buffer, start: number, end: number) => void;

/** Masked as a browser would, so that the server does the same work. `payload` is under 64 kB. */
export function encodeFrame(opcode: number, payload: ArrayLike<number>): Buffer {
  const maskAt = payload.length < LENGTH_16 ? 2 : 4;
  const frame = Buffer.allocUnsafe(maskAt + MASK_BYTES + payload.length);
  frame[0] = FINAL | opcode;
  frame[1] = MASKED | Math.min(payload.length, LENGTH_16);
  if (maskAt === 4) frame.writeUInt16BE(payload.length, 2);
  for (let i = 0; i < MASK_BYTES; i++) frame[maskAt + i] = Math.random() * 256;
  for (let i = 0; i < payload.length; i++) frame[maskAt + MASK_BYTES + i] = payload[i] ^ frame[maskAt + (i & 3)];
  return frame;
}

/** Finds messages in a stream of bytes, and copies only those that arrive in pieces. */
export class FrameReader {
  private rest: Buffer | undefined;
  private fragments: Buffer | undefined;

  constructor(private readonly listener: FrameListener) {}

  read(chunk: Buffer, length: number): void {
    const bytes = this.rest ? Buffer.concat([this.rest, chunk.subarray(0, length)]) : chunk;
    const size = this.rest ? bytes.length : length;
    let at = 0;
    while (at + 2 <= size) {
      const short = bytes[at + 1];
      const start = at + (short < LENGTH_16 ? 2 : short === LENGTH_16 ? 4 : 10);
      if (start > size) break;
      const end = start + (short < LENGTH_16 ? short : this.longLength(bytes, at));
      if (end > size) break;
      this.take(bytes[at], bytes, start, end);
      at = end;
    }
    this.rest = at < size ? Buffer.from(bytes.subarray(at, size)) : undefined;
  }

  private longLength(bytes: Buffer, at: number): number {
    const length = bytes[at + 1] === LENGTH_16 ? bytes.readUInt16BE(at + 2) : Number(bytes.readBigUInt64BE(at + 2));
    if (bytes[at + 1] > LENGTH_64 || length > MAX_MESSAGE_BYTES) throw new Error('The server sent a malformed frame.');
    return length;
  }

  private take(head: number, bytes: Buffer, start: number, end: number): void {
    const opcode = head & OPCODE_MASK;
    if (head & FINAL && opcode !== Opcode.continuation) {
      this.listener(opcode, bytes, start, end);
      return;
    }
    const message = Buffer.concat([this.fragments ?? Buffer.alloc(0), bytes.subarray(start, end)]);
    if (message.length > MAX_MESSAGE_BYTES) throw new Error('The server sent an oversize message.');
    this.fragments = head & FINAL ? undefined : message;
    if (head & FINAL) this.listener(Opcode.binary, message, 0, message.length);
  }
}
