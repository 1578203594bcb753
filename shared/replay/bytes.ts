import { ReplayError } from './format.ts';

const MAX_VALUE_BYTES = 5;

export const damaged = (what: string): ReplayError => new ReplayError(`The replay is damaged: ${what}.`);

/** A growing buffer. Whole numbers are LEB128 varints, and floats are little-endian. */
export class ByteWriter {
  length = 0;
  private bytes = new Uint8Array(1024);
  private view = new DataView(this.bytes.buffer);

  /** Of 0 to 2^32 - 1. */
  varint(value: number): void {
    this.reserve();
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = rest | 0x80;
    this.bytes[this.length++] = rest;
  }

  signedVarint(value: number): void {
    this.varint(((value << 1) ^ (value >> 31)) >>> 0);
  }

  float32(value: number): void {
    this.reserve();
    this.view.setFloat32(this.length, value, true);
    this.length += 4;
  }

  /** A copy of all that has been written. */
  take(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }

  private reserve(): void {
    if (this.length + MAX_VALUE_BYTES <= this.bytes.length) return;
    const grown = new Uint8Array(Math.ceil(this.bytes.length * 1.5));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }
}

export class ByteReader {
  private readonly view: DataView;

  constructor(
    private readonly bytes: Uint8Array,
    public offset = 0,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get done(): boolean {
    return this.offset >= this.bytes.length;
  }

  varint(): number {
    let value = 0;
    for (let shift = 0; shift < MAX_VALUE_BYTES * 7; shift += 7) {
      const byte = this.bytes[this.advance(1)];
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
    throw damaged('a number is too long');
  }

  signedVarint(): number {
    const value = this.varint();
    return (value >>> 1) ^ -(value & 1);
  }

  float32(): number {
    return this.view.getFloat32(this.advance(4), true);
  }

  /** A length, then that many bytes. */
  section(): Uint8Array {
    const start = this.advance(this.varint());
    return this.bytes.subarray(start, this.offset);
  }

  private advance(length: number): number {
    const start = this.offset;
    if (start + length > this.bytes.length) throw damaged('its data ends early');
    this.offset += length;
    return start;
  }
}
