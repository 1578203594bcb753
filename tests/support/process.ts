import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export function tempFolder(name = 'test') {
  const path = mkdtempSync(join(tmpdir(), `hairpin-${name}-`));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 3 }) };
}

/** For a program that cannot be given port 0, or that must come back on the same port. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Polls until `check` gives something truthy, and returns that. */
export async function until<T>(what: string, check: () => T | Promise<T>, timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await check();
    if (value) return value as NonNullable<T>;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(25);
  }
}

export type Program = ReturnType<typeof startProgram>;

/** Starts a program in a process group of its own, so that `kill` ends its children too. */
export function startProgram(
  command: string,
  args: string[],
  options: { cwd?: string; env?: object; uid?: number; gid?: number } = {},
) {
  // The developer's own settings must not point a test at a real database.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(HAIRPIN_|REDIS_URL|DATABASE_URL)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...options.env };
  const child = spawn(command, args, { ...options, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  let hasEnded = false;
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.on('error', (error) => {
    output.stderr += `Could not run ${command}; is it installed and on PATH? ${error.message}`;
  });
  const killGroup = () => {
    try {
      if (!hasEnded && child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It ended in this very moment.
    }
  };
  process.setMaxListeners(0).on('exit', killGroup);
  const exited = new Promise<number | null>((resolve) => child.once('close', resolve)).finally(() => {
    hasEnded = true;
    process.off('exit', killGroup);
  });
  return {
    child,
    output,
    exited,
    /** Waits for a line of output, and fails with all of it if the program ends first. */
    printed: (pattern: RegExp, timeoutMs = 60_000) =>
      until(
        `${command} to print ${pattern}`,
        () => {
          const match = output.stdout.match(pattern) ?? output.stderr.match(pattern);
          if (!match && hasEnded) throw new Error(`${command} ended early:\n${output.stdout}${output.stderr}`);
          return match;
        },
        timeoutMs,
      ),
    kill: () => {
      killGroup();
      return exited;
    },
  };
}

export async function runProgram(...start: Parameters<typeof startProgram>) {
  const program = startProgram(...start);
  return { status: await program.exited, ...program.output };
}
