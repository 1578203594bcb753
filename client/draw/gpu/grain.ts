import { between, createRandom } from '#shared/math/random.ts';
import { hashed, smoothNoise } from '../noise.ts';

export const GRAIN_PX = 512;
const TUFTS = 1100;

/** Little fans of blades, light and dark. */
function addTufts(pixels: Uint8ClampedArray): void {
  const random = createRandom(1);
  for (let tuft = 0; tuft < TUFTS; tuft++) {
    const [x, y] = [random() * GRAIN_PX, random() * GRAIN_PX];
    const shade = random() < 0.6 ? between(random, 20, 70) : between(random, 180, 230);
    for (const lean of [-0.7, 0, 0.7]) {
      for (let up = between(random, 3, 7); up > 0; up--) {
        const column = Math.round(x + lean * (up + 2)) & (GRAIN_PX - 1);
        pixels[4 * ((Math.round(y - up) & (GRAIN_PX - 1)) * GRAIN_PX + column) + 1] = shade;
      }
    }
  }
}

/** Four patterns that tile, one to a channel: asphalt, grass, wind ripples, and a smooth swell for water. */
export function paintGrain(): Uint8Array {
  const pixels = new Uint8ClampedArray(4 * GRAIN_PX * GRAIN_PX);
  const hills = (x: number, y: number, count: number): number =>
    smoothNoise((x * count) / GRAIN_PX, (y * count) / GRAIN_PX, count, count) - 0.5;
  for (let y = 0, at = 0; y < GRAIN_PX; y++) {
    for (let x = 0; x < GRAIN_PX; x++, at += 4) {
      const [broad, fine, speck] = [hills(x, y, 7), hills(x, y, 19), hashed(x, y) - 0.5];
      const dune = (((7 * x + 17 * y) / GRAIN_PX + 1.6 * broad + 0.4 * fine + 2) % 1) ** 3;
      pixels[at] = 128 + 130 * speck + 40 * broad + 30 * fine;
      pixels[at + 1] = 128 + 36 * speck + 44 * fine;
      pixels[at + 2] = 150 + 40 * speck - 190 * Math.min(dune, 6 * (1 - dune)) * (0.6 + fine);
      pixels[at + 3] = 128 + 150 * broad + 95 * fine;
    }
  }
  addTufts(pixels);
  return new Uint8Array(pixels.buffer);
}
