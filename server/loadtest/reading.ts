import { addHistograms, countAbove, countAll, quantile } from '../metrics/histogram.ts';
import { LATE_TICK_MS } from '../metrics/names.ts';
import type { FleetReport } from './generator/fleet.ts';
import type { ServerReading } from './server-watch.ts';
import { addTallies } from './tally.ts';

const BYTES_PER_MB = 1e6;
/** Past either of these, the generator's own delays would show in the figures. */
const MAX_GENERATOR_BUSY_SHARE = 0.9;
const MAX_GENERATOR_LATENESS_MS = 25;

/** Everything seen over a stretch of time, on both sides. */
export interface Reading extends FleetReport {
  seconds: number;
  server: ServerReading | undefined;
}

/** `b` follows `a`. Counts add, shares average, memory and players keep their peak, and the rest is as it ended. */
export function joinReadings(a: Reading | undefined, b: Reading): Reading {
  if (!a) return b;
  const seconds = a.seconds + b.seconds;
  const mean = (first: number, second: number): number => (first * a.seconds + second * b.seconds) / seconds;
  const peak = (name: 'players' | 'racing'): number => Math.max(a.census[name], b.census[name]);
  const joinServers = (first: ServerReading, second: ServerReading): ServerReading => ({
    ...second,
    tickLatenessMs: addHistograms(first.tickLatenessMs, second.tickLatenessMs),
    cpuShare: mean(first.cpuShare, second.cpuShare),
    busyShare: mean(first.busyShare, second.busyShare),
    memoryBytes: Math.max(first.memoryBytes, second.memoryBytes),
  });
  return {
    seconds,
    tally: addTallies(a.tally, b.tally),
    census: { ...b.census, players: peak('players'), racing: peak('racing') },
    busyShare: mean(a.busyShare, b.busyShare),
    server: a.server && b.server ? joinServers(a.server, b.server) : (b.server ?? a.server),
  };
}

/** What happened, as counts. A verdict takes these from the whole run, the joining included. */
export interface Events {
  joins: number;
  refusals: number;
  joinP50Ms: number | null;
  joinP99Ms: number | null;
  leaves: number;
  drops: number;
  reconnects: number;
  races: number;
  keyframesChecked: number;
  desyncs: number;
  errors: number;
}

/** `null` stands for a figure that there was nothing to measure by. */
export interface Figures extends Events {
  players: number;
  racingPlayers: number;
  pingP50Ms: number | null;
  patchGapP50Ms: number | null;
  patchGapP99Ms: number | null;
  bytesDownPerPlayerSecond: number | null;
  messagesUpPerPlayerSecond: number | null;
  keyChangesPerRacerSecond: number | null;
  lateKeyShare: number | null;
  rivalErrorP95M: number | null;
  runnerErrorP95M: number | null;
  correctionShare: number | null;
  correctionP99M: number | null;
  tickLatenessP50Ms: number | null;
  tickLatenessP99Ms: number | null;
  ticks: number | null;
  lateTicks: number | null;
  serverCpuShare: number | null;
  serverBusyShare: number | null;
  serverCpuMicrosPerPlayerSecond: number | null;
  serverMemoryMb: number | null;
  serverHeapMb: number | null;
  generatorBusyShare: number;
  generatorLatenessP99Ms: number | null;
  generatorOutOfSockets: boolean;
  generatorSaturated: boolean;
}

const per = (amount: number, whole: number): number | null => (whole > 0 ? amount / whole : null);

export function eventsOf({ tally: { counts, spreads, errors } }: Reading): Events {
  const { joins, refusals, leaves, drops, reconnects, races, keyframesChecked, desyncs } = counts;
  return {
    ...{ joins, refusals, joinP50Ms: quantile(spreads.joinMs, 0.5), joinP99Ms: quantile(spreads.joinMs, 0.99) },
    ...{ leaves, drops, reconnects, races, keyframesChecked, desyncs },
    errors: [...errors.values()].reduce((sum, times) => sum + times, 0),
  };
}

export function figuresOf(reading: Reading): Figures {
  const { seconds, census, busyShare, server } = reading;
  const { counts, spreads } = reading.tally;
  const generatorLatenessP99Ms = quantile(spreads.timerLatenessMs, 0.99);
  const isBehind = busyShare > MAX_GENERATOR_BUSY_SHARE || (generatorLatenessP99Ms ?? 0) > MAX_GENERATOR_LATENESS_MS;
  return {
    players: census.players,
    racingPlayers: Math.round(counts.racerSeconds / seconds),
    ...eventsOf(reading),
    pingP50Ms: quantile(spreads.pingMs, 0.5),
    patchGapP50Ms: quantile(spreads.patchGapMs, 0.5),
    patchGapP99Ms: quantile(spreads.patchGapMs, 0.99),
    bytesDownPerPlayerSecond: per(counts.bytesDown, counts.playerSeconds),
    messagesUpPerPlayerSecond: per(counts.messagesUp, counts.playerSeconds),
    keyChangesPerRacerSecond: per(counts.keyChanges, counts.racerSeconds),
    lateKeyShare: per(counts.lateKeys, counts.keyChanges),
    rivalErrorP95M: quantile(spreads.rivalErrorM, 0.95),
    runnerErrorP95M: quantile(spreads.runnerErrorM, 0.95),
    correctionShare: per(countAbove(spreads.correctionM, 0), countAll(spreads.correctionM)),
    correctionP99M: quantile(spreads.correctionM, 0.99),
    tickLatenessP50Ms: server ? quantile(server.tickLatenessMs, 0.5) : null,
    tickLatenessP99Ms: server ? quantile(server.tickLatenessMs, 0.99) : null,
    ticks: server ? countAll(server.tickLatenessMs) : null,
    lateTicks: server ? countAbove(server.tickLatenessMs, LATE_TICK_MS) : null,
    serverCpuShare: server?.cpuShare ?? null,
    serverBusyShare: server?.busyShare ?? null,
    serverCpuMicrosPerPlayerSecond: server ? per(server.cpuShare * seconds * 1e6, counts.playerSeconds) : null,
    serverMemoryMb: server ? server.memoryBytes / BYTES_PER_MB : null,
    serverHeapMb: server ? server.heapBytes / BYTES_PER_MB : null,
    generatorBusyShare: busyShare,
    generatorLatenessP99Ms,
    generatorOutOfSockets: Boolean(census.starved),
    generatorSaturated: isBehind || Boolean(census.starved),
  };
}
