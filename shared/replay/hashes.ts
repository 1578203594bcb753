import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Handling } from '../sim/handling.ts';

const digest = (text: string, digits: number): string => bytesToHex(sha256(utf8ToBytes(text))).slice(0, digits);

/** Keys in order, and no wording: renaming a vehicle must not retire its boards. */
function drivingContent(key: string, value: unknown): unknown {
  if (key === 'name' || key === 'description') return undefined;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function hashHandling(handling: Handling): string {
  return digest(JSON.stringify(handling, drivingContent), 16);
}

/** Laps compare only when all of this is the same. */
export interface BoardKey {
  trackHash: string;
  /** A preset's id. */
  vehicle: string;
  handlingHash: string;
  rulesVersion: number;
}

export function boardIdOf({ trackHash, vehicle, handlingHash, rulesVersion }: BoardKey): string {
  return digest([trackHash, vehicle, handlingHash, rulesVersion].join(' '), 20);
}

/** The public id of a guest. Their secret cannot be worked out from it, and is never stored. */
export function playerIdOf(identity: string): string {
  return digest(`hairpin player ${identity}`, 24);
}
