import type { Correction } from '#shared/netcode/frame.ts';

/** A correction loses 63% of what is left of it in this time. */
const FADE_MS = 70;
/** A vehicle moved further than this, by a respawn for instance, is not slid there. */
const MAX_SLIDE_M = 12;

export type Offset = Omit<Correction, 'seat'>;

/** Hides corrections by drawing each vehicle where it was thought to be, and letting the difference die away. */
export class Smoothing {
  private readonly offsets: Offset[] = [];

  offset(seat: number): Offset {
    this.offsets[seat] ??= { xM: 0, yM: 0, headingRad: 0, turretRad: 0 };
    return this.offsets[seat];
  }

  update(corrections: readonly Correction[], elapsedMs: number): void {
    for (const { seat, xM, yM, headingRad, turretRad } of corrections) {
      if (Math.hypot(xM, yM) > MAX_SLIDE_M) continue;
      const offset = this.offset(seat);
      offset.xM += xM;
      offset.yM += yM;
      offset.headingRad += headingRad;
      offset.turretRad += turretRad;
    }
    const kept = Math.exp(-elapsedMs / FADE_MS);
    this.offsets.forEach((offset) => {
      offset.xM *= kept;
      offset.yM *= kept;
      offset.headingRad *= kept;
      offset.turretRad *= kept;
    });
  }
}
