import { pick, type Random } from '#shared/math/random.ts';
import { type ClassChoice, type Settings, TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { NO_SEAT } from '#shared/protocol/state.ts';
import { HANDLING, presetsOfClass } from '#shared/sim/handling.ts';
import type { Member } from './member.ts';

export interface TrackChoice {
  hash: string;
  seats: number;
}

export interface Starter {
  name: string;
  colour: number;
  preset: number;
  /** None for a bot. */
  member?: Member;
}

const BOT_NAMES =
  'Apex Bolt Clutch Diesel Ember Flint Gasket Hubcap Idler Jet Kerb Lug Moxie Nitro Octane Piston'.split(' ');
/** Deeper than any colour that the menus offer, so that people stand out. */
const BOT_COLOURS = [0xa82c52, 0x3558c4, 0xb8892b, 0x23864f, 0x7440a8, 0xa9552b, 0x7a8fa3, 0x178596, 0x84912f];

export function starterFor(member: Member, classes: ClassChoice): Starter {
  const { name, colour, vehicle } = member.player;
  const allowed = presetsOfClass(classes);
  return {
    name,
    colour,
    member,
    preset: allowed.find((index) => HANDLING.presets[index].id === vehicle) ?? allowed[0],
  };
}

/** A bot keeps its name and colour from race to race, so that it can collect points in a series. */
function botStarter(number: number, classes: ClassChoice, random: Random): Starter {
  const round = Math.floor(number / BOT_NAMES.length);
  return {
    name: `${BOT_NAMES[number % BOT_NAMES.length]}${round ? ` ${round + 1}` : ''} (bot)`,
    colour: BOT_COLOURS[number % BOT_COLOURS.length],
    preset: pick(random, presetsOfClass(classes)),
  };
}

/** By seat: bots in front, to be caught, and people behind them in random order. Who sat out last time goes first. */
export function lineUp(racers: readonly Member[], settings: Settings, gridSlots: number, random: Random): Starter[] {
  const seats = Math.min(settings.seats, gridSlots);
  const people = racers
    .toSorted((a, b) => Number(a.player.seat !== NO_SEAT) - Number(b.player.seat !== NO_SEAT))
    .slice(0, seats)
    .map((member) => ({ member, draw: random() }))
    .sort((a, b) => a.draw - b.draw)
    .map(({ member }) => starterFor(member, settings.classes));
  const botCount = Math.min(settings.bots, seats - people.length);
  return [...Array.from({ length: botCount }, (_, number) => botStarter(number, settings.classes, random)), ...people];
}

/** The owner's track; else the one with the most votes; else the one raced longest ago. Roomier tracks come first. */
export function chooseTrack(
  settings: Settings,
  racers: readonly Member[],
  tracks: readonly TrackChoice[],
  /** The latest first. */
  racedHashes: readonly string[],
  random: Random,
): string {
  if (settings.track !== TRACK_BY_VOTE) return settings.track;
  const wantedSeats = Math.min(settings.seats, racers.length + settings.bots);
  const scores: ((track: TrackChoice) => number)[] = [
    ({ seats }) => Math.min(seats, racers.length),
    ({ hash }) => racers.filter(({ player }) => player.vote === hash).length,
    ({ seats }) => Math.min(seats, wantedSeats),
    ({ hash }) => (racedHashes.includes(hash) ? racedHashes.indexOf(hash) : racedHashes.length),
  ];
  let best = tracks;
  for (const score of scores) {
    const top = Math.max(...best.map(score));
    best = best.filter((track) => score(track) === top);
  }
  return pick(random, best).hash;
}
