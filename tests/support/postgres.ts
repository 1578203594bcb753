import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { freePort, startProgram, tempFolder } from './process.ts';

/** Debian keeps the server's programs off PATH. */
const DEBIAN_HOME = '/usr/lib/postgresql';

function findPrograms() {
  const versions = existsSync(DEBIAN_HOME) ? readdirSync(DEBIAN_HOME).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...versions.map((v) => join(DEBIAN_HOME, v, 'bin'))];
  const folder = folders.find((path) => existsSync(join(path, 'initdb')) && existsSync(join(path, 'postgres')));
  if (!folder) throw new Error('These tests need PostgreSQL: install it, and put initdb and postgres on PATH.');
  return folder;
}

/** PostgreSQL refuses to run as root. */
function ordinaryUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' })));
  return { uid, gid };
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A PostgreSQL server of its own, on a free loopback port and in a temporary folder. */
export async function startPostgres() {
  const [programs, user, port] = [findPrograms(), ordinaryUser(), await freePort()];
  const folder = tempFolder('postgres');
  const options = { ...user, cwd: folder.path };
  if (user.uid !== undefined) chownSync(folder.path, user.uid, user.gid as number);
  const settings = ['--username=hairpin', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync'];
  execFileSync(join(programs, 'initdb'), [...settings, folder.path], options);

  const urlOf = (database: string) => `postgres://hairpin@127.0.0.1:${port}/${database}`;
  let server: ReturnType<typeof startProgram>;
  let databases = 0;
  const start = async () => {
    const args = ['-D', folder.path, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
    server = startProgram(join(programs, 'postgres'), args, options);
    await server.printed(/ready to accept connections/);
  };
  const stop = async () => {
    server.child.kill('SIGQUIT');
    await server.exited;
  };
  await start();
  return {
    url: urlOf('postgres'),
    port,
    /** Gives the URL of a new, empty database. */
    async createDatabase() {
      const name = `test${++databases}`;
      const client = new pg.Client(urlOf('postgres'));
      await client.connect();
      await client.query(`create database ${name}`).finally(() => client.end());
      return urlOf(name);
    },
    /** Cuts every connection at once, as a crash does. `start` brings it back on the same port. */
    stop,
    start,
    remove: () => stop().then(folder.remove),
  };
}
