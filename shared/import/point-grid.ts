import { distanceBetween, type Point as Place } from '../math/geometry.ts';

const keyOf = (column: number, row: number): number => (row * 0x8000 + column) | 0;

/** Finds the points near a place. Each cell is a chain of indexes, so a long line makes no object for each cell. */
export class PointGrid {
  private readonly firstInCell = new Map<number, number>();
  private readonly nextInCell: Int32Array;

  constructor(
    private readonly points: readonly Place[],
    private readonly reach: number,
  ) {
    this.nextInCell = new Int32Array(points.length);
    for (let index = points.length - 1; index >= 0; index--) {
      const key = keyOf(Math.floor(points[index].x / reach), Math.floor(points[index].y / reach));
      this.nextInCell[index] = this.firstInCell.get(key) ?? -1;
      this.firstInCell.set(key, index);
    }
  }

  /** The indexes of the points within reach. */
  near(place: Place): number[] {
    const { points, reach, firstInCell, nextInCell } = this;
    const found: number[] = [];
    for (let row = Math.floor((place.y - reach) / reach); row * reach <= place.y + reach; row++) {
      for (let column = Math.floor((place.x - reach) / reach); column * reach <= place.x + reach; column++) {
        for (let index = firstInCell.get(keyOf(column, row)) ?? -1; index >= 0; index = nextInCell[index]) {
          if (distanceBetween(place, points[index]) <= reach) found.push(index);
        }
      }
    }
    return found;
  }
}
