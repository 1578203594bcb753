import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Config } from '../config.ts';
import { startServer } from '../server.ts';
import { serveParent } from './own-server.ts';

/** The test is there to find the machine's limit, so no setting may come first. */
const UNLIMITED = { maxRooms: 1_000_000, maxPlayers: 1_000_000 };

// No setting is read from the environment: the host's own database and Redis must stay out of this.
await serveParent(async (adminToken) => {
  const dataDir = mkdtempSync(join(tmpdir(), 'hairpin-loadtest-'));
  process.once('exit', () => rmSync(dataDir, { recursive: true, force: true }));
  const config = Config.parse({ host: '127.0.0.1', port: 0, dataDir, adminToken, logLevel: 'error', ...UNLIMITED });
  return (await startServer(config)).urls.local;
});
