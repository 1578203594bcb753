import { readdirSync } from 'node:fs';
import { availableParallelism, constants, getPriority, setPriority } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Logger } from 'pino';

/**
 * At 19 a thread gets only spare time. That would starve it on a machine whose cores other programs keep busy, so
 * where it can move to another core it gets 10: about a tenth of what they do.
 */
const HELPER_NICENESS = availableParallelism() === 1 ? 19 : 10;

/** Where they share a core with the ticks, the collector's threads and the workers must give way. */
function lowerHelperThreads(log: Logger): void {
  try {
    const priority = Math.min(getPriority() + HELPER_NICENESS, constants.priority.PRIORITY_LOW);
    for (const id of readdirSync('/proc/self/task').map(Number)) if (id !== process.pid) setPriority(id, priority);
  } catch (error) {
    log.debug({ err: error }, 'could not lower the priority of every helper thread');
  }
}

/** Sets Node up for steady ticks in little memory. */
export function tuneRuntime(log: Logger): void {
  // V8 would let the heap grow to four times what is live. Less than twice means more full collections, and their pauses.
  setFlagsFromString('--heap-growing-percent=100');
  // Only Linux gives each thread a priority of its own.
  if (process.platform !== 'linux') return;
  lowerHelperThreads(log);
  process.on('worker', () => lowerHelperThreads(log));
}
