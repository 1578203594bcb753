import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Presence } from '@colyseus/core';
import type { ListedTrack } from '#shared/track/summary.ts';

const PROCESSES = 'tracks:processes';
const NEWS = 'tracks:news';
const listKey = (process: string): string => `tracks:list:${process}`;
const fileKey = (hash: string): string => `tracks:file:${hash}`;

/** What a process shares lapses this long after it stops renewing it. */
const LEASE_S = 60;
const ANSWER_MS = 3000;

export interface PeerNews {
  /** The id of a track that every process is to delete. */
  remove?: string;
}

/** Redis holds commands for as long as it is away. */
async function promptly<T>(answer: Promise<T>): Promise<T> {
  const overdue = sleep(ANSWER_MS, undefined, { ref: false }).then(() => {
    throw new Error('Redis did not answer in time.');
  });
  return Promise.race([answer, overdue]);
}

/** Shares tracks among the processes of a cluster. Everything is leased, so it heals after a crash or an empty restart. */
export class TrackPeers {
  /** The other processes' listed tracks. */
  listed: ListedTrack[] = [];
  private readonly id = randomUUID();
  private announced = '';

  constructor(
    private readonly presence: Presence,
    private readonly onNews: (news: PeerNews) => void,
  ) {}

  private readonly hear = ({ from, ...news }: PeerNews & { from: string }): void => {
    if (from !== this.id) this.onNews(news);
  };

  async join(): Promise<void> {
    await promptly(this.presence.subscribe(NEWS, this.hear));
  }

  async leave(): Promise<void> {
    await promptly(Promise.resolve(this.presence.unsubscribe(NEWS, this.hear)));
  }

  async tell(news: PeerNews): Promise<void> {
    await promptly(Promise.resolve(this.presence.publish(NEWS, { ...news, from: this.id })));
  }

  fetch(hash: string): Promise<string | undefined> {
    return promptly(Promise.resolve(this.presence.get(fileKey(hash)))).then((text) => text ?? undefined);
  }

  async offer(hash: string, text: string): Promise<void> {
    const key = fileKey(hash);
    const isThere = await promptly(this.presence.exists(key));
    await promptly(
      Promise.resolve(isThere ? this.presence.expire(key, LEASE_S) : this.presence.setex(key, text, LEASE_S)),
    );
  }

  /** Renews this process's list and reads the others'. */
  exchange(own: ListedTrack[]): Promise<void> {
    return promptly(this.announce(JSON.stringify(own)).then(() => this.gather()));
  }

  private async announce(list: string): Promise<void> {
    await this.presence.setex(listKey(this.id), list, LEASE_S);
    await this.presence.sadd(PROCESSES, this.id);
    if (list !== this.announced) await this.tell({});
    this.announced = list;
  }

  private async gather(): Promise<void> {
    const listed: ListedTrack[] = [];
    for (const process of [...(await this.presence.smembers(PROCESSES))]) {
      if (process === this.id) continue;
      const list = await this.presence.get(listKey(process));
      if (list) listed.push(...JSON.parse(list));
      else await this.presence.srem(PROCESSES, process);
    }
    this.listed = listed;
  }
}
