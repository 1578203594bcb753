import { turnBetween } from '../math/trig.ts';
import { KeyQueue } from '../protocol/key-queue.ts';
import { step } from '../race/step.ts';
import { copyWorld } from '../sim/fields.ts';
import { type Input, InputKind } from '../sim/input.ts';
import type { World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import type { Correction } from './frame.ts';
import type { SentKeys, Uplink } from './uplink.ts';

/** A copy of the confirmed world run ahead: our seat with the keys still under way, rivals holding their last. */
export class Prediction {
  readonly current: World;
  /** One tick before `current`, once it has moved. */
  previous: World;
  private readonly ownKeys: KeyQueue<SentKeys>;
  private keysRead = 0;

  /** Good until the next patch, which changes what is unacknowledged. */
  constructor(
    confirmed: World,
    private readonly track: Track,
    private readonly seat: number,
    private readonly uplink: Uplink,
  ) {
    this.previous = this.current = copyWorld(confirmed);
    this.ownKeys = new KeyQueue(uplink.acknowledgedKeys);
  }

  runTo(tick: number): void {
    while (this.current.tick < tick) {
      if (this.current.tick === tick - 1) this.previous = copyWorld(this.current);
      step(this.current, this.ownInputs(), this.track);
    }
  }

  private ownInputs(): Input[] {
    const sent = this.uplink.unacknowledged;
    const nextTick = this.current.tick + 1;
    while (this.keysRead < sent.length) this.ownKeys.add(sent[this.keysRead++], nextTick);
    const keys = this.ownKeys.take(nextTick);
    const vehicle = this.current.vehicles[this.seat];
    return vehicle && vehicle.keys !== keys ? [{ kind: InputKind.keys, seat: this.seat, value: keys }] : [];
  }
}

/** What changed between two guesses at the same tick. */
export function findCorrections(shown: World, revised: World): Correction[] {
  const corrections: Correction[] = [];
  revised.vehicles.forEach((now, seat) => {
    const was = shown.vehicles[seat];
    if (was.x === now.x && was.y === now.y && was.heading === now.heading && was.turret === now.turret) return;
    corrections.push({
      seat,
      xM: was.x - now.x,
      yM: was.y - now.y,
      headingRad: turnBetween(now.heading, was.heading),
      turretRad: turnBetween(now.turret, was.turret),
    });
  });
  return corrections;
}
