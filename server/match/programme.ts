import { createRandom, type Random } from '#shared/math/random.ts';
import { type Settings, TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { EntrantState, NO_SEAT, type RoomState } from '#shared/protocol/state.ts';
import { InputKind } from '#shared/sim/input.ts';
import { TICKS_PER_SECOND } from '#shared/sim/time.ts';
import { Phase } from '#shared/sim/world.ts';
import type { Track } from '#shared/track/track.ts';
import { counters } from './counters.ts';
import { chooseTrack, lineUp, type Starter, starterFor, type TrackChoice } from './line-up.ts';
import { CommandRefused, type Lobby } from './lobby.ts';
import type { Member } from './member.ts';
import { Race } from './race.ts';
import type { StartRecording } from './recording.ts';
import { publishResults, resetSeries } from './results.ts';

const COUNTDOWN_TICKS = 4 * TICKS_PER_SECOND;
/** A quick race waits a little longer, for others to take the bots' seats. */
const QUICK_COUNTDOWN_TICKS = 6 * TICKS_PER_SECOND;
const RESULTS_TICKS = 15 * TICKS_PER_SECOND;
/** Longer than a seat is held, so that a hidden tab or a lost link alone never ends a run. */
const IDLE_RACER_TICKS = 90 * TICKS_PER_SECOND;
/** A second press within this time is the same wish, and each start costs everyone a whole world. */
const RESTART_TICKS = TICKS_PER_SECOND;
const TRACKS_REMEMBERED = 20;
const SOLO_SETTINGS: Partial<Settings> = { mode: 'time-trial', seats: 1, bots: 0, series: 1 };

export interface ProgrammeHost {
  tracks: { list(): readonly TrackChoice[]; load(hash: string): Promise<Track | undefined> };
  startRecording?: StartRecording;
  /** The stage has changed, or the grid has closed. */
  onChange(): void;
}

/** A room's races, one after another: when each starts, on what track, with whom, and how it ends. */
export class Programme {
  race: Race | undefined;
  trackName = '';
  private racedHashes: string[] = [];
  private resultsEndTick = 0;
  private gridWasOpen = false;
  /** The next race, from when it is decided on until its track has loaded and a patch's tick comes. */
  private next: { racers: Member[]; track?: Track } | undefined;
  private readonly random: Random;

  constructor(
    private readonly state: RoomState,
    private readonly lobby: Lobby,
    private readonly host: ProgrammeHost,
    seed: number,
  ) {
    this.random = createRandom(seed);
  }

  /** How many more people a quick room could put on a grid at once. */
  get freeSeats(): number {
    if (this.state.kind !== 'quick' || this.state.draining) return 0;
    if (this.state.raceNumber === 0) return this.state.settings.seats - this.lobby.contenders.length;
    return this.race?.freeSeats ?? 0;
  }

  configure(settings: Partial<Settings> = {}): void {
    const { state } = this;
    if (settings.series !== undefined && settings.series !== state.settings.series) resetSeries(state);
    state.settings.assign({ ...settings, ...(state.kind === 'solo' && SOLO_SETTINGS) });
  }

  /** In a quick room, a newcomer takes a bot's seat or a place in the race that is about to start. */
  admit(member: Member): void {
    if (this.race && this.freeSeats > 0) {
      const starter = starterFor(member, this.state.settings.classes);
      this.seat(starter, this.race.replaceBot(starter));
    } else if (this.state.kind === 'quick') {
      this.next?.racers.push(member);
    }
  }

  /** Takes a member out of the race for good. */
  release(member: Member): void {
    const { race } = this;
    const seat = race?.restoreBot(member);
    if (race && seat !== undefined) {
      this.seat(race.starters[seat], seat);
      member.player.seat = NO_SEAT;
    } else {
      race?.command(member, InputKind.leave);
    }
  }

  startNow(owner: Member): void {
    const { race } = this;
    const { contenders } = this.lobby;
    if (this.state.draining) throw new CommandRefused('The server is restarting, and starts no more races.');
    if (race?.mattersToOthers(owner))
      throw new CommandRefused('Others are still racing, or waiting for their results.');
    if (race && race.world.tick - race.openedOnTick < RESTART_TICKS) return;
    if (contenders.length === 0) throw new CommandRefused('Everyone is spectating, so there is no one to race.');
    if (!this.next) this.prepare(contenders);
  }

  /** On a patch's tick between races. */
  awaitRace(tick: number): void {
    if (this.state.stage === 'results' && tick >= this.resultsEndTick) {
      this.state.stage = 'lobby';
      this.host.onChange();
    }
    if (!this.next && !this.state.draining) this.prepare(this.lobby.dueToRace(tick));
  }

  /** On every patch's tick. */
  advance(tick: number): void {
    if (this.race && this.isDone(this.race)) this.finish(this.race);
    if (this.next?.track) this.start(this.next.racers, this.next.track, tick);
    if (this.gridWasOpen && this.freeSeats === 0) {
      this.gridWasOpen = false;
      this.host.onChange();
    }
  }

  retireIdlers(tick: number): void {
    const { race } = this;
    for (const member of this.lobby.members) {
      if (!race?.isDriving(member) || tick - Math.max(member.activeOnTick, race.world.startTick) < IDLE_RACER_TICKS)
        continue;
      race.command(member, InputKind.leave);
      this.lobby.bench(member);
    }
  }

  /** Ends the race where it stands. Laps already driven are still recorded. */
  closeRace(): void {
    const { race, state } = this;
    const { raceNumber } = state;
    this.race = undefined;
    race?.recorder?.finish(race.world, race.drivers, (saveStatus, replayId = '') => {
      if (state.raceNumber === raceNumber) state.assign({ saveStatus, replayId });
    });
  }

  /** No one who wants to race has to wait while bots alone drive out their laps. */
  private isDone(race: Race): boolean {
    const { members } = this.lobby;
    if (race.world.phase === Phase.over) return true;
    if (race.world.phase === Phase.countdown || race.world.endTick > 0) return false;
    return !members.some((member) => race.isDriving(member)) && members.some(({ player }) => player.ready);
  }

  private prepare(racers: Member[]): void {
    if (racers.length === 0) return;
    const { settings } = this.state;
    const hash = chooseTrack(settings, racers, this.host.tracks.list(), this.racedHashes, this.random);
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

  private start(chosen: Member[], track: Track, tick: number): void {
    const { state } = this;
    const racers = chosen.filter(({ id, player }) => state.players.has(id) && !player.spectating);
    this.next = undefined;
    if (racers.length === 0 || state.draining) return;
    this.closeRace();
    if (state.seriesRaces >= state.settings.series) resetSeries(state);

    const starters = lineUp(racers, state.settings, track.grid.length, this.random);
    const startTick = tick + (state.kind === 'quick' ? QUICK_COUNTDOWN_TICKS : COUNTDOWN_TICKS);
    const seed = Math.floor(this.random() * 2 ** 31);
    const race = new Race({ tick, startTick, settings: state.settings, track, starters, seed });
    race.recorder = this.host.startRecording?.(race.world, track, state.kind);
    this.race = race;
    this.trackName = track.file.name;
    this.racedHashes = [...new Set([track.hash, ...this.racedHashes])].slice(0, TRACKS_REMEMBERED);
    this.gridWasOpen = true;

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
    this.host.onChange();
  }

  private seat({ name, colour, member }: Starter, seat: number): void {
    this.state.entrants[seat].assign({ name, colour, playerId: member?.id ?? '' });
    member?.player.assign({ seat, ready: false });
  }

  private finish(race: Race): void {
    const { state } = this;
    counters.racesFinished++;
    publishResults(race, state);
    this.closeRace();
    for (const member of this.lobby.members) {
      const { seat, ready } = member.player;
      if (seat !== NO_SEAT && !ready && member.activeOnTick < race.openedOnTick) this.lobby.bench(member);
    }
    state.stage = 'results';
    this.resultsEndTick = race.world.tick + RESULTS_TICKS;
    if (state.kind === 'quick') state.startDeadlineTick = this.resultsEndTick;
    this.host.onChange();
  }
}
