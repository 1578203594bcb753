import { setTimeout as sleep } from 'node:timers/promises';
import type { FleetSetup, RoomOrder } from './generator/fleet.ts';
import { Generators } from './generators.ts';
import { builtWorker } from './own-server.ts';
import { type Figures, figuresOf, joinReadings, type Reading } from './reading.ts';
import { ServerWatch } from './server-watch.ts';

const SAMPLE_MS = 1000;
/** With no further room's race starting for this long, the rest are given up on. */
const MAX_START_S = 30;

export type Activity = 'joining' | 'measuring';

/** One second of a run. */
export interface Point extends Figures {
  atS: number;
  activity: Activity;
}

export interface LoadOptions extends FleetSetup {
  threads: number;
  /** The threads' program, if not the usual virtual players. */
  generatorFile?: string;
  /** Ends every wait at once. What was measured until then stands. */
  signal?: AbortSignal;
  onPoint?(point: Point): void;
}

/** A load on a server that can be raised, lowered and measured. */
export class Load {
  readonly timeline: Point[] = [];
  /** Everything since the start. */
  whole: Reading | undefined;
  readonly watch: ServerWatch | undefined;

  private readonly generators: Generators;
  private readonly rooms: RoomOrder[] = [];
  private burstRooms: RoomOrder[] = [];
  private roomsMade = 0;
  private startMs = 0;
  private sampledAtMs = 0;

  /** The clock starts once the threads are ready, so that their own start shows in no figure. */
  static async start(options: LoadOptions): Promise<Load> {
    const load = new Load(options);
    await load.generators.report();
    await load.watch?.read();
    load.startMs = load.sampledAtMs = performance.now();
    return load;
  }

  private constructor(private readonly options: LoadOptions) {
    const { target, plan, trackHashes, threads, generatorFile = builtWorker('generator') } = options;
    this.generators = new Generators(generatorFile, threads, { target, plan, trackHashes });
    this.watch = target.token ? new ServerWatch(target) : undefined;
  }

  private get elapsedS(): number {
    return (performance.now() - this.startMs) / 1000;
  }

  get isStopped(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  /** Opens or closes rooms until there are this many players, and waits until all of them race. */
  async resize(players: number, code?: string): Promise<void> {
    while (this.size > players) this.generators.close((this.rooms.pop() as RoomOrder).id);
    let isJoining = true;
    const joining = this.openRooms(players, code).then(() => {
      isJoining = false;
    });
    while (isJoining) await this.sample('joining');
    await joining;
    let fewestStarting = Infinity;
    for (let untilS = Infinity; fewestStarting > 0 && this.elapsedS < untilS && !this.isStopped; ) {
      const { starting } = (await this.sample('joining')).census;
      if (starting < fewestStarting) untilS = this.elapsedS + MAX_START_S;
      fewestStarting = Math.min(fewestStarting, starting);
    }
  }

  /** This many players join at once, and those of the last burst leave. */
  burst(players: number): void {
    for (const { id } of this.burstRooms) this.generators.close(id);
    this.burstRooms = [];
    for (let left = players; left > 0; left -= this.options.plan.roomSize) {
      this.burstRooms.push(this.openRoom(left, { isBurst: true }));
    }
  }

  /** What happens in the next `seconds`. `eachSecond` is called at the start of each, counting from 0. */
  async measure(seconds: number, eachSecond?: (second: number) => void): Promise<Reading> {
    let reading: Reading | undefined;
    let second = 0;
    do {
      eachSecond?.(second++);
      reading = joinReadings(reading, await this.sample('measuring'));
    } while (Math.round(reading.seconds) < seconds && !this.isStopped);
    return reading;
  }

  stop(): Promise<void> {
    return this.generators.stop();
  }

  private get size(): number {
    return this.rooms.reduce((sum, { size }) => sum + size, 0);
  }

  private async openRooms(players: number, code: string | undefined): Promise<void> {
    while (this.size < players && !this.isStopped) {
      const room = this.openRoom(players - this.size, { isBurst: false, code });
      this.rooms.push(room);
      await this.pause((room.size * 1000) / this.options.plan.joinRate);
    }
  }

  private openRoom(players: number, how: Pick<RoomOrder, 'isBurst' | 'code'>): RoomOrder {
    const order = { id: this.roomsMade++, size: Math.min(players, this.options.plan.roomSize), ...how };
    this.generators.open(order);
    return order;
  }

  private async sample(activity: Activity): Promise<Reading> {
    await this.pause(this.sampledAtMs + SAMPLE_MS - performance.now());
    const nowMs = performance.now();
    const seconds = (nowMs - this.sampledAtMs) / 1000;
    this.sampledAtMs = nowMs;
    const [report, server] = await Promise.all([this.generators.report(), this.watch?.read()]);
    const reading = { ...report, seconds, server };
    this.whole = joinReadings(this.whole, reading);
    const point = { atS: (nowMs - this.startMs) / 1000, activity, ...figuresOf(reading) };
    this.timeline.push(point);
    this.options.onPoint?.(point);
    return reading;
  }

  private async pause(ms: number): Promise<void> {
    await sleep(Math.max(0, ms), undefined, { signal: this.options.signal }).catch(() => {});
  }
}
