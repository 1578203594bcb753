import { botKeys, createBot } from '#shared/bots/bot.ts';
import { NO_SEAT } from '#shared/protocol/state.ts';
import { step } from '#shared/race/step.ts';
import { copyWorld } from '#shared/sim/fields.ts';
import { type Input, InputKind } from '#shared/sim/input.ts';
import { NO_KEYS } from '#shared/sim/keys.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import type { World } from '#shared/sim/world.ts';
import type { Track } from '#shared/track/track.ts';
import type { FullPlayer } from './full-player.ts';
import type { VirtualPlayer } from './player.ts';

/** How often each virtual player decides on its keys. */
export const DECISION_MS = 50;
/** The one whose reaction time is a whole number of those decisions. */
export const BOT_SKILL = 'hard';
/** Bots drive well enough by a world this old, so that a fast link needs no look ahead. */
const STALE_TICKS = 3;

/** Presses the keys of a room's players, from what its full player knows. */
export class Pilot {
  private raceNumber = 0;

  constructor(private readonly leader: FullPlayer) {}

  drive(players: readonly VirtualPlayer[], crew: number, crews: number, nowMs: number): void {
    const { state, track, client, uplink } = this.leader;
    if (state.raceNumber !== this.raceNumber) this.takeSeats(players);
    const confirmed = state.stage === 'race' ? client.confirmed.world : undefined;
    const nowTick = Math.floor(uplink.timeMs(nowMs) / TICK_MS);
    const world = confirmed && track && lookAhead(confirmed, nowTick, players, track);
    for (let number = crew; number < players.length; number += crews) {
      const player = players[number];
      if (!player.isConnected) continue;
      player.drive(world && track && player.bot ? botKeys(player.bot, world, track) : NO_KEYS, state.tick, nowMs);
    }
  }

  private takeSeats(players: readonly VirtualPlayer[]): void {
    const { state } = this.leader;
    this.raceNumber = state.raceNumber;
    for (const player of players) {
      const seat = state.players.get(player.link?.seat.playerId ?? '')?.seat ?? NO_SEAT;
      player.bot = seat === NO_SEAT ? undefined : createBot(seat, BOT_SKILL, Math.floor(Math.random() * 2 ** 31));
    }
  }
}

/** The world as it will be on `tick`, once the keys that all these players have under way apply. */
function lookAhead(confirmed: World, tick: number, players: readonly VirtualPlayer[], track: Track): World {
  if (tick - confirmed.tick <= STALE_TICKS) return confirmed;
  const world = copyWorld(confirmed);
  while (world.tick < tick) {
    const inputs: Input[] = [];
    for (const { bot, uplink } of players) {
      const sent = uplink.unacknowledged.findLast(({ stamp }) => stamp === world.tick + 1);
      if (bot && sent) inputs.push({ kind: InputKind.keys, seat: bot.seat, value: sent.keys });
    }
    step(world, inputs, track);
  }
  return world;
}
