import { TICKS_PER_PATCH } from '#shared/protocol/input-log.ts';
import type { KeyMessage } from '#shared/protocol/key-messages.ts';
import { writeKeyframe } from '#shared/protocol/keyframe.ts';
import type { Command, RoomListing } from '#shared/protocol/messages.ts';
import { DEFAULT_SETTINGS, type RoomKind, type Settings } from '#shared/protocol/settings.ts';
import { RoomState, SettingsState } from '#shared/protocol/state.ts';
import { InputKind } from '#shared/sim/input.ts';
import { TICK_MS, TICKS_PER_SECOND } from '#shared/sim/time.ts';
import { KeyInbox } from './key-inbox.ts';
import { type Arrival, CommandRefused, Lobby } from './lobby.ts';
import type { Member } from './member.ts';
import { Programme, type ProgrammeHost } from './programme.ts';
import type { Race } from './race.ts';

const DEFAULT_KEYFRAME_TICKS = TICKS_PER_SECOND;
/** Between races a room speaks twice a second, which is enough to show that it is there. */
const IDLE_PATCH_TICKS = TICKS_PER_SECOND / 2;
const LAGGING_MS = 2 * TICK_MS;
const LAGGING_SHOWN_TICKS = 3 * TICKS_PER_SECOND;

export interface MatchOptions {
  kind: RoomKind;
  settings?: Partial<Settings>;
  seed: number;
  /** An even number. At 2, every patch is a whole snapshot. */
  keyframeTicks?: number;
}

/** What a match needs from outside. `onChange` says that its `listing` or `freeSeats` may have changed. */
export interface MatchHost extends ProgrammeHost {
  /** Sends the state's changes to everyone, each with their ack. */
  publish(dueMs: number): void;
  kick(playerId: string): void;
}

/** A room without sockets or timers: people come, keys arrive, ticks pass, and patches go out. */
export class Match {
  readonly state: RoomState;
  private readonly lobby: Lobby;
  private readonly programme: Programme;
  private readonly keyframeTicks: number;
  private tickNumber = 0;
  private log = '';
  private patchWanted = false;
  private keyframeDueTick = 0;
  private laggingEndTick = 0;

  constructor(
    { kind, settings, seed, keyframeTicks = DEFAULT_KEYFRAME_TICKS }: MatchOptions,
    private readonly host: MatchHost,
  ) {
    this.state = new RoomState({ kind, settings: new SettingsState({ ...DEFAULT_SETTINGS }) });
    this.lobby = new Lobby(this.state);
    this.programme = new Programme(this.state, this.lobby, { ...host, onChange: () => this.changed() }, seed);
    this.programme.configure(settings);
    this.keyframeTicks = keyframeTicks;
  }

  get race(): Race | undefined {
    return this.programme.race;
  }

  get racing(): boolean {
    return this.race !== undefined;
  }

  get freeSeats(): number {
    return this.programme.freeSeats;
  }

  get listing(): Omit<RoomListing, 'code' | 'hasPassword'> {
    const { kind, stage, players, settings, ownerId } = this.state;
    const ownerName = players.get(ownerId)?.name ?? '';
    const { trackName } = this.programme;
    return { kind, stage, ownerName, trackName, players: players.size, seats: settings.seats };
  }

  join(id: string, arrival: Arrival): Member {
    const member = this.lobby.add(id, arrival);
    if (!arrival.spectate) this.programme.admit(member);
    this.changed();
    return member;
  }

  leave(member: Member): void {
    this.programme.release(member);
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
    this.keyframeDueTick = 0;
    this.patchWanted = true;
  }

  receiveKeys(member: Member, message: KeyMessage, arrivedAtMs: number): void {
    if (member.inbox.receive(message, this.tickNumber + 1, arrivedAtMs)) member.activeOnTick = this.tickNumber;
  }

  /** Throws `CommandRefused`. */
  command(member: Member, command: Command): void {
    const ownersOnly = command.type === 'settings' || command.type === 'start' || command.type === 'kick';
    if (ownersOnly && this.state.ownerId !== member.id) throw new CommandRefused("Only the room's owner can do that.");
    if (command.type === 'settings') this.programme.configure(command.settings);
    else if (command.type === 'start') this.programme.startNow(member);
    else if (command.type === 'kick') this.host.kick(command.playerId);
    else this.lobby.apply(member, command, this.tickNumber);
    if (command.type === 'spectate' && command.spectating) this.programme.release(member);
    this.changed();
  }

  /** Runs the next tick, which was due at `dueMs`. */
  tick(dueMs: number, lateMs: number): void {
    const tick = ++this.tickNumber;
    const { race } = this.programme;
    for (const member of this.lobby.members) member.keys = member.inbox.take(tick);
    if (race) this.log += race.step();
    if (lateMs > LAGGING_MS) this.laggingEndTick = tick + LAGGING_SHOWN_TICKS;
    if (tick % TICKS_PER_PATCH !== 0) return;

    if (tick % IDLE_PATCH_TICKS === 0) this.review(tick);
    if (!race && this.patchWanted) this.programme.awaitRace(tick);
    this.programme.advance(tick);
    // A race's first and last patches are keyframes too.
    const shown = this.race ?? race;
    if (shown && (this.race !== race || tick >= this.keyframeDueTick)) {
      writeKeyframe(shown.world, this.state.keyframe);
      this.keyframeDueTick = tick + this.keyframeTicks;
    }
    if (shown || this.patchWanted) this.publish(dueMs);
  }

  dispose(): void {
    this.programme.closeRace();
  }

  private changed(): void {
    this.patchWanted = true;
    this.host.onChange();
  }

  private review(tick: number): void {
    this.state.lagging = tick < this.laggingEndTick;
    this.lobby.review(tick);
    this.programme.retireIdlers(tick);
    this.patchWanted = true;
  }

  private publish(dueMs: number): void {
    this.state.tick = this.tickNumber;
    this.state.log = this.log;
    this.log = '';
    this.patchWanted = false;
    this.host.publish(dueMs);
  }
}
