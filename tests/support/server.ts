import { createRequire } from 'node:module';
import { runProgram, startProgram, tempFolder } from './process.ts';

export const HAIRPIN = createRequire(import.meta.url).resolve('#dist/server/hairpin.js');
export const ADMIN_TOKEN = 'token-for-tests';

/** Runs the built command to its end. */
export const hairpin = (args: string[], env = {}) => runProgram(process.execPath, [HAIRPIN, ...args], { env });

export interface ServerOptions {
  args?: string[];
  env?: Record<string, string>;
  /** A folder that outlives the server. Without one it gets a temporary folder. */
  dataDir?: string;
  nodeArgs?: string[];
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** Starts the built `hairpin serve` on a free loopback port. */
export async function startServer({ args = [], env = {}, dataDir, nodeArgs = [] }: ServerOptions = {}) {
  const temp = tempFolder('data');
  const flags = ['--host=127.0.0.1', '--port=0', `--data-dir=${dataDir ?? temp.path}`, ...args];
  const program = startProgram(process.execPath, [...nodeArgs, HAIRPIN, 'serve', ...flags], {
    // On a loaded test machine any process looks overloaded.
    env: { HAIRPIN_ADMIN_TOKEN: ADMIN_TOKEN, HAIRPIN_MAX_LOAD: '1', ...env },
  });
  const stop = () => program.kill().then(temp.remove);
  const [, url] = await program.printed(/Local: +(\S+)\n/).catch((error) => stop().then(() => Promise.reject(error)));
  return {
    ...program,
    /** Ends in a slash. */
    url,
    port: Number(new URL(url).port),
    dataDir: dataDir ?? temp.path,
    token: ADMIN_TOKEN,
    /** The log's records so far. */
    logs: () =>
      program.output.stderr
        .split('\n')
        .filter((line) => line.startsWith('{') && line.endsWith('}'))
        .map((line) => JSON.parse(line)),
    /** `fetch` with the admin token, of a path such as `api/admin/overview`. A body is sent as JSON. */
    admin: (path: string, method = 'GET', body?: unknown) => adminFetch(url + path, method, body),
    /** Kills the process at once. To drain it, use `child.kill('SIGTERM')` and await `exited`. */
    stop,
  };
}

export function adminFetch(url: string, method = 'GET', body?: unknown) {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, 'Content-Type': 'application/json' };
  return fetch(url, { method, headers, body: body === undefined ? undefined : JSON.stringify(body) });
}
