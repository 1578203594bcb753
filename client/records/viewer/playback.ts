import { signal } from '@preact/signals';
import { clamp } from '#shared/math/scalar.ts';
import type { Correction, RaceFrame } from '#shared/netcode/frame.ts';
import { findCorrections } from '#shared/netcode/predictor.ts';
import { NO_SEAT } from '#shared/protocol/state.ts';
import { ReplayPlayer } from '#shared/replay/player.ts';
import type { Replay } from '#shared/replay/replay.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import type { World } from '#shared/sim/world.ts';
import type { Entrant, RaceSource } from '../../view/source.ts';

/** A replay opens on the last of the countdown. */
const LEAD_IN_MS = 3000;
/** A tab that was hidden goes on from where it was. */
const MAX_FRAME_MS = 500;

/** A replay as something to watch. Its times are on the race clock, which starts at the green light. */
export class Playback implements RaceSource {
  readonly ownSeat = NO_SEAT;
  readonly entrants: Entrant[];
  readonly startMs: number;
  readonly endMs: number;
  readonly clockMs = signal(0);
  readonly playing = signal(true);
  readonly speed = signal(1);
  private readonly player: ReplayPlayer;
  private previous: World;
  private lastFrameMs?: number;
  private hasSought = true;

  constructor(readonly replay: Replay) {
    this.entrants = replay.header.roster;
    this.endMs = (replay.lastTick - replay.startTick) * TICK_MS;
    this.startMs = Math.min(this.endMs, Math.max(-LEAD_IN_MS, (replay.firstTick - replay.startTick) * TICK_MS));
    this.player = new ReplayPlayer(replay);
    this.previous = this.player.snapshot();
    this.seek(this.startMs);
  }

  seek(clockMs: number): void {
    this.clockMs.value = clamp(clockMs, this.startMs, this.endMs);
    this.hasSought = true;
  }

  /** At the end, playing starts over. */
  toggle(): void {
    if (!this.playing.value && this.clockMs.value >= this.endMs) this.seek(this.startMs);
    this.playing.value = !this.playing.value;
  }

  frame(nowMs: number): RaceFrame {
    const { player, replay } = this;
    const elapsedMs = Math.min(MAX_FRAME_MS, nowMs - (this.lastFrameMs ?? nowMs));
    this.lastFrameMs = nowMs;
    if (this.playing.peek() && !this.hasSought) {
      this.clockMs.value = Math.min(this.endMs, this.clockMs.peek() + elapsedMs * this.speed.peek());
      this.playing.value = this.clockMs.peek() < this.endMs;
    }
    const position = replay.startTick + this.clockMs.peek() / TICK_MS;
    const tick = Math.min(Math.floor(position) + 1, replay.lastTick);
    if (this.hasSought) player.seek(tick - 1);
    this.hasSought = false;
    const corrections = this.advanceTo(tick);
    const { world } = player;
    return {
      track: replay.track,
      previous: this.previous,
      current: world,
      confirmed: world,
      blend: position - tick + 1,
      corrections,
    };
  }

  /** A snap to a keyframe is faded in the view, just as a server's correction is. */
  private advanceTo(tick: number): Correction[] {
    const { player } = this;
    const corrections: Correction[] = [];
    while (player.world.tick < tick) {
      if (player.world.tick === tick - 1) this.previous = player.snapshot();
      player.advance();
      const snaps = player.beforeSnap ? findCorrections(player.beforeSnap, player.world) : [];
      if (snaps.length > 0) this.previous = player.snapshot();
      corrections.push(...snaps);
    }
    return corrections;
  }
}
