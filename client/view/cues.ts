import type { World } from '#shared/sim/world.ts';

export const CUE_KINDS = ['bumps', 'shots', 'hits', 'splashes', 'boosts', 'landings', 'respawns'] as const;
export type CueKind = (typeof CUE_KINDS)[number];

/** Something to show or sound, once. */
export interface Cue {
  kind: CueKind;
  seat: number;
}

const COUNTER_MASK = 0xff;
/** An effect that the server has not borne out this long after it was shown never happened; its number is free again. */
const RETRACT_TICKS = 20;

/** Turns vehicles' effect counters into cues. A tick that is simulated again does not fire its effects again. */
export class CueWatcher {
  private readonly fired: number[] = [];
  private readonly firedOnTick: number[] = [];

  read(current: World, confirmedTick: number): Cue[] {
    const cues: Cue[] = [];
    let slot = 0;
    current.vehicles.forEach((vehicle, seat) => {
      for (const kind of CUE_KINDS) {
        const ahead = (vehicle[kind] - (this.fired[slot] ?? vehicle[kind])) & COUNTER_MASK;
        if (ahead > 0 && ahead <= COUNTER_MASK / 2) {
          cues.push({ kind, seat });
          this.firedOnTick[slot] = current.tick;
          this.fired[slot] = vehicle[kind];
        } else if (confirmedTick >= (this.firedOnTick[slot] ?? -Infinity) + RETRACT_TICKS) {
          this.fired[slot] = vehicle[kind];
        }
        slot++;
      }
    });
    return cues;
  }
}
