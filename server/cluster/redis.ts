import { once } from 'node:events';
import type { IRoomCache } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis } from 'ioredis';
import type { Logger } from 'pino';
import type { Backbone } from './backbone.ts';

const RETRY_MS = 500;

/**
 * Colyseus waits for the room list's writes before it lets a player leave or a room close. Here they are only
 * queued, in order, so that rooms live and end as usual while Redis is away.
 */
class WriteBehindDriver extends RedisDriver {
  override async update(...change: Parameters<RedisDriver['update']>): Promise<boolean> {
    return behind(super.update(...change));
  }

  override async persist(room: IRoomCache): Promise<boolean> {
    return behind(super.persist(room));
  }

  override async remove(roomId: string): Promise<boolean> {
    return behind(super.remove(roomId));
  }
}

function behind(write: Promise<unknown>): boolean {
  // The cluster's next sweep repairs a listing whose write failed.
  write.catch(() => {});
  return true;
}

export async function connectRedis(url: string, log: Logger): Promise<Backbone> {
  // With a retry limit, commands that Colyseus never awaits would be rejected in an outage.
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => RETRY_MS, keepAlive: 5000 });
  redis.on('error', (error) => log.debug({ reason: error.message }, 'Redis error'));
  await once(redis, 'ready').catch((error) => {
    throw new Error(`cannot reach Redis at ${new URL(url).host}: ${error.message || error.code}. Check REDIS_URL.`);
  });
  return {
    presence: new RedisPresence(redis),
    driver: new WriteBehindDriver(redis),
    ownHost: redis.stream.localAddress ?? '127.0.0.1',
    isConnected: () => redis.status === 'ready',
    onReconnect: (listener) => redis.on('ready', listener),
  };
}
