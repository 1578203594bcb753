import { MAX_LEAD_TICKS } from '../protocol/key-queue.ts';
import { NO_SEAT, type RoomState } from '../protocol/state.ts';
import { TICK_MS } from '../sim/time.ts';
import type { World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { ConfirmedWorld } from './confirmed.ts';
import type { Correction, RaceFrame } from './frame.ts';
import { findCorrections, Prediction } from './predictor.ts';
import { Uplink } from './uplink.ts';

/** The whole client without a screen, a socket or a clock of its own: browsers, tests and load tests all run it. */
export class RaceClient {
  readonly uplink: Uplink;
  readonly confirmed = new ConfirmedWorld();
  seat = NO_SEAT;
  /** How often the server moved our own vehicle, and how far the last time. */
  ownCorrections = 0;
  lastOwnCorrectionM = 0;

  private trackHash = '';
  private raceNumber = 0;
  private running = false;
  private prediction: Prediction | undefined;
  /** The last world drawn, kept from when a patch outdates it until the next frame. */
  private shown: World | undefined;

  /** `findTrack` gives nothing while the track is loading. */
  constructor(
    send: (bytes: Uint8Array) => void,
    private readonly findTrack: (hash: string) => Track | undefined,
  ) {
    this.uplink = new Uplink(send);
  }

  receivePatch(state: RoomState, playerId: string, nowMs: number): void {
    this.shown = state.raceNumber === this.raceNumber ? (this.prediction?.current ?? this.shown) : undefined;
    this.prediction = undefined;
    this.raceNumber = state.raceNumber;
    this.trackHash = state.trackHash;
    this.running = state.stage === 'race';
    this.seat = state.players.get(playerId)?.seat ?? NO_SEAT;
    this.confirmed.receivePatch(state, this.findTrack(this.trackHash));
    this.uplink.receivePatch(state.tick, nowMs);
  }

  /** The race as it should be drawn now. There is none before a room's first race, or until its track has loaded. */
  frame(nowMs: number): RaceFrame | undefined {
    const track = this.findTrack(this.trackHash);
    const confirmed = this.confirmed.world;
    if (!track || !confirmed) return undefined;
    this.confirmed.catchUp(track);
    // Between races the last instant stays on the screen.
    const stoppedTick = Math.max(confirmed.tick, (this.shown ?? this.prediction?.current)?.tick ?? 0);
    const ticks = this.running ? this.uplink.timeMs(nowMs) / TICK_MS : stoppedTick;
    // A joiner's first keyframe comes with the next patch; until then an older world would only mislead.
    if (ticks - confirmed.tick > MAX_LEAD_TICKS) return undefined;

    this.prediction ??= new Prediction(confirmed, track, this.seat, this.uplink);
    const corrections = this.reconcile(this.prediction);
    this.prediction.runTo(Math.floor(ticks));
    const { previous, current } = this.prediction;
    return { track, previous, current, blend: this.running ? ticks % 1 : 1, confirmed, corrections };
  }

  private reconcile(prediction: Prediction): Correction[] {
    const { shown } = this;
    this.shown = undefined;
    if (!shown || shown.tick < prediction.current.tick) return [];
    prediction.runTo(shown.tick);
    const corrections = findCorrections(shown, prediction.current);
    const own = corrections.find(({ seat }) => seat === this.seat);
    if (own) {
      this.ownCorrections++;
      this.lastOwnCorrectionM = Math.sqrt(own.xM * own.xM + own.yM * own.yM);
    }
    return corrections;
  }
}
