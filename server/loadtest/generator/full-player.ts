import { Decoder } from '@colyseus/schema';
import { Protocol } from '@colyseus/sdk';
import { RaceClient } from '#shared/netcode/race-client.ts';
import type { TrackCache } from '#shared/netcode/track-cache.ts';
import type { Uplink } from '#shared/netcode/uplink.ts';
import { decodeAck } from '#shared/protocol/key-messages.ts';
import { RoomState } from '#shared/protocol/state.ts';
import type { Track } from '#shared/track/track.ts';
import { record } from '../../metrics/histogram.ts';
import { noteError } from '../tally.ts';
import { createDelayLine, type Delay } from './delay-line.ts';
import type { RoomContext } from './fleet.ts';
import { DATA_HEADER_BYTES, type LossListener, VirtualPlayer } from './player.ts';
import { PredictionProbe } from './prediction-probe.ts';

/** The one player of a room who runs what a browser runs, and so can tell whether the server's word adds up. */
export class FullPlayer extends VirtualPlayer {
  readonly client = new RaceClient(
    (bytes) => this.sendKeys(bytes),
    (hash) => (this.track?.hash === hash ? this.track : undefined),
  );
  readonly uplink: Uplink = this.client.uplink;
  readonly probe: PredictionProbe;
  state = new RoomState();
  /** The current race's, once it has loaded. */
  track: Track | undefined;

  private decoder = new Decoder(this.state);
  private readonly delay: Delay | undefined;
  private wantedHash = '';
  private racePatchAtMs: number | undefined;

  constructor(
    context: RoomContext,
    onLoss: LossListener,
    private readonly tracks: TrackCache,
  ) {
    super(context, onLoss);
    this.delay = createDelayLine(context.plan);
    this.probe = new PredictionProbe(this.client, context.tally);
  }

  override onMessage(bytes: Buffer, start: number, end: number): void {
    super.onMessage(bytes, start, end);
    if (bytes[start] === Protocol.ROOM_STATE_PATCH) this.noteGap();
    else if (bytes[start] === Protocol.ROOM_STATE) this.racePatchAtMs = undefined;
    if (this.delay) {
      const message = Buffer.from(bytes.subarray(start, end));
      this.delay(() => this.receive(message));
    } else {
      this.receive(bytes.subarray(start, end));
    }
  }

  override onClose(code: number, reason: string): void {
    if (this.delay) this.delay(() => super.onClose(code, reason));
    else super.onClose(code, reason);
  }

  /** Taken before any added latency, so that it tells of the server and the real network alone. */
  private noteGap(): void {
    const nowMs = performance.now();
    const isRacing = this.state.stage === 'race';
    if (isRacing && this.racePatchAtMs !== undefined) {
      record(this.context.tally.spreads.patchGapMs, nowMs - this.racePatchAtMs);
    }
    this.racePatchAtMs = isRacing ? nowMs : undefined;
  }

  private receive(message: Buffer): void {
    const [code] = message;
    if (code === Protocol.ROOM_DATA_BYTES) this.uplink.receiveAck(decodeAck(message.subarray(DATA_HEADER_BYTES)));
    if (code === Protocol.ROOM_STATE) {
      this.state = new RoomState();
      this.decoder = new Decoder(this.state);
    }
    if (code === Protocol.ROOM_STATE || code === Protocol.ROOM_STATE_PATCH) this.receivePatch(message);
  }

  private receivePatch(message: Buffer): void {
    const { state, client, context } = this;
    const wasRacing = state.stage === 'race';
    this.decoder.decode(message, { offset: 1 });
    if (state.trackHash !== this.wantedHash) this.loadTrack(state.trackHash);

    const { desyncs, keyframesChecked } = client.confirmed;
    if (this.track) this.probe.beforePatch(state, this.track);
    client.receivePatch(state, this.link?.seat.playerId ?? '', performance.now());
    this.probe.afterPatch();
    const { counts } = context.tally;
    counts.desyncs += client.confirmed.desyncs - desyncs;
    counts.keyframesChecked += client.confirmed.keyframesChecked - keyframesChecked;
    if (wasRacing && state.stage !== 'race') counts.races++;
  }

  private loadTrack(hash: string): void {
    this.wantedHash = hash;
    this.track = undefined;
    this.tracks.load(hash).then(
      (track) => {
        if (hash === this.wantedHash) this.track = track;
      },
      (error) => noteError(this.context.tally, `A track did not load: ${error.message}`),
    );
  }
}
