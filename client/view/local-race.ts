import { botKeys, createBot } from '#shared/bots/bot.ts';
import type { RaceFrame } from '#shared/netcode/frame.ts';
import { NO_SEAT } from '#shared/protocol/state.ts';
import { createWorld } from '#shared/race/setup.ts';
import { step } from '#shared/race/step.ts';
import { copyWorld } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { type Input, InputKind } from '#shared/sim/input.ts';
import { type KeyState, LATCHED_KEYS, NO_KEYS } from '#shared/sim/keys.ts';
import { TICK_MS, TICKS_PER_SECOND } from '#shared/sim/time.ts';
import { Phase, type World } from '#shared/sim/world.ts';
import type { Track } from '#shared/track/track.ts';
import type { Entrant, RaceSource } from './source.ts';

export interface LocalRaceOptions {
  track: Track;
  /** Fewer start if the grid is too short. */
  bots: number;
  /** Takes pole position, and is driven by `setKeys`. */
  driver?: Entrant & { preset: number };
  laps?: number;
  weapons?: boolean;
  seed?: number;
  /** Starts again when the race is over. */
  repeat?: boolean;
}

const COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND;
/** After a longer gap between frames, as in a hidden tab, the race carries on from where it stood. */
const MAX_CATCH_UP_MS = 250;
const BOT_COLOURS = [0xf0453a, 0x3e9bff, 0xffc93c, 0xb56bff, 0x2cd5c4, 0xff8b3e, 0xf06eb6, 0x7ed957, 0xe8e8ee];

/** A race that runs in the page, with no server. */
export class LocalRace implements RaceSource {
  readonly entrants: readonly (Entrant & { preset: number })[];
  readonly ownSeat: number;
  private current: World;
  private previous: World;
  private bots: ReturnType<typeof createBot>[] = [];
  private races = 0;
  private keys: KeyState = NO_KEYS;
  private tapped: KeyState = NO_KEYS;
  private lastNowMs: number | undefined;
  private owedMs = 0;

  constructor(private readonly options: LocalRaceOptions) {
    const { driver, bots, track } = options;
    const rivals = Array.from({ length: bots }, (_, index) => ({
      name: `Bot ${index + 1}`,
      colour: BOT_COLOURS[index % BOT_COLOURS.length],
      preset: index % HANDLING.presets.length,
    }));
    this.entrants = [...(driver ? [driver] : []), ...rivals].slice(0, track.grid.length);
    this.ownSeat = driver ? 0 : NO_SEAT;
    this.current = this.lineUp(0);
    this.previous = copyWorld(this.current);
  }

  setKeys(keys: KeyState): void {
    this.keys = keys;
    this.tapped |= keys & LATCHED_KEYS;
  }

  restart(): void {
    this.current = this.lineUp(this.current.tick + 1);
    this.previous = copyWorld(this.current);
  }

  frame(nowMs: number): RaceFrame {
    this.owedMs += Math.min(nowMs - (this.lastNowMs ?? nowMs), MAX_CATCH_UP_MS);
    this.lastNowMs = nowMs;
    for (; this.owedMs >= TICK_MS; this.owedMs -= TICK_MS) this.advance();
    if (this.options.repeat && this.current.phase === Phase.over) this.restart();
    const { previous, current } = this;
    const blend = this.owedMs / TICK_MS;
    return { track: this.options.track, previous, current, blend, confirmed: current, corrections: [] };
  }

  private lineUp(tick: number): World {
    const { track, laps = 3, weapons = true, seed = 1 } = this.options;
    const raceSeed = seed + this.races++;
    this.bots = this.entrants.map((_, seat) => createBot(seat, seat % 3 === 2 ? 'medium' : 'hard', raceSeed));
    const presets = this.entrants.map(({ preset }) => preset);
    const rules = { mode: 'race', laps, weapons, contact: true } as const;
    return createWorld({ tick, startTick: tick + COUNTDOWN_TICKS, ...rules }, presets, track);
  }

  private advance(): void {
    const { current, options } = this;
    const inputs = this.bots.map((bot, seat): Input => {
      const value = seat === this.ownSeat ? this.keys | this.tapped : botKeys(bot, current, options.track);
      return { kind: InputKind.keys, seat, value };
    });
    this.tapped = NO_KEYS;
    this.previous = copyWorld(current);
    step(current, inputs, options.track);
  }
}
