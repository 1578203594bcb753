import { DEFAULT_PLAN, DEFAULT_THRESHOLDS } from '#server/loadtest/plan.ts';
import { ramp } from '#server/loadtest/ramp.ts';
import { isLateWhileIdle } from '#server/loadtest/verdict.ts';
import { amount, percent } from '#server/loadtest/words.ts';
import { atLeast, atMost, note, type Row, ratioAtLeast, setting } from './harness.ts';
import { type Contender, OURS, STOCK, trial } from './load/trial.ts';

/** The search of `hairpin loadtest --ramp`, with the same thresholds. */
function climb(contender: Contender) {
  const plan = {
    maxPlayers: setting('players', 10_000),
    firstPlayers: setting('from', 400),
    roomSize: DEFAULT_PLAN.roomSize,
    stepS: setting('seconds', 5),
  };
  return trial(contender, {}, async ({ load }) => {
    const { steps, held, broke } = await ramp(load, plan, DEFAULT_THRESHOLDS);
    for (const { players, figures, verdict } of steps) {
      const cpu = `server ${percent(figures.serverCpuShare)}, generator ${percent(figures.generatorBusyShare)}`;
      const lateness = amount(figures.tickLatenessP99Ms, 'ms');
      note(`  ${contender.name}, ${players}: tick p99 ${lateness}, ${cpu}; ${verdict.outcome} ${verdict.reason}`);
    }
    return {
      players: held?.figures.racingPlayers ?? 0,
      memoryMb: held?.figures.serverMemoryMb ?? Number.NaN,
      desyncs: load.whole?.tally.counts.desyncs ?? Number.NaN,
      // A ramp that other work on the machine cut short must not pass for the baseline's limit.
      isLimit: broke?.verdict.outcome === 'failed' && !isLateWhileIdle(broke.figures, DEFAULT_THRESHOLDS),
    };
  });
}

/** How many racing players one process holds on one core. */
export default async function capacity(): Promise<Row[]> {
  const ours = await climb(OURS);
  const stock = setting('baseline', 1) ? await climb(STOCK) : undefined;
  if (stock && !stock.isLimit) note("  The baseline's limit was not reached, so there is no ratio.");
  const held: Row = {
    figure: `racing players held${ours.isLimit ? '' : ' (or more)'}`,
    unit: 'players',
    ours: ours.players,
  };
  const against: Row = {
    ...held,
    figure: 'the same, against the baseline',
    baseline: stock?.players,
    higherIsBetter: true,
  };
  return [
    atLeast(1500, held),
    ...(stock?.isLimit ? [ratioAtLeast(2, against)] : []),
    atMost(300, { figure: 'memory at that load', unit: 'MB', ours: ours.memoryMb }),
    atMost(0, { figure: 'desyncs at any load', unit: '', ours: ours.desyncs }),
  ];
}
