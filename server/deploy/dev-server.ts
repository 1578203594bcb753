import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { build, type Plugin, type Rolldown, type UserConfig } from 'vite';

const port = process.env.HAIRPIN_PORT ?? '2567';
const SERVE = ['dist/server/hairpin.js', 'serve', '--host=127.0.0.1', `--port=${port}`, '--drain-seconds=0'];

async function stop(server: ChildProcess | undefined): Promise<void> {
  if (server?.kill()) await once(server, 'exit');
}

/** For `npm run dev`: rebuilds and restarts the race server on each change, behind Vite's hot-reloading pages. */
export function devServer(): Plugin {
  let server: ChildProcess | undefined;
  let watcher: Rolldown.RolldownWatcher | undefined;
  let restarts = Promise.resolve();
  const restart = async (): Promise<void> => {
    await stop(server);
    server = spawn(process.execPath, SERVE, { stdio: ['ignore', 'ignore', 'inherit'] });
  };
  return {
    name: 'hairpin:dev-server',
    apply: 'serve',
    config: (): UserConfig => ({
      clearScreen: false,
      server: {
        proxy: {
          '^/(api/|matchmake/|nodes/|healthz|readyz|metrics)': { target: `http://127.0.0.1:${port}`, ws: true },
        },
      },
    }),
    async configureServer(): Promise<void> {
      watcher = (await build({ logLevel: 'warn', build: { ssr: true, watch: {} } })) as Rolldown.RolldownWatcher;
      watcher.on('event', ({ code }) => {
        if (code === 'BUNDLE_END') restarts = restarts.then(restart);
      });
    },
    async closeBundle(): Promise<void> {
      await watcher?.close();
      await restarts;
      await stop(server);
    },
  };
}
