import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Load } from '#server/loadtest/load.ts';
import { builtWorker, type OwnServer, startOwnServer } from '#server/loadtest/own-server.ts';
import { DEFAULT_PLAN, type Plan } from '#server/loadtest/plan.ts';
import { progressLine } from '#server/loadtest/summary.ts';
import { note, setting } from '../harness.ts';
import { COURSE, RACE } from './course.ts';
import type { Errand } from './inside.worker.ts';

/** A server, and the virtual players that speak its protocol. */
export interface Contender {
  name: string;
  server: string;
  players: string;
  /** Added to the server's URL, for the players to read. */
  query?: string;
}

const benchWorker = (name: string) => builtWorker(name, 'bench');

export const OURS: Contender = { name: 'ours', server: builtWorker('own-server'), players: builtWorker('generator') };
export const STOCK: Contender = {
  name: 'stock',
  server: benchWorker('stock-server'),
  players: benchWorker('stock-players'),
};
export const FLOOR: Contender = {
  name: 'floor',
  server: benchWorker('floor-server'),
  players: benchWorker('floor-players'),
};

export interface Trial {
  load: Load;
  server: OwnServer;
  /** Gives the server's heap in use afterwards, in bytes. */
  inside(errand: Errand): Promise<number>;
}

const keepTo = (cores: string) => void execFileSync('taskset', ['-acp', cores, String(process.pid)]);

/** On Linux, starts the server on one core for all its threads, and gives the generator the others. */
async function startApart(start: () => Promise<OwnServer>): Promise<{ server: OwnServer; releaseCores(): void }> {
  if (process.platform !== 'linux' || availableParallelism() < 2 || !setting('pin', 1)) {
    return { server: await start(), releaseCores: () => {} };
  }
  const allowed = String(execFileSync('taskset', ['-cp', String(process.pid)]))
    .split(': ')[1]
    .trim();
  const cores = allowed.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
  // The server inherits this, and so knows from its start that it has one core.
  keepTo(String(cores.pop()));
  const server = await start();
  keepTo(cores.join(','));
  return { server, releaseCores: () => keepTo(allowed) };
}

/** Runs `work` on a fresh server of the contender's, with no players yet. */
export async function trial<T>(contender: Contender, plan: Partial<Plan>, work: (trial: Trial) => Promise<T>) {
  const threads = Math.min(4, Math.max(1, availableParallelism() - 1));
  const execArgv = ['--expose-gc', `--import=${pathToFileURL(benchWorker('inside'))}`];
  const { server, releaseCores } = await startApart(() => startOwnServer(contender.server, execArgv));
  const load = await Load.start({
    target: { url: server.url + (contender.query ?? ''), token: server.token },
    plan: { ...DEFAULT_PLAN, track: COURSE.hash, laps: RACE.laps, joinRate: 300, ...plan },
    trackHashes: [COURSE.hash],
    threads,
    generatorFile: contender.players,
    onPoint: setting('verbose', 0) ? (point) => note(progressLine(point)) : undefined,
  });
  const inside = async (errand: Errand): Promise<number> => {
    server.child.send(errand);
    return (await once(server.child, 'message'))[0];
  };
  try {
    return await work({ load, server, inside });
  } finally {
    for (const [message, times] of load.whole?.tally.errors ?? []) note(`  ${contender.name}: ${times} × ${message}`);
    await load.stop();
    await server.stop();
    releaseCores();
  }
}
