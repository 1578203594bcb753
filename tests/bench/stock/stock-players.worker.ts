// The baseline's players: the same bots on the same light sockets, sending what the SDK's `input.send()` sends.
import { Decoder } from '@colyseus/schema';
import { InputEncoder } from '@colyseus/schema/input';
import { Protocol } from '@colyseus/sdk';
import { type LoadRoom, type RoomContext, runFleet } from '#server/loadtest/generator/fleet.ts';
import { Link, PROTOCOL_CODE_MASK } from '#server/loadtest/generator/link.ts';
import { reserveSeat } from '#server/loadtest/generator/matchmaking.ts';
import { BOT_SKILL } from '#server/loadtest/generator/pilot.ts';
import { Rota } from '#server/loadtest/generator/rota.ts';
import { noteError } from '#server/loadtest/tally.ts';
import { record } from '#server/metrics/histogram.ts';
import { type Bot, botKeys, createBot } from '#shared/bots/bot.ts';
import { fieldOf } from '#shared/bots/bot-race.ts';
import { createWorld } from '#shared/race/setup.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { Phase, type World } from '#shared/sim/world.ts';
import { COURSE, RACE } from '../load/course.ts';
import { copyMoving, copySlow, KeysInput, StockState } from './state.ts';

/** A room that takes inputs puts its time and the last input's number before each state. */
const TIMED = 0x80;
const TIMED_BYTES = 8;
const NO_CHANGE = [Protocol.ROOM_INPUT_RELIABLE];

const rota = new Rota(TICK_MS);

interface Player {
  link: Link;
  encoder: InputEncoder<KeysInput>;
  bot?: Bot;
}

class StockPlayers implements LoadRoom {
  private readonly state = new StockState();
  private readonly decoder = new Decoder(this.state);
  private readonly players: Player[] = [];
  private readonly stopTurns: () => void;
  private world: World | undefined;
  private patchAtMs = 0;
  private isClosed = false;

  constructor(
    private readonly size: number,
    private readonly context: RoomContext,
  ) {
    this.stopTurns = rota.add(size, (crew, crews, nowMs) => this.sendInputs(crew, crews, nowMs));
    this.fill().catch((error) => {
      noteError(context.tally, `A join failed: ${error.message}`);
      this.close();
    });
  }

  census() {
    const players = this.players.filter(({ link }) => link.status === 'open').length;
    const isRacing = this.state.phase === Phase.racing;
    return { players, racing: isRacing ? players : 0, starting: Number(!isRacing && !this.isClosed) };
  }

  close() {
    this.isClosed = true;
    this.stopTurns();
    for (const { link } of this.players) link.leave();
  }

  private async fill() {
    const [first, ...others] = fieldOf(this.context.plan.vehicle, this.size);
    const { inTurn } = this.context;
    const follow: Link['onMessage'] = (bytes, start, end) => this.receive(bytes.subarray(start, end));
    const code = await inTurn(() => this.join('create/race', first, follow));
    await Promise.all(others.map((preset) => inTurn(() => this.join(`joinById/${code}`, preset, () => {}))));
  }

  private async join(route: string, preset: number, onMessage: Link['onMessage']) {
    const { target, plan, tally } = this.context;
    const seat = await reserveSeat(target, route, { seats: this.size, preset });
    const onClose = (code: number) => noteError(tally, `A link closed with code ${code}`);
    const link = new Link(seat, plan, tally, { onMessage, onClose });
    await link.joined;
    this.players.push({ link, encoder: new InputEncoder(new KeysInput({ keys: 0 })) });
    if (this.isClosed) link.leave();
    return seat.code;
  }

  private receive(message: Buffer) {
    const code = message[0] & PROTOCOL_CODE_MASK;
    if (code !== Protocol.ROOM_STATE && code !== Protocol.ROOM_STATE_PATCH) return;
    const { state } = this;
    this.decoder.decode(message, { offset: message[0] & TIMED ? 1 + TIMED_BYTES : 1 });
    const nowMs = performance.now();
    if (this.world) record(this.context.tally.spreads.patchGapMs, nowMs - this.patchAtMs);
    this.patchAtMs = nowMs;
    if (state.tick === 0 || this.players.length < this.size) return;
    this.world ??= this.takeSeats();
    const { world } = this;
    world.tick = state.tick;
    world.phase = state.phase;
    state.vehicles.forEach((vehicle) => {
      copyMoving(vehicle, world.vehicles[vehicle.seat]);
      copySlow(vehicle, world.vehicles[vehicle.seat]);
    });
  }

  private takeSeats() {
    const presets: number[] = [];
    for (const player of this.players) {
      const { seat, preset } = this.state.vehicles.get(player.link.seat.playerId) ?? { seat: 0, preset: 0 };
      presets[seat] = preset;
      player.bot = createBot(seat, BOT_SKILL, Math.floor(Math.random() * 2 ** 31));
    }
    return createWorld(RACE, presets, COURSE);
  }

  private sendInputs(crew: number, crews: number, nowMs: number) {
    const { world } = this;
    if (!world) return;
    for (let number = crew; number < this.size; number += crews) {
      const { link, encoder, bot } = this.players[number];
      if (number > 0) link.socket.readLazily(nowMs);
      const keys = botKeys(bot as Bot, world, COURSE);
      if (keys === encoder.instance.keys) {
        link.send(NO_CHANGE);
      } else {
        this.context.tally.counts.keyChanges++;
        encoder.instance.keys = keys;
        link.send([Protocol.ROOM_INPUT_RELIABLE, ...encoder.encode()]);
      }
    }
  }
}

runFleet(({ size }, context) => new StockPlayers(size, context));
