import type { Operations } from '../store/operations.ts';
import type { Ban } from '../store/tables.ts';

/** A copy of the stored bans, so that a join never waits for the database, and bans hold while it is away. */
export class Bans {
  private bySubject = new Map<string, Ban>();

  constructor(private readonly db: Pick<Operations, 'listBans'>) {}

  async reload(): Promise<void> {
    this.bySubject = new Map((await this.db.listBans()).map((ban) => [`${ban.kind} ${ban.subject}`, ban]));
  }

  find({ address, playerId }: { address: string; playerId?: string }): Ban | undefined {
    return [`player ${playerId}`, `address ${address}`]
      .map((key) => this.bySubject.get(key))
      .find((ban) => ban && (ban.expiresAt ?? Infinity) > Date.now());
  }
}
