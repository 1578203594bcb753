export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Moves `value` toward `target` by at most `step`. */
export function approach(value: number, target: number, step: number): number {
  return value < target ? Math.min(value + step, target) : Math.max(value - step, target);
}

/** The remainder in [0, `period`), for negative values too. */
export function modulo(value: number, period: number): number {
  const remainder = value % period;
  return remainder < 0 ? (remainder + period) % period : remainder + 0;
}

/** A vector's length. `Math.hypot` differs between engines. */
export function magnitude(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
