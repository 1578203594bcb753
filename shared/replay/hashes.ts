import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Handling } from '../sim/handling.ts';
import { contentHash } from '../track/hash.ts';

const digest = (text: string, digits: number): string => bytesToHex(sha256(utf8ToBytes(text))).slice(0, digits);

/** It leaves out wording, since renaming a vehicle must not retire its boards. */
export function hashHandling(handling: Handling): string {
  const presets = handling.presets.map(({ name: _name, description: _description, ...numbers }) => numbers);
  return contentHash({ ...handling, presets });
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
