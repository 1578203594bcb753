import { Protocol } from '@colyseus/core';
import { Decoder } from '@colyseus/schema';
import { Match } from '#server/match/match.ts';
import { Scheduler } from '#server/match/scheduler.ts';
import { Wire } from '#server/rooms/wire.ts';
import { createRandom } from '#shared/math/random.ts';
import { RaceClient } from '#shared/netcode/race-client.ts';
import { decodeAck, decodeKeyMessage } from '#shared/protocol/key-messages.ts';
import { RoomState } from '#shared/protocol/state.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { BUILTIN_TRACKS, DEFAULT_TRACK_ID } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { FakeTime } from './fake-time.ts';
import { Path } from './path.ts';

const compiled = {};
export function builtinTrack(id = DEFAULT_TRACK_ID) {
  compiled[id] ??= compileTrack(BUILTIN_TRACKS[id]);
  return compiled[id];
}

/** The payloads of a run of unmasked WebSocket frames. */
function* payloads(bytes) {
  for (let at = 0; at < bytes.length; ) {
    const long = bytes[at + 1] === 126;
    const start = at + (long ? 4 : 2);
    at = start + (long ? bytes.readUInt16BE(at + 2) : bytes[at + 1]);
    yield bytes.subarray(start, at);
  }
}

/** The real scheduler, match and wire, and real headless clients, joined by simulated paths under a fake clock. */
export class SimulatedRoom {
  time = new FakeTime();
  kicked = [];
  #joins = 0;
  #lastTick = { tick: 0, dueMs: 0 };

  constructor({ seed = 1, kind = 'private', tracks = [builtinTrack()], settings, keyframeTicks, startRecording } = {}) {
    this.seed = seed;
    this.findTrack = (hash) => tracks.find((track) => track.hash === hash);
    this.wire = new Wire(
      () => this.match.requestKeyframe(),
      (socket) => socket,
    );
    this.match = new Match(
      { kind, settings, seed, keyframeTicks },
      {
        tracks: {
          list: () => tracks.map(({ hash, grid }) => ({ hash, seats: grid.length })),
          load: async (hash) => this.findTrack(hash),
        },
        startRecording,
        publish: (dueMs) => this.wire.publish(dueMs),
        kick: (id) => this.kicked.push(id),
        onChange() {},
      },
    );
    this.state = this.match.state;
    this.wire.reset(this.state);
    new Scheduler(undefined, this.time.timers).add({
      tick: (dueMs, lateMs) => {
        this.#lastTick = { tick: this.#lastTick.tick + 1, dueMs };
        this.match.tick(dueMs, lateMs);
      },
      fail(error) {
        throw error;
      },
    });
  }

  /** The room's own time, now. */
  get roomMs() {
    return this.#lastTick.tick * TICK_MS + this.time.nowMs - this.#lastTick.dueMs;
  }

  /** `clockRate` is how fast the client's clock runs. `up` and `down` describe the two `Path`s. */
  join({ vehicle = 'swift', spectate, clockRate = 1, up = { delayMs: () => 10 }, down = up, findTrack } = {}) {
    const id = `p${++this.#joins}`;
    const random = createRandom(this.seed, this.#joins);
    const clockStartMs = random() * 1e6;
    const member = this.match.join(id, { profile: { name: id, colour: 0, vehicle }, spectate });
    let socket = null;
    const player = {
      id,
      member,
      bytesDown: 0,
      nowMs: () => clockStartMs + this.time.nowMs * clockRate,
      client: new RaceClient((bytes) => player.sendBytes(bytes), findTrack ?? this.findTrack),
      frame: () => player.client.frame(player.nowMs()),
      setKeys: (keys) => player.client.uplink.setKeys(keys, player.nowMs()),
      command: (command) => this.match.command(member, command),
      sendBytes: (bytes) => socket.up(() => this.match.receiveKeys(member, decodeKeyMessage(bytes), this.time.nowMs)),
      /** Stops all traffic, with neither end told. */
      unplug: () => {
        socket.open = false;
      },
      drop: () => {
        player.unplug();
        player.client.uplink.restart();
        this.match.setConnected(member, false);
      },
      resume: () => {
        this.match.setConnected(member, true);
        connect();
      },
      leave: () => {
        player.unplug();
        this.match.leave(member);
      },
    };
    const connect = () => {
      socket = this.#connect(player, new Path(this.time, random, up), new Path(this.time, random, down));
    };
    connect();
    return player;
  }

  #connect(player, up, down) {
    player.state = new RoomState();
    const decoder = new Decoder(player.state);
    const receive = (message) => {
      if (message[0] === Protocol.ROOM_DATA_BYTES)
        return player.client.uplink.receiveAck(decodeAck(message.subarray(2)));
      decoder.decode(message, { offset: 1 });
      player.client.receivePatch(player.state, player.id, player.nowMs());
    };
    const socket = {
      open: true,
      userData: player.member,
      up: (run) => up.send(() => socket.open && run()),
      send(scratch, start, end) {
        const bytes = Buffer.from(scratch.subarray(start, end));
        player.bytesDown += bytes.length;
        down.send(() => socket.open && [...payloads(bytes)].forEach(receive));
        return socket.open;
      },
    };
    const fullState = this.wire.getFullState(socket);
    down.send(() => socket.open && receive(fullState));
    return socket;
  }
}
