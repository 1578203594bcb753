import { randomBytes } from 'node:crypto';
import { type BotRaceOptions, fieldOf, runBotRace } from '#shared/bots/bot-race.ts';
import type { Recording } from '#shared/replay/format.ts';
import { playerIdOf } from '#shared/replay/hashes.ts';
import { ReplayRecorder } from '#shared/replay/recorder.ts';
import { BUILTIN_TRACKS, DEFAULT_TRACK_ID } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { parseTrack } from '#shared/track/format.ts';

export const TRACK = compileTrack(BUILTIN_TRACKS[DEFAULT_TRACK_ID]);

/** A lap of a few seconds, for races that run in real time. */
export const OVAL = compileTrack(
  parseTrack({
    version: 1,
    name: 'Oval',
    points: Array.from({ length: 8 }, (_, index) => {
      const angle = (index * Math.PI) / 4;
      return { x: Math.round(36 * Math.sin(angle)), y: Math.round(-28 * Math.cos(angle)), width: 14 };
    }),
  }),
);

export function recordBotRace(options: Partial<BotRaceOptions> = {}, track = TRACK, maxBytes?: number) {
  let recorder: ReplayRecorder;
  const { world } = runBotRace(track, {
    presets: fieldOf('mixed', 5),
    laps: 1,
    ...options,
    onStart(first) {
      recorder = new ReplayRecorder(first, track, maxBytes);
    },
    onTick(...tick) {
      recorder.tick(...tick);
      options.onTick?.(...tick);
    },
  });
  const roster = world.vehicles.map((_, seat) => ({
    name: `Driver ${seat}`,
    colour: (0x3366ff + seat * 0xb03117) % 2 ** 24,
    bot: true,
  }));
  return { world, recording: recorder.finish(world, roster) };
}

export const identityOf = (name: string) => `${name}'s secret identity`;
export const idOf = (name: string) => playerIdOf(identityOf(name));

let clockMs = Date.UTC(2026, 0, 1);

/**
 * A race for storage, which does not look inside keyframes: `template` with the first seats given to named guests,
 * and with their laps as listed. Each ends a second after the last.
 */
export function raceOf(template: Recording, guests: Record<string, (number | object)[]>, changes = {}, header = {}) {
  const names = Object.keys(guests);
  const laps = names.flatMap((name, seat) =>
    guests[name].map((lap, index) => ({
      seat,
      lap: index + 1,
      startMs: 0,
      touched: false,
      ...(typeof lap === 'number' ? { lapMs: lap } : lap),
    })),
  );
  const roster = template.header.roster.map((bot, seat) =>
    names[seat] ? { ...bot, name: names[seat], bot: false } : bot,
  );
  clockMs += 1000;
  return {
    id: randomBytes(16).toString('base64url'),
    private: false,
    mode: 'race',
    laps: 3,
    durationMs: 90_000,
    playerIds: names.map(idOf),
    recording: { ...template, header: { ...template.header, recordedAt: clockMs, roster, laps, ...header } },
    ...changes,
  };
}
