import { setFlagsFromString } from 'node:v8';
import type { Config } from './config.ts';
import type { RunningServer } from './server.ts';

const HEAP_FLAGS = [
  // The young generation would grow to 32 MB, or 128 on Node 24, and collecting that makes ticks late while many join.
  '--semi-space-growth-factor=1',
  // The old generation would grow to four times what is live.
  '--heap-growing-percent=50',
];

/** Starts the server in this process. The flags only stop growth, so they come before its modules are loaded. */
export async function launch(config: Config): Promise<RunningServer> {
  for (const flag of HEAP_FLAGS) setFlagsFromString(flag);
  const { startServer } = await import('./server.ts');
  return startServer(config);
}
