import { LRUCache } from 'lru-cache';
import type { Track } from '#shared/track/track.ts';
import { JobQueue } from './job-queue.ts';
import { unpack } from './parcels.ts';

/** The most road that stays compiled while no room is on it. */
const IDLE_ROAD_M = 100_000;

/** Compiles each track once, off this thread. A track stays for as long as a room holds it, however full the cache. */
export class CompiledTracks {
  private readonly compiler = new JobQueue();
  private readonly pending = new Map<string, Promise<Track>>();
  private readonly alive = new Map<string, { track: WeakRef<Track>; text: string }>();
  private readonly recent = new LRUCache<string, Track>({
    maxSize: IDLE_ROAD_M,
    sizeCalculation: (track) => Math.ceil(track.lengthM + 1000),
  });

  peek(hash: string): Track | undefined {
    return this.recent.get(hash) ?? this.alive.get(hash)?.track.deref();
  }

  forgetUnused(): void {
    for (const [hash, { track }] of this.alive) if (!track.deref()) this.alive.delete(hash);
  }

  /** The files of the tracks still in memory, by hash. */
  texts(): Map<string, string> {
    return new Map([...this.alive].map(([hash, { text }]) => [hash, text]));
  }

  compile(hash: string, text: string): Promise<Track> {
    const known = this.peek(hash);
    if (known) return Promise.resolve(known);
    const track = this.pending.get(hash) ?? this.compileAnew(hash, text).finally(() => this.pending.delete(hash));
    this.pending.set(hash, track);
    return track;
  }

  close(): Promise<void> {
    return this.compiler.close();
  }

  private async compileAnew(hash: string, text: string): Promise<Track> {
    const track = await unpack<Track>(await this.compiler.run('compile', text));
    this.alive.set(hash, { track: new WeakRef(track), text });
    this.recent.set(hash, track);
    return track;
  }
}
