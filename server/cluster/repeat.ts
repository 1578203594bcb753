import type { Logger } from 'pino';

/** Runs `work` on an interval, skipping turns while the last one still waits, so that an outage piles nothing up. */
export function repeat(intervalMs: number, log: Logger, work: () => Promise<unknown>): NodeJS.Timeout {
  let isWaiting = false;
  return setInterval(async () => {
    if (isWaiting) return;
    isWaiting = true;
    await work().catch((error) => log.warn({ err: error }, 'upkeep failed, and will be tried again'));
    isWaiting = false;
  }, intervalMs);
}
