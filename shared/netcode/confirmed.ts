import { decodeInputs, TICKS_PER_PATCH } from '../protocol/input-log.ts';
import { readKeyframe } from '../protocol/keyframe.ts';
import type { RoomState } from '../protocol/state.ts';
import { step } from '../race/step.ts';
import { hashWorld } from '../sim/fields.ts';
import type { World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';

/** The server's own world, rebuilt from a keyframe and the inputs applied since, and checked against each keyframe. */
export class ConfirmedWorld {
  world: World | undefined;
  desyncs = 0;
  keyframesChecked = 0;
  private raceNumber = 0;
  /** The logs that have not been stepped, because the track is still loading. The next keyframe clears them. */
  private backlog: string[] = [];

  /** Must see every patch: each carries only its own part of the log. */
  receivePatch(state: RoomState, track: Track | undefined): void {
    if (state.raceNumber !== this.raceNumber) this.world = undefined;
    this.raceNumber = state.raceNumber;
    if (this.world && state.tick === this.world.tick + (this.backlog.length + 1) * TICKS_PER_PATCH) {
      // A race's last patch is a keyframe, and after it the world stands still.
      if (state.stage === 'race' || state.keyframe.tick === state.tick) this.backlog.push(state.log);
    }
    if (track) this.catchUp(track);
    const current = state.keyframe.tick === state.tick || (state.stage !== 'race' && !this.isAt(state.keyframe.tick));
    if (state.raceNumber > 0 && current) this.adopt(readKeyframe(state.keyframe));
  }

  catchUp(track: Track): void {
    const { world } = this;
    if (!world) return;
    for (const log of this.backlog.splice(0)) {
      for (let i = 0; i < TICKS_PER_PATCH; i++) step(world, decodeInputs(log, world), track);
    }
  }

  private isAt(tick: number): boolean {
    return this.world?.tick === tick;
  }

  private adopt(keyframe: World): void {
    this.backlog = [];
    if (this.world && this.isAt(keyframe.tick)) {
      this.keyframesChecked++;
      if (hashWorld(this.world) === hashWorld(keyframe)) return;
      this.desyncs++;
    }
    this.world = keyframe;
  }
}
