import { type ChildProcess, fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import type { Target } from './plan.ts';

export interface OwnServer extends Target {
  child: ChildProcess;
  stop(): Promise<void>;
}

/** The path of a built `NAME.worker.ts`. */
export function builtWorker(name: string, folder = 'server'): string {
  return createRequire(import.meta.url).resolve(`#dist/${folder}/${name}.worker.js`);
}

/** Runs a server in a process of its own, which ends when this one does. `file` must call `serveParent`. */
export async function startOwnServer(file = builtWorker('own-server'), execArgv: string[] = []): Promise<OwnServer> {
  const token = randomBytes(24).toString('base64url');
  // Detached, so that a Ctrl-C meant for the tester leaves it up for the last figures.
  const env = { ...process.env, HAIRPIN_ADMIN_TOKEN: token };
  const child = fork(file, { env, execArgv, detached: true, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  const exit = new Promise((resolve) => child.once('exit', resolve));
  const url = await new Promise<string>((resolve, reject) => {
    child.once('message', resolve).once('error', reject);
    void exit.then(() => reject(new Error('the server for the test did not start.')));
  });
  const stop = async (): Promise<void> => {
    if (child.connected) child.disconnect();
    await exit;
  };
  return { url, token, child, stop };
}

/** The child's side. `start` is given the admin token, and gives the server's URL. */
export async function serveParent(start: (token?: string) => Promise<string>): Promise<void> {
  process.once('disconnect', () => process.exit());
  const url = await start(process.env.HAIRPIN_ADMIN_TOKEN);
  if (process.connected) process.send?.(url);
  else process.exit();
}
