// Loaded into a server under test with `--import`, to do on request what can only be done from inside.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { isMainThread } from 'node:worker_threads';

export type Errand = { type: 'collect' | 'startProfile' } | { type: 'saveProfile'; file: string };

const session = new Session();

async function run(errand: Errand) {
  if (errand.type === 'saveProfile') {
    writeFileSync(errand.file, JSON.stringify((await session.post('Profiler.stop')).profile));
  } else if (errand.type === 'startProfile') {
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.start');
  } else {
    globalThis.gc?.();
  }
  process.send?.(process.memoryUsage().heapUsed);
}

if (isMainThread) process.on('message', run);
