import { type Input, InputKind } from '../sim/input.ts';
import type { World } from '../sim/world.ts';

/** Racers get a patch every second tick: 20 a second. */
export const TICKS_PER_PATCH = 2;

/*
 * The inputs of one patch's ticks, as a string of 7-bit characters, each of which is one byte on the wire.
 * An entry is a head (bit 0: which of the two ticks; bits 1 to 3: kind; bits 4 and 5: how many digits follow), the
 * seat, and the value in base 128, lowest digit first. Keys are sent as the bits that changed, so most take one digit.
 */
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
    let digits = '';
    for (let rest = flip(kind, seat, value, world); rest > 0; rest >>= DIGIT_BITS) {
      digits += String.fromCharCode(rest & DIGIT_MASK);
    }
    text += String.fromCharCode((world.tick % TICKS_PER_PATCH) | (kind << 1) | (digits.length << 4), seat) + digits;
  }
  return text;
}

/** The entries of a patch's log that take `world` to its next tick. */
export function decodeInputs(log: string, world: World): Input[] {
  const inputs: Input[] = [];
  for (let at = 0; at < log.length; ) {
    const head = log.charCodeAt(at++);
    const seat = log.charCodeAt(at++);
    const kind = ((head >> 1) & 7) as InputKind;
    let value = 0;
    for (let digit = 0; digit < head >> 4; digit++) value |= log.charCodeAt(at++) << (digit * DIGIT_BITS);
    if ((head & 1) === world.tick % TICKS_PER_PATCH) inputs.push({ kind, seat, value: flip(kind, seat, value, world) });
  }
  return inputs;
}
