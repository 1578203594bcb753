import type { Handling } from '../sim/handling.ts';
import { type Input, InputKind } from '../sim/input.ts';
import type { World } from '../sim/world.ts';
import { compileTrack } from '../track/compile.ts';
import type { Track } from '../track/track.ts';
import { ByteReader, damaged } from './bytes.ts';
import { unpackReplay } from './container.ts';
import { REPLAY_LIMITS as LIMITS, type Recording, type ReplayHeader } from './format.ts';
import { adoptHandling, parseHeader, withTrackErrors } from './header.ts';
import { readInputs } from './inputs.ts';
import { readKeyframe } from './keyframes.ts';

/** Far beyond any track, and any speed. */
const MAX_DISTANCE_M = 200_000;
const MAX_SPEED = 1000;

interface Place {
  tick: number;
  keyframeOffset: number;
  inputOffset: number;
}

/** A replay that has been checked for damage, though not for truth: that is `verifyReplay`'s job. */
export class Replay {
  readonly header: ReplayHeader;
  readonly track: Track;
  readonly handling: Handling;
  /** The tick of the green light. */
  readonly startTick: number;
  private readonly places: Place[] = [];

  /** Throws a `ReplayError`. */
  constructor(private readonly recording: Recording) {
    this.header = parseHeader(recording.header);
    this.handling = adoptHandling(this.header.handling);
    this.index();
    this.startTick = this.keyframe(0).startTick;
    this.track = withTrackErrors(() => compileTrack(this.header.track));
  }

  get keyframeCount(): number {
    return this.places.length;
  }

  get firstTick(): number {
    return this.places[0].tick;
  }

  get lastTick(): number {
    return this.places[this.places.length - 1].tick;
  }

  /** The index of the last keyframe at or before a tick. */
  keyframeAt(tick: number): number {
    return Math.max(
      0,
      this.places.findLastIndex((place) => place.tick <= tick),
    );
  }

  keyframe(index: number): World {
    return readKeyframe(
      new ByteReader(this.recording.keyframes, this.places[index].keyframeOffset),
      this.header.layout,
    );
  }

  /** For each tick from a keyframe to the next. The last keyframe has none. */
  inputsAfter(index: number): Input[][] {
    const [from, to] = [this.places[index], this.places[index + 1]];
    if (!to) return [];
    return readInputs(
      new ByteReader(this.recording.inputs, from.inputOffset),
      to.tick - from.tick,
      this.header.roster.length,
    );
  }

  /** Reads it all once, keeping only where each keyframe is, so that nothing fails later in mid-play. */
  private index(): void {
    const [keyframes, inputs] = [new ByteReader(this.recording.keyframes), new ByteReader(this.recording.inputs)];
    do {
      if (this.places.length >= LIMITS.maxKeyframes) throw damaged(`it has over ${LIMITS.maxKeyframes} keyframes`);
      const keyframeOffset = keyframes.offset;
      const world = readKeyframe(keyframes, this.header.layout);
      this.checkWorld(world);
      if (this.places.length > 0) this.checkRun(inputs, world.tick - this.lastTick);
      this.places.push({ tick: world.tick, keyframeOffset, inputOffset: inputs.offset });
    } while (!keyframes.done);
    if (!inputs.done) throw damaged('it has inputs after its last keyframe');
  }

  private checkWorld({ tick, vehicles, shells }: World): void {
    const isPossible =
      vehicles.length === this.header.roster.length &&
      vehicles.every(({ preset }) => preset < this.handling.presets.length) &&
      shells.every(({ owner }) => owner < vehicles.length) &&
      [...vehicles, ...shells].every(
        ({ x, y, vx, vy }) => Math.abs(x) + Math.abs(y) < MAX_DISTANCE_M && Math.abs(vx) + Math.abs(vy) < MAX_SPEED,
      );
    if (!isPossible) throw damaged(`the keyframe of tick ${tick} holds a vehicle or shell that cannot be`);
  }

  private checkRun(inputs: ByteReader, ticks: number): void {
    if (ticks < 1 || ticks > LIMITS.maxKeyframeGapTicks) {
      throw damaged(`the keyframe after tick ${this.lastTick} comes ${ticks} ticks later`);
    }
    const isUnknown = ({ kind, value }: Input): boolean =>
      kind === InputKind.join && value >= this.handling.presets.length;
    if (readInputs(inputs, ticks, this.header.roster.length).some((tick) => tick.some(isUnknown))) {
      throw damaged(`a vehicle that it does not describe joins after tick ${this.lastTick}`);
    }
  }
}

/** Rejects with a `ReplayError`. */
export async function openReplay(file: Uint8Array): Promise<Replay> {
  return new Replay(await unpackReplay(file));
}
