import type { RaceClient } from '#shared/netcode/race-client.ts';
import { decodeInputs, TICKS_PER_PATCH } from '#shared/protocol/input-log.ts';
import type { RoomState } from '#shared/protocol/state.ts';
import { step } from '#shared/race/step.ts';
import { copyWorld } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { Phase, Status, type World } from '#shared/sim/world.ts';
import type { Track } from '#shared/track/track.ts';
import { record } from '../../metrics/histogram.ts';
import type { Tally } from '../tally.ts';

/** Keeps one frame as a browser would have drawn it, and compares it with that tick once the server confirms it. */
export class PredictionProbe {
  private guess: World | undefined;

  constructor(
    private readonly client: RaceClient,
    private readonly tally: Tally,
  ) {}

  /** Does nothing while the last sample still waits for its tick. */
  sample(nowMs: number): void {
    const frame = this.guess ? undefined : this.client.frame(nowMs);
    if (frame?.confirmed.phase !== Phase.racing) return;
    if (frame.current.tick > frame.confirmed.tick) this.guess = copyWorld(frame.current);
    else this.compare(frame.current, frame.confirmed);
  }

  /** The confirmed world moves two ticks at a time, so the tick between has to be worked out here. */
  beforePatch({ tick, log }: RoomState, track: Track): void {
    const { world } = this.client.confirmed;
    if (!world || this.guess?.tick !== world.tick + 1 || tick !== world.tick + TICKS_PER_PATCH) return;
    const between = copyWorld(world);
    step(between, decodeInputs(log, between), track);
    this.compare(this.guess, between);
  }

  afterPatch(): void {
    const { world } = this.client.confirmed;
    if (!this.guess || (world && world.tick < this.guess.tick)) return;
    if (world?.tick === this.guess.tick) this.compare(this.guess, world);
    this.guess = undefined;
  }

  private compare(guess: World, truth: World): void {
    if (guess.startTick !== truth.startTick) return;
    const { rivalErrorM, runnerErrorM, correctionM } = this.tally.spreads;
    truth.vehicles.forEach(({ x, y, status, preset }, seat) => {
      const guessed = guess.vehicles[seat];
      if (status !== Status.racing) return;
      // A runner turns on the spot, so its error is of another order, and would hide that of the wheels and tracks.
      const others = HANDLING.presets[preset].class === 'runner' ? runnerErrorM : rivalErrorM;
      record(seat === this.client.seat ? correctionM : others, Math.hypot(guessed.x - x, guessed.y - y));
    });
  }
}
