import { BOT_SKILLS, type Bot, botKeys, createBot } from '#shared/bots/bot.ts';
import { encodeInputs } from '#shared/protocol/input-log.ts';
import type { Settings } from '#shared/protocol/settings.ts';
import { createWorld } from '#shared/race/setup.ts';
import { step } from '#shared/race/step.ts';
import { type Input, InputKind } from '#shared/sim/input.ts';
import { TICKS_PER_SECOND } from '#shared/sim/time.ts';
import { Status, type World } from '#shared/sim/world.ts';
import type { Track } from '#shared/track/track.ts';
import type { Starter } from './line-up.ts';
import type { Member } from './member.ts';
import type { Driver, RaceRecorder } from './recording.ts';

/** A bot's seat can be taken until this long before the green light. */
const GRID_CLOSES_TICKS = TICKS_PER_SECOND;

export interface RacePlan {
  tick: number;
  startTick: number;
  settings: Settings;
  track: Track;
  starters: Starter[];
  seed: number;
}

/** One race: its world, and who presses the keys of each seat. */
export class Race {
  readonly world: World;
  readonly track: Track;
  readonly starters: Starter[];
  readonly openedOnTick: number;
  recorder: RaceRecorder | undefined;
  /** By seat. A seat whose player has left has neither a bot nor a member. */
  private readonly bots: (Bot | undefined)[];
  private readonly members: (Member | undefined)[];
  private readonly inputs: Input[] = [];
  /** The bots that gave their seats to people. */
  private readonly displaced = new Map<Member | undefined, { starter: Starter; bot?: Bot }>();

  constructor({ tick, startTick, settings, track, starters, seed }: RacePlan) {
    const { mode, laps, weapons, contact, botSkill } = settings;
    const presets = starters.map(({ preset }) => preset);
    this.world = createWorld({ tick, startTick, mode, laps, weapons, contact }, presets, track);
    this.track = track;
    this.openedOnTick = tick;
    this.starters = starters;
    this.members = starters.map(({ member }) => member);
    this.bots = starters.map(({ member }, seat) => (member ? undefined : createBot(seat, BOT_SKILLS[botSkill], seed)));
  }

  /** How many people could still take a bot's place on the grid. */
  get freeSeats(): number {
    return this.isGridOpen ? this.bots.filter(Boolean).length : 0;
  }

  get drivers(): Driver[] {
    return this.starters.map(({ name, colour, member }) => ({
      name,
      colour,
      bot: !member,
      identity: member?.identity,
    }));
  }

  isDriving(member: Member): boolean {
    const { seat } = member.player;
    return this.members[seat] === member && this.world.vehicles[seat].status === Status.racing;
  }

  /** Whether anyone else is driving, or has a finish that ending the race would take away. */
  mattersToOthers(member: Member): boolean {
    const { vehicles } = this.world;
    return this.starters.some(
      (other, seat) =>
        other.member && other.member !== member && (this.isDriving(other.member) || vehicles[seat].finishMs > 0),
    );
  }

  /** Needs a free seat, and gives its number. */
  replaceBot(starter: Starter): number {
    const seat = this.bots.findLastIndex(Boolean);
    this.displaced.set(starter.member, { starter: this.starters[seat], bot: this.bots[seat] });
    this.fill(seat, starter);
    return seat;
  }

  /** While the grid is open, gives a leaver's seat back to the bot that had it, and says which seat that is. */
  restoreBot(member: Member): number | undefined {
    const displaced = this.displaced.get(member);
    const seat = this.members.indexOf(member);
    this.displaced.delete(member);
    if (!displaced || seat < 0 || !this.isGridOpen) return undefined;
    this.fill(seat, displaced.starter, displaced.bot);
    return seat;
  }

  /** Applies a leave, a drop or a return to the member's vehicle, if they have one, on the next tick. */
  command(member: Member, kind: InputKind): void {
    const seat = this.members.indexOf(member);
    if (seat < 0) return;
    if (kind === InputKind.leave) this.members[seat] = undefined;
    this.inputs.push({ kind, seat, value: 0 });
  }

  /** Steps one tick, and gives its part of the log. */
  step(): string {
    const { world, track, inputs } = this;
    for (let seat = 0; seat < world.vehicles.length; seat++) {
      const bot = this.bots[seat];
      const keys = bot ? botKeys(bot, world, track) : this.members[seat]?.keys;
      if (keys !== undefined && keys !== world.vehicles[seat].keys)
        inputs.push({ kind: InputKind.keys, seat, value: keys });
    }
    const log = encodeInputs(inputs, world);
    const events = step(world, inputs, track);
    this.recorder?.tick(world, inputs, events);
    inputs.length = 0;
    return log;
  }

  private get isGridOpen(): boolean {
    return this.world.tick < this.world.startTick - GRID_CLOSES_TICKS;
  }

  private fill(seat: number, starter: Starter, bot?: Bot): void {
    this.bots[seat] = bot;
    this.members[seat] = starter.member;
    this.starters[seat] = starter;
    this.inputs.push({ kind: InputKind.join, seat, value: starter.preset });
  }
}
