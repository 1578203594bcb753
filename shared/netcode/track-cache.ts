import { compileTrack } from '../track/compile.ts';
import type { TrackFile } from '../track/format.ts';
import type { Track } from '../track/track.ts';
import { STEP_TIMEOUT_MS } from './matchmaking.ts';

const MAX_TRACKS = 8;
/** A failure is remembered this long, since every patch asks again. */
const RETRY_AFTER_MS = 1000;
const MAX_TIMEOUT_MS = 160_000;

/** Fetches tracks from a server by their content hash, and compiles each once. */
export class TrackCache {
  private readonly loads = new Map<string, Promise<Track>>();
  private readonly tracks = new Map<string, Track>();
  /** Doubles each time that it runs out, so that a large track still arrives over a slow link. */
  private timeoutMs = STEP_TIMEOUT_MS;

  /** `baseUrl` is the game's address, ending in a slash. */
  constructor(private readonly baseUrl: string) {}

  /** The track, if it has loaded. */
  peek(hash: string): Track | undefined {
    return this.tracks.get(hash);
  }

  load(hash: string): Promise<Track> {
    const load = this.loads.get(hash) ?? this.fetchTrack(hash);
    this.loads.delete(hash);
    this.loads.set(hash, load);
    if (this.loads.size > MAX_TRACKS) {
      const [leastRecent] = this.loads.keys();
      this.loads.delete(leastRecent);
      this.tracks.delete(leastRecent);
    }
    return load;
  }

  private async fetchTrack(hash: string): Promise<Track> {
    const signal = AbortSignal.timeout(this.timeoutMs);
    try {
      const response = await fetch(new URL(`api/tracks/${encodeURIComponent(hash)}`, this.baseUrl), { signal });
      if (!response.ok) throw new Error(`The server could not give the track (status ${response.status}).`);
      const track = compileTrack((await response.json()) as TrackFile);
      this.tracks.set(hash, track);
      return track;
    } catch (error) {
      if (signal.aborted) this.timeoutMs = Math.min(2 * this.timeoutMs, MAX_TIMEOUT_MS);
      setTimeout(() => this.loads.delete(hash), RETRY_AFTER_MS);
      throw error;
    }
  }
}
