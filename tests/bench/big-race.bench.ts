import { fork } from 'node:child_process';
import { once } from 'node:events';
import { builtWorker } from '#server/loadtest/own-server.ts';
import { figuresOf } from '#server/loadtest/reading.ts';
import { MAX_SEATS } from '#shared/sim/world.ts';
import { startLink } from '../support/link.ts';
import { atLeast, atMost, type Row, setting } from './harness.ts';
import { OURS, trial } from './load/trial.ts';

/** One race with a full grid: the server's ticks, and what following and predicting it costs one client. */
export default function bigRace(): Promise<Row[]> {
  const seats = setting('players', MAX_SEATS);
  // The longer its round trip, the more ticks a client predicts after each patch.
  const roundTripMs = setting('latency', 100);
  return trial(OURS, { roomSize: seats }, async ({ load, server }) => {
    const link = await startLink(Number(new URL(server.url).port), { roundTripMs });
    const client = fork(builtWorker('full-client', 'bench'), [link.url, String(seats)], { execArgv: [] });
    const answer = async () => (await once(client, 'message', { signal: AbortSignal.timeout(20_000) }))[0];
    const usage = () => client.send('usage') && answer();
    try {
      await load.resize(seats - 1, await answer());
      await load.measure(setting('warm', 5));
      const before = await usage();
      const figures = figuresOf(await load.measure(setting('seconds', 20)));
      const after = await usage();
      const rate = (name: string) => (after[name] - before[name]) / (after.atS - before.atS);
      return [
        atLeast(seats, { figure: 'racing in one room', unit: 'players', ours: figures.racingPlayers + 1 }),
        atMost(0, { figure: `late ticks, of ${figures.ticks}`, unit: '', ours: figures.lateTicks ?? Number.NaN }),
        { figure: 'server CPU', unit: '% of a core', ours: 100 * (figures.serverCpuShare ?? Number.NaN) },
        { figure: 'bytes down per player', unit: 'B/s', ours: figures.bytesDownPerPlayerSecond ?? Number.NaN },
        atMost(10, {
          figure: `a full client's CPU, at ${roundTripMs} ms`,
          unit: '% of a core',
          ours: 100 * rate('cpuS'),
        }),
        atLeast(55, { figure: 'its frames', unit: '/s', ours: rate('frames') }),
        atMost(0, { figure: 'desyncs', unit: '', ours: figures.desyncs + after.desyncs }),
      ];
    } finally {
      client.kill();
      await link.close();
    }
  });
}
