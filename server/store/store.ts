import type { Logger } from 'pino';
import type { StartRecording } from '../match/recording.ts';
import { DEFAULT_REPLAY_CAP_MB, FOREIGN_DATABASE, type Home, locate, NEWER_DATABASE } from './location.ts';
import type { Operations } from './operations.ts';
import { recordRaces } from './recording.ts';
import { SaveQueue } from './save-queue.ts';
import { StorageThread } from './thread.ts';

const FLUSH_MS = 10_000;
/** SQLite's codes for trouble that may pass: a full or failing disk, or another process's lock. */
const PASSING_TROUBLE = /^SQLITE_(FULL|IOERR|BUSY)/;
const DAMAGE = /^SQLITE_(CORRUPT|NOTADB)/;

export interface StoreOptions extends Home {
  replayCapMb?: number;
  /** Races on other tracks are kept like those of a private room. By default every track is listed. */
  isListedTrack?: (hash: string) => boolean;
  log: Logger;
}

export interface StoreHealth {
  ok: boolean;
  engine: 'sqlite' | 'postgresql';
  problem?: string;
  /** Races waiting to be saved. */
  queued: number;
  /** Since this process started. */
  saved: number;
  lost: number;
  /** Unknown while the database is away. */
  replayBytes?: number;
  replayCapBytes: number;
}

export interface Store {
  /** Each call rejects while the database is away. */
  db: Operations;
  startRecording: StartRecording;
  /** For load tests: it records and packs each race like any other, and then saves nothing. */
  startRehearsal: StartRecording;
  /** Counters that are read without asking the database. */
  queue: Pick<SaveQueue, 'length' | 'saved' | 'lost' | 'problem'>;
  /** Never rejects. */
  health(): Promise<StoreHealth>;
  /** Gives the races that are waiting a few seconds to be saved. */
  close(): Promise<void>;
}

/** Rejects only for what waiting cannot mend. With the database away or the disk full, it opens and keeps trying. */
export async function openStore(options: StoreOptions): Promise<Store> {
  const { log, replayCapMb = DEFAULT_REPLAY_CAP_MB, isListedTrack = () => true } = options;
  const location = locate(options);
  const thread = new StorageThread(location, log);
  const db = thread.calls;
  const replayCapBytes = replayCapMb * 1e6;
  const queue = new SaveQueue((race) => db.saveRace(race, replayCapBytes), log);
  // A queue of their own, so that a load test crowds out no real race.
  const rehearsals = new SaveQueue((race) => db.discardRace(race).catch(() => {}), log.child({}, { level: 'silent' }));

  await db.storedReplayBytes().catch(async ({ message, cause }) => {
    const isWrongDatabase = message === NEWER_DATABASE || message === FOREIGN_DATABASE;
    if (!isWrongDatabase && ('url' in location || PASSING_TROUBLE.test(cause))) {
      return log.error({ problem: message }, 'the database cannot be used; races run, and are saved once it can');
    }
    await thread.close();
    const remedy = DAMAGE.test(cause) ? '. Restore a backup into a new --data-dir, or start afresh in one.' : '';
    throw new Error('file' in location ? `Cannot open ${location.file}: ${message}${remedy}` : message);
  });

  async function health(): Promise<StoreHealth> {
    const probe = await db.storedReplayBytes().then(
      (replayBytes) => ({ replayBytes, problem: queue.problem }),
      (error) => ({ problem: String(error.message) }),
    );
    const { length: queued, saved, lost } = queue;
    const engine = 'url' in location ? 'postgresql' : 'sqlite';
    return { ok: !probe.problem, engine, ...probe, queued, saved, lost, replayCapBytes };
  }

  return {
    db,
    queue,
    health,
    startRecording: recordRaces((race, report) => queue.add(race, report), isListedTrack),
    startRehearsal: recordRaces((race) => rehearsals.add(race, () => {}), isListedTrack),
    close: () => Promise.all([queue.close(FLUSH_MS), rehearsals.close(0)]).then(() => thread.close()),
  };
}
