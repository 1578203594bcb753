import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Presence } from '@colyseus/core';
import { LRUCache } from 'lru-cache';
import { type Logger, pino } from 'pino';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { type ListedTrack, summarise, type TrackSummary } from '#shared/track/summary.ts';
import type { Track } from '#shared/track/track.ts';
import { cannot } from '../files.ts';
import { CompiledTracks } from './compiled-tracks.ts';
import { type FolderOptions, type RefusedFile, TrackFolder } from './folder.ts';
import { JobQueue } from './job-queue.ts';
import { type PeerNews, TrackPeers } from './peers.ts';

const REFRESH_MS = 5000;
/** How long a start waits for the host's tracks. Those of a large folder join the list as they pass their checks. */
const START_WAIT_MS = 10_000;
const BROUGHT = { max: 500, maxSize: 32_000_000, ttl: 6 * 3_600_000, updateAgeOnGet: true };

export interface LibraryOptions extends FolderOptions {
  /** Only in a cluster. */
  presence?: Presence;
}

/** Every track that this process can race: the built-in ones, the host's, and those that players bring. */
export class TrackLibrary {
  private readonly builtIn = Object.entries(BUILTIN_TRACKS).map(([id, file]) => {
    const track = compileTrack(file);
    return { track, text: JSON.stringify(file), listed: { id, builtIn: true, ...summarise(track) } };
  });
  private readonly checker = new JobQueue();
  private readonly compiled = new CompiledTracks();
  private readonly brought = new LRUCache<string, string>({ ...BROUGHT, sizeCalculation: (text) => text.length });
  private readonly folder: TrackFolder;
  private readonly peers: TrackPeers | undefined;
  private readonly log: Logger;
  private readonly timer = setInterval(() => this.refresh(), REFRESH_MS).unref();
  private scan: Promise<void> | undefined;
  private isClosed = false;

  private constructor({ presence, ...options }: LibraryOptions) {
    this.log = options.log;
    this.folder = new TrackFolder(options, Object.keys(BUILTIN_TRACKS), this.checker);
    this.peers = presence && new TrackPeers(presence, (news) => void this.hear(news).catch(this.warn));
  }

  static async open(options: LibraryOptions): Promise<TrackLibrary> {
    const library = new TrackLibrary(options);
    await mkdir(library.folder.path, { recursive: true }).catch(cannot(`make ${library.folder.path}`));
    await library.peers?.join();
    await Promise.race([library.refresh(), sleep(START_WAIT_MS, undefined, { ref: false })]);
    return library;
  }

  /** Looks through a data directory once, changing nothing, to see what a server would list. */
  static async read(dataDir: string): Promise<Pick<TrackLibrary, 'list' | 'refused'>> {
    const library = new TrackLibrary({ dataDir, log: pino({ enabled: false }), isReadOnly: true });
    await library.folder.scan().finally(() => library.close());
    return library;
  }

  /** The built-in tracks, then the host's by name. */
  list(): ListedTrack[] {
    const hosts = new Map([...(this.peers?.listed ?? []), ...this.ownList()].map((track) => [track.id, track]));
    const byName = [...hosts.values()].sort((a, b) => a.name.localeCompare(b.name));
    return [...this.builtIn.map(({ listed }) => listed), ...byName];
  }

  /** The files in this process's folder that are not listed, and why. */
  refused(): RefusedFile[] {
    return this.folder.refused();
  }

  /** The compiled track, which all rooms share. Clients can fetch it for as long as anything holds it. */
  async load(hash: string): Promise<Track | undefined> {
    const ready = this.builtIn.find(({ track }) => track.hash === hash)?.track ?? this.compiled.peek(hash);
    if (ready) return ready;
    const text = await this.text(hash);
    return text === undefined ? undefined : this.compiled.compile(hash, text);
  }

  /** The track's file as JSON. */
  async text(hash: string): Promise<string | undefined> {
    const builtIn = this.builtIn.find(({ track }) => track.hash === hash);
    return builtIn?.text ?? this.brought.get(hash) ?? this.ownTexts().get(hash) ?? this.peers?.fetch(hash);
  }

  /** Checks a player's track and keeps it for some hours, unlisted. Throws a `TrackError` that says what is wrong. */
  async bring(source: Blob, name = 'Untitled'): Promise<TrackSummary> {
    const { summary, text } = await this.checker.run('vet', { source, name });
    await this.peers?.offer(summary.hash, text);
    this.brought.set(summary.hash, text);
    return summary;
  }

  /** Checks a host's track, saves it and lists it. Throws a `TrackError` that says what is wrong. */
  async add(source: Blob, name = 'Untitled'): Promise<ListedTrack> {
    const track = await this.checker.run('vet', { source, name });
    const listed = this.list();
    const same = listed.find(({ hash }) => hash === track.summary.hash);
    if (same) return same;
    const id = await this.folder.save(
      track,
      listed.map(({ id }) => id),
    );
    await this.share().catch(this.warn);
    return { id, builtIn: false, ...track.summary };
  }

  /** Deletes a host's track, and says whether there was one. Rooms that are on it race on. */
  async remove(id: string): Promise<boolean> {
    const listed = this.list().find((track) => track.id === id);
    if (!listed) return false;
    if (listed.builtIn) throw new TrackError('A built-in track cannot be removed.');
    await this.peers?.tell({ remove: id });
    await this.hear({ remove: id });
    if (this.peers) this.peers.listed = this.peers.listed.filter((track) => track.id !== id);
    return true;
  }

  /** Looks at the folder and the other processes now, as it does by itself every few seconds. */
  async refresh(): Promise<void> {
    this.compiled.forgetUnused();
    const isScanning = this.scan !== undefined;
    this.scan ??= this.folder
      .scan()
      .catch(this.warn)
      .finally(() => {
        this.scan = undefined;
      });
    // Leases are renewed even while a long scan goes on.
    if (!isScanning) await this.scan;
    await this.share().catch(this.warn);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    await Promise.all([this.checker.close(), this.compiled.close(), this.peers?.leave().catch(this.warn)]);
  }

  private readonly warn = (error: unknown): void => {
    if (!this.isClosed) this.log.warn({ err: error }, 'could not refresh the tracks');
  };

  private ownList(): ListedTrack[] {
    return [...this.folder.tracks()].map(([id, { summary }]) => ({ id, builtIn: false, ...summary }));
  }

  private ownTexts(): Map<string, string> {
    const hosts = [...this.folder.tracks().values()].map(({ summary, text }) => [summary.hash, text] as const);
    return new Map([...hosts, ...this.compiled.texts()]);
  }

  private async hear({ remove }: PeerNews): Promise<void> {
    if (remove !== undefined) await this.folder.remove(remove);
    await this.peers?.exchange(this.ownList());
  }

  private async share(): Promise<void> {
    if (!this.peers || this.isClosed) return;
    for (const [hash, text] of new Map([...this.ownTexts(), ...this.brought.entries()]))
      await this.peers.offer(hash, text);
    await this.peers.exchange(this.ownList());
  }
}
