import { mixBits } from '#shared/math/random.ts';
import { lerp } from '#shared/math/scalar.ts';

/** In [0, 1), and always the same for the same three integers. */
export function hashed(x: number, y: number, seed = 0): number {
  return mixBits(mixBits(seed, x), y) / 2 ** 32;
}

/** Rolls gently between 0 and 1, with about one hill to the unit. With a `period`, it tiles. */
export function smoothNoise(x: number, y: number, seed = 0, period = Infinity): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = ease(x - column);
  const [left, right, top, bottom] = [column % period, (column + 1) % period, row % period, (row + 1) % period];
  return lerp(
    lerp(hashed(left, top, seed), hashed(right, top, seed), across),
    lerp(hashed(left, bottom, seed), hashed(right, bottom, seed), across),
    ease(y - row),
  );
}

function ease(share: number): number {
  return share * share * (3 - 2 * share);
}
