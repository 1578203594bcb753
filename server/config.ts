import proxyAddr from 'proxy-addr';
import { z } from 'zod';
import { DEFAULT_DATA_DIR, decimal, integer, oneOf, path } from './cli/options.ts';
import { DEFAULT_REPLAY_CAP_MB } from './store/location.ts';

interface Setting {
  /** What `--help` calls the value. */
  value: string;
  help: string;
  /** Defaults to HAIRPIN_ and the flag in upper case. */
  env?: string;
}

export const settings = z.registry<Setting>();

function setting<T extends z.ZodType>(value: string, help: string, schema: T, env?: string): T {
  settings.add(schema, { value, help, env });
  return schema;
}

const list = (item: z.ZodType<string, string>): z.ZodType<string[], string> =>
  z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item));

const url = (protocol: RegExp, example: string): z.ZodURL =>
  z.url({ protocol, error: `Expected a URL such as ${example}.` });

const basePath = z
  .string()
  .transform((text) => `/${text}/`.replace(/\/+/g, '/'))
  .pipe(z.string().regex(/^(\/[\w~-][\w.~-]*)*\/$/, 'Expected a path such as /games/race/.'));

const proxy = z.string().refine((text) => {
  try {
    return Boolean(proxyAddr.compile(text));
  } catch {
    return false;
  }
}, 'Expected addresses, subnets such as 10.0.0.0/8, loopback or uniquelocal.');

const origin = url(/^https?$/, 'https://example.org').transform((text) => new URL(text).origin);
const token = z.string().regex(/^[\w.~+/=-]+$/, 'Expected only letters, digits and . _ ~ + / = -');
// An empty one would listen on every address.
const address = z.string().min(1, 'Expected an address such as 127.0.0.1.');
const nodeName = z.string().regex(/^[\w-]{1,40}$/, 'Expected up to 40 letters, digits, - or _.');
const count = (fallback: number): z.ZodDefault<z.ZodType<number>> => integer(1, 1_000_000).default(fallback);

/** Every setting of `hairpin serve`. Its flags, its environment variables and its `--help` all come from here. */
export const Config = z.object({
  host: setting('address', 'address to listen on (default: all)', address.optional()),
  port: setting('n', 'port to listen on; 0 picks a free one', integer(0, 65_535).default(2567)),
  dataDir: setting('folder', 'where the database, tracks and admin token live', path.default(DEFAULT_DATA_DIR)),
  basePath: setting('path', 'path prefix to serve under', basePath.default('/')),
  trustProxy: setting('list', 'proxies whose X-Forwarded headers count', list(proxy).optional()),
  allowOrigin: setting('list', 'other sites whose pages may use this server', list(origin).optional()),
  adminToken: setting('token', 'opens the admin page and /metrics (default: generated)', token.optional()),
  databaseUrl: setting(
    'url',
    'PostgreSQL for stored data (default: SQLite)',
    url(/^postgres(ql)?$/, 'postgres://user:password@host/hairpin').optional(),
    'DATABASE_URL',
  ),
  replayCapMb: setting('mb', 'disk space for stored replays', integer(1, 10_000_000).default(DEFAULT_REPLAY_CAP_MB)),
  redisUrl: setting(
    'url',
    'Redis that joins processes into a cluster',
    url(/^rediss?$/, 'redis://host:6379').optional(),
    'REDIS_URL',
  ),
  nodeName: setting('name', 'the name by which a proxy routes to this process', nodeName.default('main')),
  drainSeconds: setting('s', 'how long races may run on after SIGTERM', integer(0, 86_400).default(600)),
  maxRooms: setting('n', 'rooms in this process', count(1000)),
  maxPlayers: setting('n', 'players in this process', count(5000)),
  maxLoad: setting('share', 'busy share of the core above which new rooms are refused', decimal(0, 1).default(0.8)),
  maxRoomsPerAddress: setting('n', 'open rooms made from one address', count(100)),
  maxPlayersPerAddress: setting('n', 'players from one address', count(250)),
  maxConnectionsPerAddress: setting('n', 'open HTTP connections from one address', count(1000)),
  maxRequestsPerAddress: setting('n', 'HTTP requests from one address in 10 seconds', count(3000)),
  maxGuessesPerAddress: setting('n', 'wrong codes and passwords from one address in a minute', count(120)),
  keyframeTicks: setting(
    'n',
    'ticks between whole snapshots of a race; fewer cost more bytes',
    integer(2, 40)
      .refine((ticks) => ticks % 2 === 0, 'Expected an even number.')
      .default(40),
  ),
  logLevel: setting('level', 'debug, info, warn or error', oneOf(['debug', 'info', 'warn', 'error']).default('info')),
  logFormat: setting('format', 'pretty or json (default: pretty on a terminal)', oneOf(['pretty', 'json']).optional()),
});

export type Config = z.infer<typeof Config>;
