import type { RaceEvent } from '../race/events.ts';
import { HANDLING } from '../sim/handling.ts';
import type { Input } from '../sim/input.ts';
import type { World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { ByteWriter } from './bytes.ts';
import { type Lap, REPLAY_LIMITS as LIMITS, type Recording, type RosterEntry } from './format.ts';
import { InputWriter } from './inputs.ts';
import { LAYOUT, writeKeyframe } from './keyframes.ts';
import { collectLaps, resultsOf } from './results.ts';
import { CURRENT_RULES } from './rules.ts';

const KEYFRAME_TICKS = 80;
/** Past this size keyframes are as rare as the format lets them be. */
const LARGE_BYTES = 2 ** 20;
/** It leaves room for the largest header, and holds an hour of 128 vehicles. */
const MAX_RECORDED_BYTES = 20 * 2 ** 20;

const NOBODY: RosterEntry = { name: '', colour: 0, bot: true };

/** Encodes a race as it is run. One that outgrows `maxBytes` keeps its result, and its recording up to there. */
export class ReplayRecorder {
  private readonly keyframes = new ByteWriter();
  private readonly inputs: InputWriter;
  private readonly laps: Lap[] = [];
  private keyframeCount = 1;
  private ticksInRun = 0;
  private runTicks = KEYFRAME_TICKS;
  private isFull = false;
  private complete = true;

  constructor(
    first: World,
    private readonly track: Track,
    private readonly maxBytes = MAX_RECORDED_BYTES,
  ) {
    this.inputs = new InputWriter(first.vehicles.length);
    writeKeyframe(this.keyframes, first);
  }

  /** After each step, with the inputs that it applied and the events that it returned. */
  tick(world: World, inputs: readonly Input[], events: readonly RaceEvent[]): void {
    if (this.isFull) {
      this.complete = false;
      return;
    }
    for (const input of inputs) this.inputs.write(this.ticksInRun, input);
    if (events.length > 0) collectLaps(events, this.laps);
    if (++this.ticksInRun >= this.runTicks) this.endRun(world);
  }

  /** `drivers` is by seat. */
  finish(world: World, drivers: readonly RosterEntry[]): Recording {
    if (this.ticksInRun > 0) this.endRun(world);
    const roster = world.vehicles.map((_, seat) => {
      const { name, colour, bot } = drivers[seat] ?? NOBODY;
      return { name, colour, bot };
    });
    const header = {
      recordedAt: Date.now(),
      ...CURRENT_RULES,
      trackHash: this.track.hash,
      complete: this.complete,
      roster,
      results: resultsOf(world, this.track, HANDLING),
      laps: this.laps,
      layout: LAYOUT,
      handling: HANDLING,
      track: this.track.file,
    };
    return { header, keyframes: this.keyframes.take(), inputs: this.inputs.out.take() };
  }

  private endRun(world: World): void {
    this.inputs.endRun();
    writeKeyframe(this.keyframes, world);
    this.ticksInRun = 0;
    const bytes = this.keyframes.length + this.inputs.out.length;
    if (bytes > LARGE_BYTES) this.runTicks = LIMITS.maxKeyframeGapTicks;
    this.isFull = ++this.keyframeCount >= LIMITS.maxKeyframes || bytes >= this.maxBytes;
  }
}
