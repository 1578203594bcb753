import { LocalDriver, LocalPresence, type MatchMakerDriver, matchMaker, type Presence } from '@colyseus/core';
import { setLogger } from '@colyseus/core/Logger';
import type { Logger } from 'pino';

/** What Colyseus keeps the room list in, and what its processes talk over. */
export interface Backbone {
  presence: Presence;
  driver: MatchMakerDriver;
  /** This machine's address on the network that Redis is on. */
  ownHost: string;
  isConnected(): boolean;
  onReconnect(listener: () => void): void;
}

function localBackbone(): Backbone {
  return {
    presence: new LocalPresence(),
    driver: new LocalDriver(),
    ownHost: '127.0.0.1',
    isConnected: () => true,
    onReconnect: () => {},
  };
}

/** Starts Colyseus's matchmaker, on Redis if there is one. */
export async function connectBackbone(redisUrl: string | undefined, log: Logger): Promise<Backbone> {
  // Any client can make Colyseus log an error. Faults of our own are logged where they are caught.
  const debug = (...words: unknown[]): void => log.debug(words.join(' '));
  setLogger({ trace: debug, debug, info: debug, warn: debug, error: debug });
  const backbone = redisUrl ? await (await import('./redis.ts')).connectRedis(redisUrl, log) : localBackbone();
  // `Members` does this job, and also notices a death that no join runs into.
  matchMaker.setHealthChecksEnabled(false);
  await matchMaker.setup(backbone.presence, backbone.driver);
  await matchMaker.accept();
  return backbone;
}
