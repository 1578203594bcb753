import type { Command, Profile } from '#shared/protocol/messages.ts';
import { ChatLineState, PlayerState, type RoomState } from '#shared/protocol/state.ts';
import { NO_KEYS } from '#shared/sim/keys.ts';
import { TICKS_PER_SECOND } from '#shared/sim/time.ts';
import { KeyInbox } from './key-inbox.ts';
import type { Member } from './member.ts';

const READY_DEADLINE_TICKS = 30 * TICKS_PER_SECOND;
/** Long enough for a page to reload. */
const AWAY_TICKS = 10 * TICKS_PER_SECOND;
const CHAT_LINES_KEPT = 30;
const CHAT_TICKS_PER_LINE = TICKS_PER_SECOND;
const CHAT_BURST_LINES = 5;
/** A smaller change of ping is not worth sending to everyone. */
const PING_STEP_MS = 8;

const isAway = ({ player, droppedOnTick }: Member, tick: number): boolean =>
  !player.connected && tick - droppedOnTick >= AWAY_TICKS;

/** A command that the room turns down. Its message is for the player. */
export class CommandRefused extends Error {}

export interface Arrival {
  profile: Profile;
  identity?: string;
  spectate?: boolean;
}

/** The people in a room: who is here, who owns it, who is ready, and what they say. */
export class Lobby {
  /** In order of arrival. */
  members: Member[] = [];
  private chatLines = 0;
  /** The owner is idle, or only watching and got the room for want of anyone else. */
  private ownerIsStandIn = false;

  constructor(private readonly state: RoomState) {}

  /** Those who are here and have not chosen to watch. */
  get contenders(): Member[] {
    return this.members.filter(({ player }) => player.connected && !player.spectating);
  }

  add(id: string, { profile, identity, spectate = false }: Arrival): Member {
    const player = new PlayerState({ ...profile, spectating: spectate });
    const member: Member = {
      id,
      player,
      identity,
      inbox: new KeyInbox(),
      keys: NO_KEYS,
      activeOnTick: -1,
      droppedOnTick: 0,
      chatPaidTick: 0,
    };
    this.members.push(member);
    this.state.players.set(id, player);
    if (!this.state.ownerId && !spectate) this.passOwnership();
    return member;
  }

  remove(member: Member): void {
    this.members = this.members.filter((other) => other !== member);
    this.state.players.delete(member.id);
    if (this.state.ownerId !== member.id) return;
    this.state.ownerId = '';
    this.passOwnership();
  }

  /** An idle player watches from now on, and holds no one up. */
  bench(member: Member): void {
    member.player.assign({ spectating: true, ready: false });
    if (this.state.ownerId !== member.id) return;
    this.ownerIsStandIn = true;
    this.passOwnership();
  }

  /** The commands that any player may give. */
  apply(member: Member, command: Command, tick: number): void {
    const { player } = member;
    if (command.type === 'ready') player.assign({ ready: command.ready, spectating: false });
    else if (command.type === 'spectate') player.assign({ spectating: command.spectating, ready: false });
    else if (command.type === 'profile') player.assign(command.profile);
    else if (command.type === 'vote') player.vote = command.track;
    else if (command.type === 'chat') this.say(member, command.text, tick);
  }

  /** Called twice a second. */
  review(tick: number): void {
    const owner = this.members.find(({ id }) => id === this.state.ownerId);
    if (!owner || this.ownerIsStandIn || isAway(owner, tick)) this.passOwnership();
    if (this.state.stage === 'race') return;
    for (const { player, inbox } of this.members) {
      if (Math.abs(inbox.pingMs - player.pingMs) >= PING_STEP_MS) player.pingMs = inbox.pingMs;
    }
  }

  /** Between races: who should start one now, if anyone. Quick and solo rooms ask no one to be ready. */
  dueToRace(tick: number): Member[] {
    const { state, contenders } = this;
    const ready = contenders.filter(({ player }) => player.ready);
    const firstRace = state.raceNumber === 0 && (state.kind === 'quick' || state.kind === 'solo');
    const expected = this.members.filter((member) => !member.player.spectating && !isAway(member, tick));
    if (firstRace || (ready.length > 0 && expected.every(({ player }) => player.ready))) return expected;
    if (state.kind === 'quick') return tick >= state.startDeadlineTick ? contenders : [];
    if (ready.length === 0) state.startDeadlineTick = 0;
    else state.startDeadlineTick ||= tick + READY_DEADLINE_TICKS;
    if (ready.length === 0 || tick < state.startDeadlineTick) return [];
    for (const member of contenders) if (!member.player.ready) this.bench(member);
    return ready;
  }

  /** To someone who races, an owner who does keeping it. A watcher gets it only when it would otherwise be no one's. */
  private passOwnership(): void {
    const { state, contenders } = this;
    const heir =
      contenders.find(({ id }) => id === state.ownerId) ??
      contenders[0] ??
      this.members.find(({ player }) => player.connected && !state.ownerId);
    if (!heir || state.kind === 'quick') return;
    state.ownerId = heir.id;
    this.ownerIsStandIn = heir.player.spectating;
  }

  private say(member: Member, text: string, tick: number): void {
    const paidTick = Math.max(member.chatPaidTick, tick) + CHAT_TICKS_PER_LINE;
    if (paidTick - tick > CHAT_BURST_LINES * CHAT_TICKS_PER_LINE) {
      throw new CommandRefused('You are chatting too fast. Wait a moment.');
    }
    member.chatPaidTick = paidTick;
    const { name, colour } = member.player;
    this.state.chat.set(String(++this.chatLines), new ChatLineState({ name, colour, text }));
    if (this.chatLines > CHAT_LINES_KEPT) this.state.chat.delete(String(this.chatLines - CHAT_LINES_KEPT));
  }
}
