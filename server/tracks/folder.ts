import { rm, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Logger } from 'pino';
import { toId } from '#shared/import/track-text.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { writeWhole } from '../files.ts';
import { idOf, namesIn, tracksPath } from './files.ts';
import type { JobQueue } from './job-queue.ts';
import type { VettedTrack } from './jobs.ts';

export interface RefusedFile {
  file: string;
  reason: string;
}

interface Entry {
  id: string;
  /** Changes whenever the file does. */
  stamp: string;
  track?: VettedTrack;
  reason?: string;
}

export interface FolderOptions {
  dataDir: string;
  log: Logger;
  /** Only looks, and leaves no note of its checks. */
  isReadOnly?: boolean;
}

/** The host's own tracks: a folder of files in any format that the importer reads. A file's name gives its id. */
export class TrackFolder {
  private readonly entries = new Map<string, Entry>();
  private changes: Promise<unknown> = Promise.resolve();
  readonly path: string;
  private readonly notesPath: string;

  constructor(
    private readonly options: FolderOptions,
    private readonly takenIds: string[],
    private readonly checker: JobQueue,
  ) {
    this.path = tracksPath(options.dataDir);
    this.notesPath = join(options.dataDir, 'track-checks');
  }

  /** By id. */
  tracks(): Map<string, VettedTrack> {
    return this.survey().tracks;
  }

  refused(): RefusedFile[] {
    return this.survey().refused;
  }

  /** Takes in the files that have come, changed or gone. */
  scan(): Promise<void> {
    return this.inTurn(async () => {
      const files = new Set(await namesIn(this.path));
      for (const file of this.entries.keys()) if (!files.has(file)) this.entries.delete(file);
      for (const file of files) await this.examine(file);
      if (!this.options.isReadOnly) await this.dropStaleNotes(files);
    });
  }

  /** Writes the track under its name, with a number if that is taken, and returns its id. */
  save(track: VettedTrack, otherIds: string[]): Promise<string> {
    return this.inTurn(async () => {
      const files = await namesIn(this.path);
      const taken = new Set([...this.takenIds, ...otherIds, ...files.map(idOf)]);
      const base = toId(track.summary.name).slice(0, 44).replace(/-$/, '');
      let id = base;
      for (let number = 2; taken.has(id); number++) id = `${base}-${number}`;
      await writeWhole(join(this.path, `${id}.json`), track.text);
      this.entries.set(`${id}.json`, { id, stamp: await this.stampOf(`${id}.json`), track });
      return id;
    });
  }

  remove(id: string): Promise<void> {
    return this.inTurn(async () => {
      const listed = this.tracks().get(id);
      for (const [file, entry] of this.entries) {
        if (!listed || entry.track !== listed) continue;
        await rm(join(this.path, file), { force: true });
        this.entries.delete(file);
      }
    });
  }

  private async dropStaleNotes(files: Set<string>): Promise<void> {
    const stale = (await namesIn(this.notesPath)).filter((file) => !files.has(file));
    for (const file of stale) await rm(join(this.notesPath, file), { force: true });
  }

  private inTurn<T>(change: () => Promise<T>): Promise<T> {
    const result = this.changes.then(change);
    this.changes = result.catch(() => {});
    return result;
  }

  private survey(): { tracks: Map<string, VettedTrack>; refused: RefusedFile[] } {
    const tracks = new Map<string, VettedTrack>();
    const refused: RefusedFile[] = [];
    for (const [file, { id, track, reason }] of [...this.entries].sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (track && !tracks.has(id)) tracks.set(id, track);
      else refused.push({ file, reason: reason ?? `Another file has the id "${id}". Rename this one.` });
    }
    return { tracks, refused };
  }

  /** Empty for what is not a file. */
  private async stampOf(file: string): Promise<string> {
    const stats = await stat(join(this.path, file)).catch(() => undefined);
    return stats?.isFile() ? `${stats.size} ${stats.ctimeMs}` : '';
  }

  private async examine(file: string): Promise<void> {
    const stamp = await this.stampOf(file);
    if (stamp === (this.entries.get(file)?.stamp ?? '')) return;
    const { log, isReadOnly = false } = this.options;
    const { name } = parse(file);
    const entry: Entry = { id: idOf(file), stamp };
    try {
      if (this.takenIds.includes(entry.id))
        throw new TrackError(`A built-in track has the id "${entry.id}". Rename the file.`);
      const note = { path: join(this.notesPath, file), isReadOnly };
      entry.track = await this.checker.run('vetFile', { path: join(this.path, file), name, note });
      log.info({ file, id: entry.id }, 'added a track');
    } catch (error) {
      if (Object(error).name === 'AbortError') throw error;
      entry.reason = (error as Error).message;
      log.warn({ file, reason: entry.reason }, 'left out a track file');
    }
    this.entries.set(file, entry);
  }
}
