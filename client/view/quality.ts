export interface Quality {
  /** A lower frame rate gives this level up. */
  readonly minFramesPerSecond: number;
  /** The most pixels that are drawn; a larger view is stretched. */
  readonly maxPixels: number;
  /** The share of smoke, dust and sparks that is made. */
  readonly particles: number;
  /** Textures on the ground, which are most of a software renderer's work. */
  readonly grain: boolean;
  /** The shadows of scenery, and the light that lamps throw. */
  readonly sceneryLight: boolean;
}

/** Best first. A battery saver may hold frames at 30 a second, so only surplus pixels are given up to beat that. */
export const QUALITY_LEVELS: readonly Quality[] = [
  { minFramesPerSecond: 45, maxPixels: 3_700_000, particles: 1, grain: true, sceneryLight: true },
  { minFramesPerSecond: 45, maxPixels: 2_100_000, particles: 1, grain: true, sceneryLight: true },
  { minFramesPerSecond: 28, maxPixels: 1_000_000, particles: 0.8, grain: true, sceneryLight: true },
  { minFramesPerSecond: 28, maxPixels: 1_000_000, particles: 0.6, grain: false, sceneryLight: true },
  { minFramesPerSecond: 22, maxPixels: 520_000, particles: 0.5, grain: false, sceneryLight: true },
  { minFramesPerSecond: 0, maxPixels: 280_000, particles: 0.3, grain: false, sceneryLight: false },
];

/** Where to start without a GPU. */
export const SOFTWARE_LEVEL = 3;

const WINDOW_MS = 1000;

const SMOOTH_FRAME_MS = 18;
const FIRST_RETRY_WINDOWS = 20;

/** Steps quality down while frames are slow, and tries the level above ever more rarely while they are smooth. */
export class QualityGovernor {
  level: number;
  framesPerSecond = 0;
  private gapsMs: number[] = [];
  private spentMs = 0;
  private smoothWindows = 0;
  private retryWindows = FIRST_RETRY_WINDOWS;

  constructor(private readonly bestLevel = 0) {
    this.level = bestLevel;
  }

  get quality(): Quality {
    return QUALITY_LEVELS[this.level];
  }

  /** Takes the time between two frames. */
  record(gapMs: number): void {
    this.gapsMs.push(gapMs);
    this.spentMs += gapMs;
    // The median of three or more is not moved by one stall, or by a spell in a hidden tab.
    if (this.spentMs < WINDOW_MS || this.gapsMs.length < 3) return;
    this.framesPerSecond = (1000 * this.gapsMs.length) / this.spentMs;
    this.judge(this.gapsMs.sort((a, b) => a - b)[this.gapsMs.length >> 1]);
    this.gapsMs = [];
    this.spentMs = 0;
  }

  private judge(medianMs: number): void {
    this.smoothWindows = medianMs < SMOOTH_FRAME_MS ? this.smoothWindows + 1 : 0;
    if (1000 / medianMs < this.quality.minFramesPerSecond) {
      this.level++;
    } else if (this.smoothWindows >= this.retryWindows && this.level > this.bestLevel) {
      this.level--;
      this.smoothWindows = 0;
      this.retryWindows *= 2;
    }
  }
}
