import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { TrackFile } from './format.ts';

const HASH_BYTES = 16;

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** 32 hex digits that depend on a JSON value's content, and not on the order of its keys. */
export function contentHash(json: unknown): string {
  const text = JSON.stringify(json, withSortedKeys);
  const units = new Uint16Array(text.length).map((_, index) => text.charCodeAt(index));
  return bytesToHex(sha256(new Uint8Array(units.buffer)).subarray(0, HASH_BYTES));
}

export function trackHash(file: TrackFile): string {
  return contentHash(file);
}
