import { type Input, InputKind } from '../sim/input.ts';
import type { World } from '../sim/world.ts';

/** Racers get a patch every second tick: 20 a second. */
export const TICKS_PER_PATCH = 2;

/*
 * The inputs of one patch's ticks, as a string of 7-bit characters, each of which is one byte on the wire.
 * An entry is the seat and a head, whose bit 0 says which of the two ticks it is on. Keys are sent as the bits that
 * changed, and nearly always fit the head's top five bits. Otherwise `LONG` is set, those bits hold the kind and how
 * many digits follow, and the digits are the value in base 128, lowest first.
 */
const LONG = 2;
const BODY_SHIFT = 2;
const SHORT_MAX = 31;
const KIND_BITS = 3;
const DIGIT_BITS = 7;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

/** Turns keys into the bits that differ from the vehicle's, and back again. */
function flip(kind: InputKind, seat: number, value: number, world: World): number {
  return kind === InputKind.keys ? value ^ world.vehicles[seat].keys : value;
}

/** Encodes the inputs that are about to be applied to `world`. */
export function encodeInputs(inputs: readonly Input[], world: World): string {
  let text = '';
  for (const { kind, seat, value } of inputs) {
    const sent = flip(kind, seat, value, world);
    const isShort = kind === InputKind.keys && sent <= SHORT_MAX;
    let digits = '';
    for (let rest = isShort ? 0 : sent; rest > 0; rest >>= DIGIT_BITS) digits += String.fromCharCode(rest & DIGIT_MASK);
    const body = isShort ? sent : kind | (digits.length << KIND_BITS);
    text +=
      String.fromCharCode(seat, (world.tick % TICKS_PER_PATCH) | (isShort ? 0 : LONG) | (body << BODY_SHIFT)) + digits;
  }
  return text;
}

/** The entries of a patch's log that take `world` to its next tick. */
export function decodeInputs(log: string, world: World): Input[] {
  const inputs: Input[] = [];
  for (let at = 0; at < log.length; ) {
    const seat = log.charCodeAt(at++);
    const head = log.charCodeAt(at++);
    const body = head >> BODY_SHIFT;
    const kind = head & LONG ? ((body % (1 << KIND_BITS)) as InputKind) : InputKind.keys;
    let value = head & LONG ? 0 : body;
    const digits = head & LONG ? body >> KIND_BITS : 0;
    for (let digit = 0; digit < digits; digit++) value |= log.charCodeAt(at++) << (digit * DIGIT_BITS);
    if ((head & 1) === world.tick % TICKS_PER_PATCH) inputs.push({ kind, seat, value: flip(kind, seat, value, world) });
  }
  return inputs;
}
