import { type Standing, standings } from '#shared/race/standings.ts';
import type { Handling, Preset } from '#shared/sim/handling.ts';
import {
  chargeShare,
  isBoosting,
  isBoostReady,
  presetOf,
  raceClockMs,
  reloadShare,
  speedOf,
} from '#shared/sim/readouts.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { MODES, type Mode, Status, type Vehicle } from '#shared/sim/world.ts';
import type { Track } from '#shared/track/track.ts';
import type { Scene } from '../../view/scene.ts';
import type { Entrant } from '../../view/source.ts';
import { GapTimer } from './gap-timer.ts';

const TOWER_ROWS = 8;

export interface TowerRow extends Standing, Entrant {
  /** Behind the followed vehicle; negative when ahead of it. */
  gapMs: number | undefined;
  dropped: boolean;
}

export interface Meter {
  kind: 'boost' | 'reload';
  share: number;
  ready: boolean;
}

/** What the HUD shows of one instant, for the followed vehicle. */
export interface Reading {
  track: Track;
  mode: Mode;
  laps: number;
  /** Tells one race from the next. */
  startTick: number;
  clockMs: number;
  /** Until the race is called, once someone has won. */
  graceMs: number | undefined;
  seat: number;
  /** As the server has confirmed it. */
  vehicle: Vehicle;
  preset: Preset;
  speed: number;
  meter: Meter | undefined;
  place: number;
  /** Everyone, the leader first. */
  order: Standing[];
  tower: TowerRow[];
}

export class HudReader {
  private gaps = new GapTimer();
  private last = { clockMs: 0, startTick: -1 };

  read({ frame, timeMs }: Scene, seat: number, entrants: ArrayLike<Entrant>, handling: Handling): Reading | undefined {
    const { track, confirmed, current } = frame;
    const order = standings(confirmed, track);
    const own = order.find((standing) => standing.seat === seat);
    if (!own) return undefined;
    const { startTick, endTick, laps } = confirmed;
    this.recordGaps(raceClockMs(confirmed), startTick, order);
    const shown = current.vehicles[seat];
    const preset = presetOf(shown, handling);
    return {
      ...{ track, laps, startTick, seat, preset, order },
      mode: MODES[confirmed.mode],
      clockMs: timeMs - startTick * TICK_MS,
      graceMs: endTick ? Math.max(0, endTick * TICK_MS - timeMs) : undefined,
      vehicle: { ...confirmed.vehicles[seat] },
      speed: speedOf(shown),
      meter: preset.class === 'car' || current.weapons ? meterOf(shown, current.tick, handling) : undefined,
      place: own.place,
      tower: around(order, order.indexOf(own)).map((standing) => ({
        ...standing,
        name: entrants[standing.seat]?.name ?? '',
        colour: entrants[standing.seat]?.colour ?? 0,
        gapMs: this.gapMs(standing, own),
        dropped: confirmed.vehicles[standing.seat].dropped !== 0,
      })),
    };
  }

  private recordGaps(clockMs: number, startTick: number, order: readonly Standing[]): void {
    if (startTick !== this.last.startTick || clockMs < this.last.clockMs) this.gaps = new GapTimer();
    this.last = { clockMs, startTick };
    const distancesM: number[] = [];
    for (const { seat, distanceM } of order) distancesM[seat] = distanceM;
    if (clockMs > 0) this.gaps.record(clockMs, distancesM);
  }

  private gapMs(other: Standing, own: Standing): number | undefined {
    if (other === own) return undefined;
    if (other.status === Status.finished && own.status === Status.finished) return other.finishMs - own.finishMs;
    const [ahead, behind] = other.place < own.place ? [other, own] : [own, other];
    const gapMs = behind.status === Status.racing ? this.gaps.sinceMs(ahead.seat, behind.distanceM) : undefined;
    return gapMs !== undefined && ahead === other ? -gapMs : gapMs;
  }
}

function meterOf(vehicle: Vehicle, tick: number, handling: Handling): Meter {
  if (presetOf(vehicle, handling).class !== 'car') {
    const share = reloadShare(vehicle, tick, handling);
    return { kind: 'reload', share, ready: share === 1 };
  }
  const boostLeft = (vehicle.boostEndTick - tick) / handling.drift.fullBoostTicks;
  const share = Math.min(1, Math.max(boostLeft, chargeShare(vehicle, handling)));
  return { kind: 'boost', share, ready: isBoosting(vehicle, tick) || isBoostReady(vehicle, handling) };
}

/** The leader, and the rows nearest to `index`. */
function around(order: readonly Standing[], index: number): Standing[] {
  const first = Math.max(1, Math.min(index - TOWER_ROWS / 2 + 1, order.length - TOWER_ROWS + 1));
  return [order[0], ...order.slice(first, first + TOWER_ROWS - 1)];
}
