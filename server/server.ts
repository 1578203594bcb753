import { mkdir } from 'node:fs/promises';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Bans } from './admin/bans.ts';
import { adminGuard, adminRoutes } from './admin/routes.ts';
import { storedToken, tokenFile } from './admin/token.ts';
import { connectBackbone } from './cluster/backbone.ts';
import { Cluster } from './cluster/cluster.ts';
import { Members } from './cluster/members.ts';
import { repeat } from './cluster/repeat.ts';
import type { Config } from './config.ts';
import { reasonOf } from './files.ts';
import { adminOnly, createApp } from './http/app.ts';
import { Gate } from './http/gate.ts';
import { listen, stopListening } from './http/listener.ts';
import { matchmakingRoutes } from './http/matchmaking.ts';
import { probeRoutes } from './http/probes.ts';
import { recordsRouter } from './http/records.ts';
import { lanUrlRoute, type ServerUrls, serverUrls } from './http/server-urls.ts';
import { adminTrackRoutes, trackRoutes } from './http/tracks.ts';
import { createLog } from './log.ts';
import { counters } from './match/counters.ts';
import { Scheduler } from './match/scheduler.ts';
import { createMetrics } from './metrics/metrics.ts';
import { Matchmaker } from './rooms/matchmaker.ts';
import { RoomHost } from './rooms/room-host.ts';
import { GuardedTransport } from './rooms/transport.ts';
import { tuneRuntime } from './runtime.ts';
import { openStore, type Store } from './store/store.ts';
import { TrackLibrary } from './tracks/library.ts';

const BAN_RELOAD_MS = 10_000;
/** How long starting and stopping wait for a database or a Redis that does not answer. */
const PATIENCE_MS = 3000;
/** In a rolling restart, a proxy needs a moment to find that the process restarted before this one is back. */
const HANDOVER_MS = 2500;

export interface RunningServer {
  urls: ServerUrls;
  /** Where the admin token is kept, unless the host set one. */
  tokenFile: string | undefined;
  log: Logger;
  /** Lets running races finish, within the configured time, and then closes everything. */
  stop(): Promise<void>;
  /** Makes `stop` wait for races no longer. */
  hurry(): void;
}

interface Parts {
  config: Config;
  log: Logger;
  store: Store;
  tracks: TrackLibrary;
  host: RoomHost;
  cluster: Cluster;
  metrics: ReturnType<typeof createMetrics>;
}

const briefly = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work.catch(() => {}), sleep(PATIENCE_MS, undefined, { ref: false })]);

async function assemble(config: Config, log: Logger): Promise<Parts> {
  const backbone = await connectBackbone(config.redisUrl, log);
  const tracks = await TrackLibrary.open({ ...config, log, presence: config.redisUrl ? backbone.presence : undefined });
  const isListedTrack = (hash: string): boolean => tracks.list().some((track) => track.hash === hash);
  const store = await openStore({ ...config, log, isListedTrack });
  const metrics = createMetrics({
    rooms: () => host.status.rooms,
    players: () => host.status.players,
    nodeNames: () => cluster.members.statuses.map(({ name }) => name),
    counters,
  });
  const scheduler = new Scheduler(metrics.onTick);
  const services = {
    tracks,
    startRecording: store.startRecording,
    startRehearsal: store.startRehearsal,
    scheduler,
    log,
    keyframeTicks: config.keyframeTicks,
  };
  const host: RoomHost = new RoomHost(config, services, new Bans(store.db));
  const cluster: Cluster = new Cluster(new Members(backbone, () => host.status, log), host, log);
  await briefly(host.enforceBans());
  // The store has already logged that it is away.
  repeat(BAN_RELOAD_MS, log, () => host.enforceBans().catch(() => {})).unref();
  return { config, log, store, tracks, host, cluster, metrics };
}

async function serveHttp(
  { config, log, store, tracks, host, cluster, metrics }: Parts,
  token: string,
): Promise<Server> {
  const whyNotReady = (): string | undefined => {
    if (host.isDraining) return 'draining';
    return cluster.members.isAvailable ? undefined : 'Redis is away';
  };
  const routes = [
    matchmakingRoutes(new Matchmaker(cluster), config),
    lanUrlRoute(config.basePath, () => http.address() as AddressInfo),
    trackRoutes(tracks),
    recordsRouter(store.db),
    adminGuard(log),
    adminTrackRoutes(tracks, adminOnly),
    adminRoutes(cluster, store),
  ];
  const gate = new Gate(config, token);
  const transport = new GuardedTransport(gate, cluster);
  const app = createApp({ config, gate, log, probes: probeRoutes(whyNotReady, metrics.serve), routes });
  const http: Server = await listen(config, gate, app, (...upgrade) => transport.upgrade(...upgrade));
  return http;
}

async function drain({ config, log, host, cluster }: Parts, hurry: AbortController): Promise<void> {
  host.isDraining = true;
  void cluster.members.report();
  log.info({ rooms: host.status.rooms }, 'stopping once running races finish; a second signal stops at once');
  const deadline = setTimeout(() => hurry.abort(), config.drainSeconds * 1000);
  const handover = config.redisUrl && sleep(HANDOVER_MS, undefined, { signal: hurry.signal }).catch(() => {});
  await Promise.all([host.drain(hurry.signal), handover]);
  clearTimeout(deadline);
  await briefly(cluster.members.leave());
}

/** Gives the admin token. */
async function openDataDir({ dataDir, adminToken }: Config): Promise<string> {
  const refuse = (error: unknown): never => {
    throw new Error(`cannot use ${dataDir} for data: ${reasonOf(error)}. Choose another folder with --data-dir.`);
  };
  await mkdir(dataDir, { recursive: true, mode: 0o700 }).catch(refuse);
  return adminToken ?? storedToken(dataDir).catch((error) => (error.code ? refuse(error) : Promise.reject(error)));
}

/** Puts the whole server together. Colyseus keeps its matchmaker in module state, so a process holds one server. */
export async function startServer(config: Config): Promise<RunningServer> {
  const log = createLog(config);
  tuneRuntime(log);
  if (config.redisUrl && !config.databaseUrl) {
    log.warn('REDIS_URL without DATABASE_URL: processes share records and bans only if they share a --data-dir');
  }
  const token = await openDataDir(config);
  const parts = await assemble(config, log);
  const http = await serveHttp(parts, token);
  // Only now, with the port ours, may other processes send rooms here.
  await parts.cluster.join(http.address() as AddressInfo);
  const hurry = new AbortController();
  return {
    urls: serverUrls(http.address() as AddressInfo, config.basePath),
    tokenFile: config.adminToken ? undefined : tokenFile(config.dataDir),
    log,
    hurry: () => hurry.abort(),
    stop: async () => {
      await drain(parts, hurry);
      await stopListening(http);
      await Promise.all([parts.store.close(), briefly(parts.tracks.close())]);
      log.info('stopped');
    },
  };
}
