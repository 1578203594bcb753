import { clamp } from '../math/scalar.ts';
import { step } from '../race/step.ts';
import { copyWorld } from '../sim/fields.ts';
import type { Input } from '../sim/input.ts';
import type { World } from '../sim/world.ts';
import type { Replay } from './replay.ts';

/**
 * Plays a replay with today's `step`, and snaps to each keyframe as it comes. Under the rules that recorded it the snap
 * changes nothing. Under later ones it keeps the race on its true course.
 */
export class ReplayPlayer {
  world!: World;
  /** Where `step` had got to, if the last advance ended in a snap. */
  beforeSnap?: World;
  private keyframe = 0;
  private inputs: Input[][] = [];
  private ticksDone = 0;

  constructor(private readonly replay: Replay) {
    this.snapTo(0);
  }

  get ended(): boolean {
    return this.inputs.length === 0;
  }

  advance(): void {
    if (this.ended) return;
    const { world, replay } = this;
    const nextTick = world.tick + 1;
    try {
      step(world, this.inputs[this.ticksDone], replay.track, replay.handling);
    } catch {
      // A world that today's rules cannot step stands still until the next keyframe.
    }
    world.tick = nextTick;
    this.beforeSnap = ++this.ticksDone === this.inputs.length ? world : undefined;
    if (this.beforeSnap) this.snapTo(this.keyframe + 1);
  }

  /** Costs at most the ticks between two keyframes. */
  seek(tick: number): void {
    const target = clamp(Math.floor(tick), this.replay.firstTick, this.replay.lastTick);
    const keyframe = this.replay.keyframeAt(target);
    if (keyframe !== this.keyframe || target < this.world.tick) this.snapTo(keyframe);
    while (this.world.tick < target) this.advance();
  }

  /** A world that later advances leave alone. */
  snapshot(): World {
    return copyWorld(this.world);
  }

  private snapTo(keyframe: number): void {
    this.keyframe = keyframe;
    this.world = this.replay.keyframe(keyframe);
    this.inputs = this.replay.inputsAfter(keyframe);
    this.ticksDone = 0;
  }
}
