import type { Ack, KeyMessage } from '#shared/protocol/key-messages.ts';
import { KeyQueue } from '#shared/protocol/key-queue.ts';
import { type KeyState, NO_KEYS } from '#shared/sim/keys.ts';
import { TICKS_PER_SECOND } from '#shared/sim/time.ts';
import { counters } from './counters.ts';

const SILENCE_TICKS = TICKS_PER_SECOND;

type Arrival = Omit<KeyMessage, 'pingMs'> & { arrivedAtMs: number };

/** One link's key messages, from their arrival to their acknowledgement. */
export class KeyInbox extends KeyQueue<Arrival> {
  pingMs = 0;
  private heardOnTick = 0;
  private lateKeys = 0;

  /** Says whether the message changes any key. */
  receive({ sequence, stamp, keys, pingMs }: KeyMessage, nextTick: number, arrivedAtMs: number): boolean {
    const changed = keys !== this.newestKeys;
    if (changed) counters.keyChanges++;
    if (changed && stamp < nextTick) {
      counters.lateKeys++;
      this.lateKeys++;
    }
    this.pingMs = pingMs;
    this.heardOnTick = nextTick;
    this.add({ sequence, stamp, keys, arrivedAtMs }, nextTick);
    return changed;
  }

  /** The keys that apply on `tick`: none, once the client has been silent for a second. */
  override take(tick: number): KeyState {
    const keys = super.take(tick);
    return tick - this.heardOnTick <= SILENCE_TICKS ? keys : NO_KEYS;
  }

  /** What goes with a patch whose tick was due at `dueMs`, if a message has been applied since the last one. */
  takeAck(dueMs: number): Ack | undefined {
    const { applied } = this;
    if (!applied) return undefined;
    this.applied = undefined;
    return { sequence: applied.sequence, ageMs: dueMs - applied.arrivedAtMs, lateKeys: this.lateKeys & 0xff };
  }
}
