/** Gives the next number in [0, 1). */
export type Random = () => number;

/** Folds a 32-bit integer into a running hash, so that every bit of either affects every bit of the result. */
export function mixBits(hash: number, value: number): number {
  let bits = (Math.imul(hash, 0x9e3779b1) + value + 0x7f4a7c15) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The same integer seeds give the same sequence on every engine. */
export function createRandom(...seeds: number[]): Random {
  const stream = seeds.reduce((hash, seed) => mixBits(hash, seed | 0), 0);
  let drawn = 0;
  return () => mixBits(stream, drawn++ | 0) / 0x1_0000_0000;
}

export function between(random: Random, min: number, max: number): number {
  return min + (max - min) * random();
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[Math.floor(random() * items.length)];
}
