import { type Input, InputKind } from '../sim/input.ts';
import { KEY_STATE_MAX } from '../sim/keys.ts';
import { MAX_SEATS } from '../sim/world.ts';
import { type ByteReader, ByteWriter, damaged } from './bytes.ts';

/*
 * The inputs from one keyframe to the next are a run of entries that ends in a 0. An entry is three varints: 1 + kind +
 * 8 x the ticks since the last entry, the seat, and the value. Keys are stored as the bits that differ from the seat's
 * last entry in the run. So most take one byte, and an edit to one shows in the keys that the next keyframe holds.
 */
const KINDS = 8;
const END = 0;
const MAX_INPUTS_PER_TICK = 8 * MAX_SEATS;

export class InputWriter {
  readonly out = new ByteWriter();
  private readonly keys: number[];
  private lastTick = 0;

  constructor(seats: number) {
    this.keys = new Array(seats).fill(0);
  }

  /** `tick` counts from the run's keyframe. */
  write(tick: number, { kind, seat, value }: Input): void {
    this.out.varint(1 + kind + KINDS * (tick - this.lastTick));
    this.out.varint(seat);
    this.out.varint(kind === InputKind.keys ? value ^ this.keys[seat] : value);
    if (kind === InputKind.keys) this.keys[seat] = value;
    this.lastTick = tick;
  }

  endRun(): void {
    this.out.varint(END);
    this.keys.fill(0);
    this.lastTick = 0;
  }
}

/** One run, as the inputs of each of its `ticks`. */
export function readInputs(from: ByteReader, ticks: number, seats: number): Input[][] {
  const inputs = Array.from({ length: ticks }, (): Input[] => []);
  const keys = new Array<number>(seats).fill(0);
  let tick = 0;
  for (let head = from.varint(); head !== END; head = from.varint()) {
    tick += Math.floor((head - 1) / KINDS);
    const kind = ((head - 1) % KINDS) as InputKind;
    const seat = from.varint();
    const stored = from.varint();
    if (tick >= ticks || seat >= seats || stored > KEY_STATE_MAX || inputs[tick].length >= MAX_INPUTS_PER_TICK) {
      throw damaged('an input has a tick, seat or value that cannot be');
    }
    if (kind === InputKind.keys) keys[seat] ^= stored;
    inputs[tick].push({ kind, seat, value: kind === InputKind.keys ? keys[seat] : stored });
  }
  return inputs;
}
