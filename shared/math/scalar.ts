export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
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

/** An item of a list that runs in a loop; the index may be negative or past the end. */
export function cyclic<Item>(items: ArrayLike<Item>, index: number): Item {
  return items[index >= 0 && index < items.length ? index : modulo(index, items.length)];
}

/** The shorter way between two indexes of a loop of `count`. */
export function stepsApart(a: number, b: number, count: number): number {
  return Math.min(Math.abs(a - b), count - Math.abs(a - b));
}

/** Lowers values that run in a circle, in place, until no two neighbours differ by more than `slope`. */
export function limitSlope(values: number[], slope: number): void {
  const count = values.length;
  for (let i = 1; i < 2 * count; i++) values[i % count] = Math.min(values[i % count], values[(i - 1) % count] + slope);
  for (let i = 2 * count; i > 0; i--)
    values[(i - 1) % count] = Math.min(values[(i - 1) % count], values[i % count] + slope);
}
