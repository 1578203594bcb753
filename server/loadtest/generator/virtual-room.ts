import { setTimeout as sleep } from 'node:timers/promises';
import { fieldOf } from '#shared/bots/bot-race.ts';
import { pick } from '#shared/math/random.ts';
import type { TrackCache } from '#shared/netcode/track-cache.ts';
import { Farewell, RoomName, VERSION } from '#shared/protocol/codes.ts';
import type { JoinOptions } from '#shared/protocol/messages.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { Phase } from '#shared/sim/world.ts';
import { record } from '../../metrics/histogram.ts';
import { noteError } from '../tally.ts';
import type { Census, LoadRoom, RoomContext, RoomOrder } from './fleet.ts';
import { FullPlayer } from './full-player.ts';
import { JoinRefused } from './matchmaking.ts';
import { DECISION_MS, Pilot } from './pilot.ts';
import { LightPlayer, type LossListener, type VirtualPlayer } from './player.ts';
import type { Rota } from './rota.ts';

/** Slower work, such as saying `ready`, is done once a second. */
const TURNS_PER_REVIEW = 1000 / DECISION_MS;
/** A prediction costs as much as all the rest of a turn, so only this share of turns makes one. */
const PROBE_SHARE = 0.1;
/** As long as a browser waits before it gives a link up. */
const MAX_SILENCE_S = 3;
/** No fault of the server's. */
const OUT_OF_SOCKETS = ['EMFILE', 'ENFILE', 'EADDRNOTAVAIL'];
const MAX_DROP_MS = 2000;
/** Of the players who churn. The others lose their link and come back. */
const LEAVING_SHARE = 0.3;
const VANISHING_SHARE = 0.1;

/** One room's virtual players, from their joining through race after race. */
export class VirtualRoom implements LoadRoom {
  private readonly leader: FullPlayer;
  private readonly pilot: Pilot;
  private players: VirtualPlayer[] = [];
  private arrivals = 0;
  private status: 'filling' | 'filled' | 'closed' = 'filling';
  private hasRaced = false;
  private isStarved = false;
  private turns = 0;
  private reviewedTick = 0;
  private silentS = 0;
  private readonly stopTurns: () => void;

  constructor(
    private readonly order: RoomOrder,
    private readonly context: RoomContext,
    tracks: TrackCache,
    rota: Rota,
  ) {
    this.leader = new FullPlayer(context, this.onLoss, tracks);
    this.pilot = new Pilot(this.leader);
    this.stopTurns = rota.add(order.size, (crew, crews, nowMs) => this.takeTurn(crew, crews, nowMs));
    void this.fill();
  }

  census(): Census {
    const connected = this.players.filter((player) => player.isConnected);
    return {
      players: connected.length,
      racing: this.isRacing ? connected.filter(({ bot }) => bot).length : 0,
      starting: Number(!this.hasRaced && this.status !== 'closed'),
      starved: Number(this.isStarved),
    };
  }

  close(): void {
    this.status = 'closed';
    this.stopTurns();
    for (const player of this.players.splice(0)) player.leave();
  }

  private get isRacing(): boolean {
    return this.leader.state.stage === 'race' && this.leader.client.confirmed.world?.phase === Phase.racing;
  }

  private async fill(): Promise<void> {
    const { size, isBurst, code } = this.order;
    const { laps, track, vehicle, joinRate } = this.context.plan;
    const settings = { seats: size, bots: 0, laps, track, classes: vehicle };
    const create: JoinOptions['create'] = { kind: 'private', loadTest: true, settings };
    if (!(await this.admit(this.leader, code ? `joinById/${code}` : `create/${RoomName.race}`, create))) {
      this.close();
      return;
    }
    const joins = Array.from({ length: size - 1 }, async (_, index) => {
      if (!isBurst) await sleep((index * 1000) / joinRate);
      await this.addLightPlayer();
    });
    await Promise.all(joins);
    if (this.status === 'filling') this.status = 'filled';
  }

  private async addLightPlayer(): Promise<void> {
    const { leader } = this;
    await this.admit(new LightPlayer(this.context, this.onLoss, leader.uplink), `joinById/${leader.link?.seat.code}`);
  }

  private admit(player: VirtualPlayer, route: string, create?: JoinOptions['create']): Promise<boolean> {
    const join = (): Promise<boolean> => this.join(player, route, create);
    return this.order.isBurst ? join() : this.context.inTurn(join);
  }

