/** Everything that changes a world from outside. */
export const InputKind = {
  /** `value` is the seat's new `KeyState`. */
  keys: 0,
  /** Before the start, puts preset number `value` on the seat's grid slot, in place of whatever stood there. */
  join: 1,
  /** The vehicle leaves the track for good. A finish that it has already earned stands. */
  leave: 2,
  /** The driver's link is lost: the vehicle releases its keys, coasts and is not solid. */
  drop: 3,
  /** The driver is back. */
  return: 4,
} as const;
export type InputKind = (typeof InputKind)[keyof typeof InputKind];

/** One entry of the log that `step` applies, clients follow and replays store. */
export interface Input {
  readonly kind: InputKind;
  readonly seat: number;
  readonly value: number;
}
