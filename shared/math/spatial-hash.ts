import type { Bounds } from './geometry.ts';

/** Finds the items near a place without looking at the rest. */
export class SpatialHash<Item> {
  readonly #cells = new Map<number, Item[]>();
  readonly #cellSize: number;

  constructor(cellSize: number) {
    this.#cellSize = cellSize;
  }

  add(item: Item, bounds: Bounds): void {
    this.#forEachKey(bounds, (key) => {
      const cell = this.#cells.get(key);
      if (cell) cell.push(item);
      else this.#cells.set(key, [item]);
    });
  }

  /** Visits at least the items that overlap `bounds`, each once for every cell that it shares with them. */
  forEachNear(bounds: Bounds, visit: (item: Item) => void): void {
    this.#forEachKey(bounds, (key) => this.#cells.get(key)?.forEach(visit));
  }

  #forEachKey({ minX, minY, maxX, maxY }: Bounds, visit: (key: number) => void): void {
    const size = this.#cellSize;
    for (let row = Math.floor(minY / size); row * size <= maxY; row++) {
      for (let column = Math.floor(minX / size); column * size <= maxX; column++) visit((row * 0x8000 + column) | 0);
    }
  }
}
