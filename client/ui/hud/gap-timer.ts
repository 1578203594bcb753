const MARK_INTERVAL_MS = 500;
/** Two minutes' worth. */
const MAX_MARKS = 240;

interface Mark {
  clockMs: number;
  /** By seat: the furthest that each had come, which never falls, even after a respawn. */
  distancesM: number[];
}

/** Tells how long ago one vehicle passed the place where another is now. */
export class GapTimer {
  private readonly marks: Mark[] = [];

  record(clockMs: number, distancesM: readonly number[]): void {
    const last = this.marks.at(-1);
    // The last mark is always the present; it is kept once it is far enough from the one before.
    if (last && this.marks.length > 1 && last.clockMs - this.marks[this.marks.length - 2].clockMs < MARK_INTERVAL_MS)
      this.marks.pop();
    this.marks.push({
      clockMs,
      distancesM: distancesM.map((nowM, seat) => Math.max(nowM, last?.distancesM[seat] ?? nowM)),
    });
    if (this.marks.length > MAX_MARKS) this.marks.shift();
  }

  /** Nothing if `seat` has not come that far, or did so before the oldest mark. */
  sinceMs(seat: number, distanceM: number): number | undefined {
    const { marks } = this;
    const index = marks.findLastIndex(({ distancesM }) => distancesM[seat] < distanceM);
    const [before, after] = [marks[index], marks[index + 1]];
    if (!before || !after) return undefined;
    const share = (distanceM - before.distancesM[seat]) / (after.distancesM[seat] - before.distancesM[seat]);
    return marks[marks.length - 1].clockMs - (before.clockMs + share * (after.clockMs - before.clockMs));
  }
}
