import { KEY_STATE_MAX, type KeyState } from '../sim/keys.ts';

/** The only thing that a client says about the race. */
export interface KeyMessage {
  /** Counts messages, modulo 2^16. */
  sequence: number;
  /** The tick on which the keys apply. */
  stamp: number;
  keys: KeyState;
  /** The round trip as the client measures it. It is shown in the lobby and decides nothing. */
  pingMs: number;
}

/** Sent just before a patch, when the ticks in that patch applied a message. */
export interface Ack {
  /** The last message applied. */
  sequence: number;
  /** How long before the patch's tick was due that message arrived. */
  ageMs: number;
  /** How many of this link's key changes have missed their tick, modulo 256. */
  lateKeys: number;
}

export const KEY_MESSAGE_BYTES = 10;
export const ACK_BYTES = 5;
export const SEQUENCE_MASK = 0xffff;
const PING_STEP_MS = 4;
const INT16_MAX = 0x7fff;

function writeInteger(bytes: Uint8Array, at: number, size: number, value: number): void {
  for (let i = 0; i < size; i++) bytes[at + i] = value >>> (8 * i);
}

function readInteger(bytes: Uint8Array, at: number, size: number): number {
  let value = 0;
  for (let i = 0; i < size; i++) value |= bytes[at + i] << (8 * i);
  return value >>> 0;
}

export function encodeKeyMessage({ sequence, stamp, keys, pingMs }: KeyMessage): Uint8Array {
  const bytes = new Uint8Array(KEY_MESSAGE_BYTES);
  writeInteger(bytes, 0, 2, sequence);
  writeInteger(bytes, 2, 4, stamp);
  writeInteger(bytes, 6, 3, keys);
  bytes[9] = Math.min(255, Math.round(pingMs / PING_STEP_MS));
  return bytes;
}

/** The message that fills `bytes` from `at` to the end, or nothing if it is malformed. */
export function decodeKeyMessage(bytes: Uint8Array, at = 0): KeyMessage | undefined {
  if (bytes.length - at !== KEY_MESSAGE_BYTES) return undefined;
  const keys = readInteger(bytes, at + 6, 3);
  if (keys > KEY_STATE_MAX) return undefined;
  return {
    sequence: readInteger(bytes, at, 2),
    stamp: readInteger(bytes, at + 2, 4),
    keys,
    pingMs: bytes[at + 9] * PING_STEP_MS,
  };
}

export function writeAck(bytes: Uint8Array, at: number, { sequence, ageMs, lateKeys }: Ack): void {
  writeInteger(bytes, at, 2, sequence);
  writeInteger(bytes, at + 2, 2, Math.max(-INT16_MAX, Math.min(INT16_MAX, Math.round(ageMs))));
  bytes[at + 4] = lateKeys;
}

export function decodeAck(bytes: Uint8Array): Ack {
  return { sequence: readInteger(bytes, 0, 2), ageMs: (readInteger(bytes, 2, 2) << 16) >> 16, lateKeys: bytes[4] };
}
