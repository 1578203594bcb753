import { join as joinPath } from 'node:path';
import { RING } from '../browser/game/support.ts';
import { drive, join, room, startRace } from '../support/players.ts';
import { startPostgres } from '../support/postgres.ts';
import { freePort, type Program, startProgram, tempFolder, until } from '../support/process.ts';
import { adminFetch, startServer, type TestServer } from '../support/server.ts';

export const NODES = ['race1', 'race2'] as const;
export type NodeName = (typeof NODES)[number];
const BASE_PATH = '/games/race/';

async function startRedis() {
  const port = await freePort();
  let program: Program;
  const start = async () => {
    program = startProgram('redis-server', [
      '--bind',
      '127.0.0.1',
      '--port',
      String(port),
      '--save',
      '',
      '--appendonly',
      'no',
    ]);
    await program.printed(/Ready to accept connections/);
  };
  await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    start,
    stop: () => program.kill(),
    signal: (name) => program.child.kill(name),
  };
}

/** The project's own Caddyfile. Beside TLS from Caddy's local authority, it serves plain HTTP for clients in Node. */
async function startCaddy(ports: Record<NodeName, number>) {
  const home = tempFolder('caddy');
  const [plain, secure, redirecting] = [await freePort(), await freePort(), await freePort()];
  const program = startProgram('caddy', ['run', '--config', 'server/deploy/Caddyfile', '--adapter', 'caddyfile'], {
    env: {
      XDG_DATA_HOME: home.path,
      XDG_CONFIG_HOME: home.path,
      HAIRPIN_SITE: `https://localhost:${secure}, http://127.0.0.1:${plain}`,
      HAIRPIN_BIND: '127.0.0.1',
      HAIRPIN_HTTP_PORT: redirecting,
      HAIRPIN_HTTPS_PORT: secure,
      HAIRPIN_BASE_PATH: BASE_PATH,
      HAIRPIN_RACE1: `127.0.0.1:${ports.race1}`,
      HAIRPIN_RACE2: `127.0.0.1:${ports.race2}`,
    },
  });
  await program.printed(/certificate obtained successfully/);
  await program.printed(/serving initial configuration/);
  return {
    url: `http://127.0.0.1:${plain}${BASE_PATH}`,
    secureUrl: `https://localhost:${secure}${BASE_PATH}`,
    authorityFile: joinPath(home.path, 'caddy/pki/authorities/local/root.crt'),
    stop: () => program.kill().then(home.remove),
  };
}

export type Topology = Awaited<ReturnType<typeof startTopology>>;

/** What docker-compose.yml describes, as processes on loopback. */
export async function startTopology() {
  const [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
  const nodes = {} as Record<NodeName, TestServer>;
  const startNode = async (name: NodeName) => {
    await nodes[name]?.stop();
    nodes[name] = await startServer({
      args: [`--port=${nodes[name]?.port ?? 0}`],
      env: {
        HAIRPIN_NODE_NAME: name,
        HAIRPIN_BASE_PATH: BASE_PATH,
        HAIRPIN_TRUST_PROXY: 'loopback',
        REDIS_URL: redis.url,
        DATABASE_URL: postgres.url,
      },
    });
  };
  await Promise.all(NODES.map(startNode));
  const caddy = await startCaddy({ race1: nodes.race1.port, race2: nodes.race2.port });
  const admin = (path: string, method?: string, body?: unknown) =>
    adminFetch(`${caddy.url}api/admin/${path}`, method, body);
  const ring = await (await admin('tracks', 'POST', RING)).json();
  if (!ring.hash) throw new Error(`The ring was refused: ${ring.error}`);

  const nodeOf = async (code: string) =>
    (await (await admin('overview')).json()).rooms.find((listed) => listed.code === code).node;
  /** A room on the given process: the other gets rooms until it is the fuller one. */
  const roomOn = async (name: NodeName, request: object = room()) => {
    for (let tries = 0; tries < 50; tries++) {
      const owner = await join(caddy.url, request);
      if ((await nodeOf(owner.code)) === name) return owner;
    }
    throw new Error(`No room was placed on ${name}.`);
  };

  return {
    ...caddy,
    redis,
    nodes,
    startNode,
    admin,
    nodeOf,
    roomOn,
    /** Settings for a race that is soon over. */
    sprint: { track: ring.hash, laps: 1 },
    /** A race on the given process that outlasts any test. */
    longRaceOn: async (name: NodeName) =>
      drive(await startRace(await roomOn(name, room('public', { laps: 50, bots: 3 })))),
    /** Waits until each process knows of the other. */
    whole: () =>
      until('the cluster to be whole', async () => {
        const views = await Promise.all(
          NODES.map((name) => nodes[name].admin('api/admin/overview').then((response) => response.json())),
        );
        return views.every((view) => view.nodes?.filter(({ state }) => state === 'open').length === 2);
      }),
    errors: () => NODES.flatMap((name) => nodes[name].logs()).filter(({ level }) => level >= 50),
    stop: async () => {
      await Promise.all([caddy.stop(), ...NODES.map((name) => nodes[name].stop())]);
      await Promise.all([redis.stop(), postgres.remove()]);
    },
  };
}