  private async join(player: VirtualPlayer, route: string, create: JoinOptions['create']): Promise<boolean> {
    if (this.status === 'closed') return false;
    const { plan, tally } = this.context;
    const number = this.arrivals++;
    const vehicle = HANDLING.presets[fieldOf(plan.vehicle, 1, number)[0]].id;
    const options: JoinOptions = {
      version: VERSION,
      profile: { name: `Load ${number}`, colour: 0x3e9bff, vehicle },
      create,
    };
    const startMs = performance.now();
    this.players.push(player);
    try {
      await player.connect(route, options);
      tally.counts.joins++;
      record(tally.spreads.joinMs, performance.now() - startMs);
      return true;
    } catch (error) {
      this.forget(player);
      if (error instanceof JoinRefused && this.order.isBurst) tally.counts.refusals++;
      else this.complain(`A join ${error instanceof JoinRefused ? 'was refused' : 'failed'}`, (error as Error).message);
      return false;
    }
  }

  private takeTurn(crew: number, crews: number, nowMs: number): void {
    if (!this.leader.isConnected) return;
    this.pilot.drive(this.players, crew, crews, nowMs);
    if (crew > 0) return;
    if (Math.random() < PROBE_SHARE) this.leader.probe.sample(nowMs);
    this.hasRaced ||= this.isRacing;
    if (this.status !== 'filled') return;
    if (this.turns++ % TURNS_PER_REVIEW === 0) this.review();
    const churnPerTurn = (this.order.size * (this.context.plan.churnPercent / 100) * DECISION_MS) / 60_000;
    if (this.hasRaced && Math.random() < churnPerTurn) this.churn(pick(Math.random, this.players));
  }

  private review(): void {
    const { leader } = this;
    this.silentS = leader.state.tick === this.reviewedTick ? this.silentS + 1 : 0;
    this.reviewedTick = leader.state.tick;
    if (leader.uplink.clock.synced) record(this.context.tally.spreads.pingMs, leader.uplink.pingMs);
    if (this.silentS >= MAX_SILENCE_S) {
      this.complain('A room went silent', `no patch for ${MAX_SILENCE_S} s`);
      this.replace(leader);
    } else if (leader.state.stage !== 'race') {
      this.getReady();
    }
  }

  private getReady(): void {
    for (const player of this.players) {
      const isReady = this.leader.state.players.get(player.link?.seat.playerId ?? '')?.ready;
      if (player.isConnected && !isReady) player.command({ type: 'ready', ready: true });
    }
  }

  private churn(player: VirtualPlayer): void {
    if (this.status === 'closed' || !player.isConnected) return;
    const { counts } = this.context.tally;
    const draw = Math.random();
    if (draw < LEAVING_SHARE) {
      counts.leaves++;
      this.replace(player);
      return;
    }
    counts.drops++;
    player.link?.cut();
    if (draw < LEAVING_SHARE + VANISHING_SHARE) this.replace(player);
    else void this.comeBack(player);
  }

  private async comeBack(player: VirtualPlayer): Promise<void> {
    await sleep(Math.random() * MAX_DROP_MS);
    try {
      // Even in a room that has closed since, so that it can leave properly and free its seat.
      await player.reconnect();
      this.context.tally.counts.reconnects++;
    } catch (error) {
      this.complain('A reconnection failed', (error as Error).message);
      this.replace(player);
    }
  }

  private readonly onLoss: LossListener = (player, code, reason) => {
    // A server that restarts sends everyone away between two races, and they follow the full player to another.
    const isShutdown = code === Farewell.shutdown;
    if (isShutdown && player !== this.leader) return;
    if (!isShutdown || this.leader.state.stage === 'race') this.complain(`A link closed with code ${code}`, reason);
    this.replace(player);
  };

  /** A newcomer takes a light player's place. The others cannot drive without the full one, so they go with it. */
  private replace(player: VirtualPlayer): void {
    if (this.status === 'closed') return;
    if (player === this.leader) {
      this.close();
      this.context.reopen(this.order);
    } else {
      this.forget(player);
      void sleep(Math.random() * MAX_DROP_MS).then(() => this.addLightPlayer());
    }
  }

  private forget(player: VirtualPlayer): void {
    player.leave();
    this.players = this.players.filter((other) => other !== player);
  }

  private complain(what: string, why: string): void {
    if (OUT_OF_SOCKETS.includes(why)) this.isStarved = true;
    else if (this.status !== 'closed') noteError(this.context.tally, why ? `${what}: ${why}` : what);
  }
}
