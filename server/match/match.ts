import { createRandom, type Random } from '#shared/math/random.ts';
import { TICKS_PER_PATCH } from '#shared/protocol/input-log.ts';
import type { KeyMessage } from '#shared/protocol/key-messages.ts';
import { writeKeyframe } from '#shared/protocol/keyframe.ts';
import type { Command, RoomListing } from '#shared/protocol/messages.ts';
import { DEFAULT_SETTINGS, type RoomKind, type Settings, TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { EntrantState, NO_SEAT, RoomState, SettingsState } from '#shared/protocol/state.ts';
import { InputKind } from '#shared/sim/input.ts';
import { TICK_MS, TICKS_PER_SECOND } from '#shared/sim/time.ts';
import { Phase } from '#shared/sim/world.ts';
import type { Track } from '#shared/track/track.ts';
import { counters } from './counters.ts';
import { KeyInbox } from './key-inbox.ts';
import { chooseTrack, lineUp, type Starter, starterFor, type TrackChoice } from './line-up.ts';
import { type Arrival, CommandRefused, Lobby } from './lobby.ts';
import type { Member } from './member.ts';
import { Race } from './race.ts';
import type { StartRecording } from './recording.ts';
import { publishResults } from './results.ts';

export const DEFAULT_KEYFRAME_TICKS = TICKS_PER_SECOND;
/** Between races a room speaks twice a second, which is enough to show that it is there. */
const IDLE_PATCH_TICKS = TICKS_PER_SECOND / 2;
const COUNTDOWN_TICKS = 4 * TICKS_PER_SECOND;
/** A quick race waits a little longer, for others to take the bots' seats. */
const QUICK_COUNTDOWN_TICKS = 6 * TICKS_PER_SECOND;
const RESULTS_TICKS = 15 * TICKS_PER_SECOND;
/** Longer than a seat is held, so that a hidden tab or a lost link alone never ends a run. */
const IDLE_RACER_TICKS = 90 * TICKS_PER_SECOND;
const LAGGING_MS = 2 * TICK_MS;
const LAGGING_SHOWN_TICKS = 3 * TICKS_PER_SECOND;
const SOLO_SETTINGS: Partial<Settings> = { mode: 'time-trial', seats: 1, bots: 0, series: 1 };

export interface MatchOptions {
  kind: RoomKind;
  settings?: Partial<Settings>;
  seed: number;
  /** An even number. At 2, every patch is a whole snapshot. */
  keyframeTicks?: number;
}

/** What a match needs from the world outside. */
export interface MatchHost {
  tracks: { list(): readonly TrackChoice[]; load(hash: string): Promise<Track | undefined> };
  startRecording?: StartRecording;
  /** Sends the state's changes to everyone, each with their ack. */
  publish(dueMs: number): void;
  kick(playerId: string): void;
  /** Its `listing`, its `freeSeats` or whether it is `racing` may have changed. */
  onChange(): void;
}

/** A room without sockets or timers: people come, keys arrive, ticks pass, and races follow one another. */
export class Match {
  readonly state: RoomState;
  readonly lobby: Lobby;
  race: Race | undefined;
  private tickNumber = 0;
  private log = '';
  private patchWanted = false;
  private keyframeWanted = false;
  private resultsEndTick = 0;
  private laggingEndTick = 0;
  private wasJoinable = false;
  private trackName = '';
  /** The next race, from when it is decided on until its track has loaded and a patch's tick comes. */
  private next: { racers: Member[]; track?: Track } | undefined;
  private readonly random: Random;
  private readonly keyframeTicks: number;

  constructor(
    { kind, settings, seed, keyframeTicks = DEFAULT_KEYFRAME_TICKS }: MatchOptions,
    private readonly host: MatchHost,
  ) {
    this.state = new RoomState({ kind, settings: new SettingsState({ ...DEFAULT_SETTINGS }) });
    this.lobby = new Lobby(this.state);
    this.random = createRandom(seed);
    this.keyframeTicks = keyframeTicks;
    this.configure(settings);
  }

  get racing(): boolean {
    return this.race !== undefined;
  }

  /** How many more people a quick room could put on a grid at once. */
  get freeSeats(): number {
    if (this.state.kind !== 'quick' || this.state.draining) return 0;
    if (this.state.raceNumber === 0) return this.state.settings.seats - this.lobby.contenders.length;
    return this.race?.freeSeats ?? 0;
  }

  get listing(): Omit<RoomListing, 'code' | 'hasPassword'> {
    const { kind, stage, players, settings, ownerId } = this.state;
    const ownerName = players.get(ownerId)?.name ?? '';
    return { kind, stage, ownerName, trackName: this.trackName, players: players.size, seats: settings.seats };
  }

  join(id: string, arrival: Arrival): Member {
    const member = this.lobby.add(id, arrival);
    if (!arrival.spectate) {
      if (this.race && this.freeSeats > 0) {
        const starter = starterFor(member, this.state.settings.classes);
        this.seat(starter, this.race.replaceBot(starter));
      } else if (this.state.kind === 'quick') {
        this.next?.racers.push(member);
      }
    }
    this.changed();
    return member;
  }

  leave(member: Member): void {
    this.race?.command(member, InputKind.leave);
    this.lobby.remove(member);
    this.changed();
  }

  /** A lost link keeps its seat. A new link starts with no keys down. */
  setConnected(member: Member, connected: boolean): void {
    member.player.connected = connected;
    member.inbox = new KeyInbox();
    member.droppedOnTick = this.tickNumber;
    this.race?.command(member, connected ? InputKind.return : InputKind.drop);
    this.changed();
  }

  /** Someone has been sent the whole state, and needs a world to start from. */
  requestKeyframe(): void {
    this.keyframeWanted = this.patchWanted = true;
  }

  receiveKeys(member: Member, message: KeyMessage, arrivedAtMs: number): void {
    if (member.inbox.receive(message, this.tickNumber + 1, arrivedAtMs)) member.activeOnTick = this.tickNumber;
  }

  /** Throws `CommandRefused`. */
  command(member: Member, command: Command): void {
    const ownersOnly = command.type === 'settings' || command.type === 'start' || command.type === 'kick';
    if (ownersOnly && this.state.ownerId !== member.id) throw new CommandRefused("Only the room's owner can do that.");
    if (command.type === 'settings') this.configure(command.settings);
    else if (command.type === 'start') this.startNow(member);
    else if (command.type === 'kick') this.host.kick(command.playerId);
    else this.lobby.apply(member, command, this.tickNumber);
    if (command.type === 'spectate' && command.spectating) this.race?.command(member, InputKind.leave);
    if (command.type === 'settings' || command.type === 'profile') this.host.onChange();
    this.patchWanted = true;
  }

  /** Runs the next tick, which was due at `dueMs`. */
  tick(dueMs: number, lateMs: number): void {
    const tick = ++this.tickNumber;
    for (const member of this.lobby.members) member.keys = member.inbox.take(tick);
    if (this.race) this.log += this.race.step();
    if (lateMs > LAGGING_MS) this.laggingEndTick = tick + LAGGING_SHOWN_TICKS;
    if (tick % TICKS_PER_PATCH !== 0) return;

    const reviewing = tick % IDLE_PATCH_TICKS === 0;
    if (reviewing) this.review();
    if (this.race) this.followRace(this.race);
    else if (reviewing || this.patchWanted) this.awaitRace();
    if (this.next?.track) this.startRace(this.next.racers, this.next.track);
    if (!this.race && !reviewing && !this.patchWanted) return;
    this.state.tick = tick;
    this.state.log = this.log;
    this.log = '';
    this.patchWanted = this.keyframeWanted = false;
    this.host.publish(dueMs);
  }

  /** The room is closing. Laps already driven are still recorded. */
  dispose(): void {
    if (this.race) this.closeRace(this.race);
  }

  private changed(): void {
    this.patchWanted = true;
    this.host.onChange();
  }

  private configure(settings: Partial<Settings> = {}): void {
    const { state } = this;
    if (settings.series !== undefined && settings.series !== state.settings.series) this.resetSeries();
    state.settings.assign({ ...settings, ...(state.kind === 'solo' && SOLO_SETTINGS) });
  }

  private resetSeries(): void {
    this.state.seriesRaces = 0;
    this.state.series.clear();
  }

  private review(): void {
    const { race, tickNumber: tick } = this;
    this.state.lagging = tick < this.laggingEndTick;
    this.lobby.review(tick);
    if (!race) return;
    for (const member of this.lobby.members) {
      const idleTicks = tick - Math.max(member.activeOnTick, race.world.startTick);
      if (idleTicks < IDLE_RACER_TICKS || !race.isDriving(member)) continue;
      race.command(member, InputKind.leave);
      this.lobby.bench(member);
    }
  }

  private followRace(race: Race): void {
    const over = race.world.phase === Phase.over;
    if (over || this.keyframeWanted || this.tickNumber - this.state.keyframe.tick >= this.keyframeTicks) {
      writeKeyframe(race.world, this.state.keyframe);
    }
    if (over) this.finishRace(race);
    else if (this.wasJoinable && this.freeSeats === 0) {
      this.wasJoinable = false;
      this.host.onChange();
    }
  }

  private awaitRace(): void {
    if (this.state.stage === 'results' && this.tickNumber >= this.resultsEndTick) {
      this.state.stage = 'lobby';
      this.changed();
    }
    if (!this.next && !this.state.draining) this.prepare(this.lobby.dueToRace(this.tickNumber));
  }

  private startNow(owner: Member): void {
    if (this.state.draining) throw new CommandRefused('The server is restarting, and starts no more races.');
    if (this.lobby.members.some((member) => member !== owner && this.race?.isDriving(member))) {
      throw new CommandRefused('Others are still racing.');
    }
    if (this.lobby.contenders.length === 0)
      throw new CommandRefused('Everyone is spectating, so there is no one to race.');
    if (!this.next) this.prepare(this.lobby.contenders);
  }

  private prepare(racers: Member[]): void {
    if (racers.length === 0) return;
    const { settings, trackHash } = this.state;
    const hash = chooseTrack(settings, racers, this.host.tracks.list(), trackHash, this.random);
    const next: typeof this.next = { racers };
    this.next = next;
    const settle = (track?: Track): void => {
      next.track = track;
      if (track) return;
      // The host has removed the track, or it never existed: the room carries on with the others.
      settings.track = TRACK_BY_VOTE;
      this.next = undefined;
    };
    this.host.tracks.load(hash).then(settle, () => settle());
  }

  private startRace(chosen: Member[], track: Track): void {
    const { state, tickNumber: tick } = this;
    const racers = chosen.filter(({ id, player }) => state.players.has(id) && !player.spectating);
    this.next = undefined;
    if (racers.length === 0 || state.draining) return;
    if (this.race) this.closeRace(this.race);
    if (state.seriesRaces >= state.settings.series) this.resetSeries();

    const starters = lineUp(racers, state.settings, track.grid.length, this.random);
    const startTick = tick + (state.kind === 'quick' ? QUICK_COUNTDOWN_TICKS : COUNTDOWN_TICKS);
    const seed = Math.floor(this.random() * 2 ** 31);
    const race = new Race({ tick, startTick, settings: state.settings, track, starters, seed });
    race.recorder = this.host.startRecording?.(race.world, track, state.kind);
    this.race = race;
    this.trackName = track.file.name;
    this.wasJoinable = true;

    state.raceNumber++;
    state.assign({ stage: 'race', trackHash: track.hash, startDeadlineTick: 0, saveStatus: '', replayId: '' });
    state.entrants.clear();
    state.results.clear();
    for (const { player } of this.lobby.members) player.assign({ seat: NO_SEAT, vote: '' });
    starters.forEach((starter, seat) => {
      state.entrants.push(new EntrantState());
      this.seat(starter, seat);
      if (starter.member && !starter.member.player.connected) race.command(starter.member, InputKind.drop);
    });
    writeKeyframe(race.world, state.keyframe);
    this.changed();
  }

  private seat({ name, colour, member }: Starter, seat: number): void {
    this.state.entrants[seat].assign({ name, colour, playerId: member?.id ?? '' });
    member?.player.assign({ seat, ready: false });
  }

  private finishRace(race: Race): void {
    const { state } = this;
    counters.racesFinished++;
    publishResults(race, state);
    this.closeRace(race);
    for (const member of this.lobby.members) {
      if (member.player.seat !== NO_SEAT && member.activeOnTick < race.openedOnTick) this.lobby.bench(member);
    }
    state.stage = 'results';
    this.resultsEndTick = this.tickNumber + RESULTS_TICKS;
    if (state.kind === 'quick') state.startDeadlineTick = this.resultsEndTick;
    this.changed();
  }

  private closeRace(race: Race): void {
    const { state } = this;
    const { raceNumber } = state;
    this.race = undefined;
    race.recorder?.finish(race.world, race.drivers, (saveStatus, replayId = '') => {
      if (state.raceNumber === raceNumber) state.assign({ saveStatus, replayId });
    });
  }
}
