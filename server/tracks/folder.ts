import { readdir, rm, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Logger } from 'pino';
import { toId } from '#shared/import/track-text.ts';
import { TrackError } from '#shared/track/kinds.ts';
import { writeWhole } from './files.ts';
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

/** Hidden files, and what editors and Windows leave behind. */
const IGNORED = /^[.#]|~$|^(thumbs\.db|desktop\.ini)$|\.(md|bak|tmp|part|swp)$/i;

/** The host's own tracks: a folder of files in any format that the importer reads. A file's name gives its id. */
export class TrackFolder {
  private readonly entries = new Map<string, Entry>();
  private changes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly takenIds: string[],
    private readonly checker: JobQueue,
    private readonly log: Logger,
  ) {}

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
      const files = (await this.files()).filter((file) => !IGNORED.test(file));
      for (const file of this.entries.keys()) if (!files.includes(file)) this.entries.delete(file);
      for (const file of files.sort()) await this.examine(file);
    });
  }

  /** Writes the track under its name, with a number if that is taken, and returns its id. */
  save(track: VettedTrack, otherIds: string[]): Promise<string> {
    return this.inTurn(async () => {
      const files = await this.files();
      const taken = new Set([...this.takenIds, ...otherIds, ...files.map((file) => toId(parse(file).name))]);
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

  private files(): Promise<string[]> {
    return readdir(this.path).catch((error) => (error.code === 'ENOENT' ? [] : Promise.reject(error)));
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
    const { name } = parse(file);
    const entry: Entry = { id: toId(name), stamp };
    try {
      if (this.takenIds.includes(entry.id))
        throw new TrackError(`A built-in track has the id "${entry.id}". Rename the file.`);
      entry.track = await this.checker.run('vet', { source: join(this.path, file), name });
      this.log.info({ file, id: entry.id }, 'added a track');
    } catch (error) {
      if (Object(error).name === 'AbortError') throw error;
      entry.reason = (error as Error).message;
      this.log.warn({ file, reason: entry.reason }, 'left out a track file');
    }
    this.entries.set(file, entry);
  }
}
