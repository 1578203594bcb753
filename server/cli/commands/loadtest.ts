import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { z } from 'zod';
import { CLASS_CHOICES, type ClassChoice, MAX_LAPS, TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { MAX_SEATS } from '#shared/sim/world.ts';
import { reasonOf, writeWhole } from '../../files.ts';
import { DEFAULT_PLAN, DEFAULT_THRESHOLDS } from '../../loadtest/plan.ts';
import type { TestOrder } from '../../loadtest/run.ts';
import { onStopSignal } from '../../signals.ts';
import { decimal, integer, jsonOption, oneOf, option, parser, path } from '../options.ts';
import { EXIT_FAILED, printFailure, printProgress, printResult, UsageError } from '../output.ts';

const MAX_PLAYERS = 50_000;
const MAX_DURATION_S = 4 * 60 * 60;
const STEADY = { players: 100, duration: 30, laps: DEFAULT_PLAN.laps };
/** A ramp's races outlast it, so that every player it counts is racing. */
const RAMP = { players: 10_000, duration: 600, laps: MAX_LAPS };

interface Flags {
  players?: number;
  duration?: number;
  laps?: number;
  roomSize: number;
  vehicle: ClassChoice;
  track?: string;
  latency: number;
  jitter: number;
  joinRate: number;
  burst?: number;
  burstEvery: number;
  churn: number;
  ramp?: boolean;
  step: number;
  token?: string;
  threads?: number;
  maxTickLateness: number;
  maxPatchGap: number;
  maxLateKeys: number;
  maxErrors: number;
  maxJoinTime?: number;
  maxRivalError?: number;
  report?: string;
  json?: boolean;
}

/** The address as people copy it: perhaps with no scheme, a socket's scheme, a page's name or an invite's fragment. */
const gameUrl = z
  .string()
  .transform((text) => (text.includes('://') ? text.replace(/^ws/i, 'http') : `http://${text}`))
  .pipe(z.url({ protocol: /^https?$/, error: 'Expected a URL such as https://example.org/race/.' }))
  .transform((text) => {
    const { origin, pathname } = new URL(text);
    return origin + pathname.replace(/\/*([\w-]+\.html)?$/, '/');
  });

function orderOf(url: string | undefined, flags: Flags): Omit<TestOrder, 'interrupt'> {
  const { players, duration, laps } = { ...(flags.ramp ? RAMP : STEADY), ...flags };
  const { roomSize, vehicle, joinRate, burst, threads, track = TRACK_BY_VOTE } = flags;
  const token = flags.token?.trim() || undefined;
  if (url && token && !/^[!-~]+$/.test(token))
    throw new UsageError('the admin token holds characters that no token has.');
  if (flags.ramp && url && !token) throw new UsageError("--ramp reads the server's ticks, which needs --token.");
  if (flags.ramp && burst) throw new UsageError('--burst cannot be used with --ramp.');
  return {
    target: url ? { url, token } : undefined,
    plan: {
      roomSize,
      vehicle,
      laps,
      track,
      joinRate,
      latencyMs: flags.latency,
      jitterMs: flags.jitter,
      churnPercent: flags.churn,
    },
    limits: {
      maxTickLatenessMs: flags.maxTickLateness,
      maxPatchGapMs: flags.maxPatchGap,
      maxLateKeyShare: flags.maxLateKeys / 100,
      maxErrors: flags.maxErrors,
      maxJoinMs: flags.maxJoinTime,
      maxRivalErrorM: flags.maxRivalError,
    },
    players,
    durationS: duration,
    stepS: flags.ramp ? flags.step : undefined,
    burst: burst ? { players: burst, everyS: flags.burstEvery } : undefined,
    threads,
  };
}

/** The first Ctrl-C or SIGTERM ends the test with what it has, and a second one ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  onStopSignal(
    () => controller.abort(),
    () => process.exit(EXIT_FAILED),
  );
  return controller.signal;
}

async function loadtest(url: string | undefined, flags: Flags): Promise<void> {
  const order = orderOf(url, flags);
  if (flags.report) await checkWritable(flags.report);
  const interrupt = interruption();
  const { runLoadTest } = await import('../../loadtest/run.ts');
  const { createProgress } = await import('../../loadtest/progress.ts');
  const { summaryText } = await import('../../loadtest/summary.ts');
  const progress = createProgress(process.stderr);
  const result = await runLoadTest({ ...order, interrupt, onPoint: progress.show })
    .finally(progress.end)
    .catch(printFailure(flags, () => ({ passed: false })));
  printResult(flags, result, summaryText(result));
  if (!result.passed) process.exitCode = EXIT_FAILED;
  if (!flags.report) return;
  const { reportPage } = await import('../../loadtest/report/page.ts');
  await writeWhole(flags.report, reportPage(result));
  printProgress(`The report is in ${flags.report}`);
}

/** Better to learn now than after the test. */
async function checkWritable(file: string): Promise<void> {
  const refuse = (error: unknown): never => {
    throw new UsageError(`cannot write the report to ${file}: ${reasonOf(error)}.`);
  };
  const existing = await stat(file).catch((error) => (error.code === 'ENOENT' ? undefined : refuse(error)));
  if (existing?.isDirectory()) refuse({ code: 'EISDIR' });
  await access(existing?.isFile() === false ? file : dirname(file), constants.W_OK).catch(refuse);
}

const byMode = (name: keyof typeof STEADY): string => `(default: ${STEADY[name]}; with --ramp, ${RAMP[name]})`;
const limitMs = decimal(0, 60_000);

const groups = {
  'The load:': [
    option('--players <n>', `how many, or the most that a ramp tries ${byMode('players')}`, integer(1, MAX_PLAYERS)),
    option(
      '--duration <s>',
      `how long to measure, or the longest that a ramp takes ${byMode('duration')}`,
      integer(1, MAX_DURATION_S),
    ),
    new Option('--ramp', 'raise the load until ticks run late, and say how many players the server holds'),
    option('--step <s>', 'how long a ramp holds each load', integer(1, 600).default(5)),
    option('--room-size <n>', 'players in each room', integer(1, MAX_SEATS).default(DEFAULT_PLAN.roomSize)),
    option('--vehicle <class>', CLASS_CHOICES.join(', '), oneOf(CLASS_CHOICES).default(DEFAULT_PLAN.vehicle)),
    option('--track <id>', "one of the server's tracks (default: all, by chance)", z.string()),
    option('--laps <n>', `laps of each race ${byMode('laps')}`, integer(1, MAX_LAPS)),
    option('--latency <ms>', 'round trip to add', integer(0, 900).default(0)),
    option('--jitter <ms>', 'how far the round trip varies either way', integer(0, 500).default(0)),
    option('--join-rate <n>', 'players who join each second', integer(1, 10_000).default(DEFAULT_PLAN.joinRate)),
    option('--burst <n>', 'further players who join all at once', integer(0, 5000)),
    option('--burst-every <s>', 'how often a new burst replaces the last', integer(1, MAX_DURATION_S).default(10)),
    option('--churn <percent>', 'players who leave or lose their link each minute', decimal(0, 900).default(0)),
    option('--threads <n>', 'generator threads (default: by free cores and players)', integer(1, 256)),
  ],
  'What passes:': [
    option('--max-tick-lateness <ms>', 'p99', limitMs.default(DEFAULT_THRESHOLDS.maxTickLatenessMs)),
    option('--max-patch-gap <ms>', 'p99', limitMs.default(DEFAULT_THRESHOLDS.maxPatchGapMs)),
    option(
      '--max-late-keys <percent>',
      'of key changes',
      decimal(0, 100).default(DEFAULT_THRESHOLDS.maxLateKeyShare * 100),
    ),
    option('--max-errors <n>', 'failed joins and lost links', integer(0, 1e9).default(DEFAULT_THRESHOLDS.maxErrors)),
    option('--max-join-time <ms>', 'p99', limitMs),
    option('--max-rival-error <m>', 'p95', decimal(0, 1000)),
  ],
  'Options:': [
    new Option('--token <token>', "the server's admin token, for its figures and to lift its limits").env(
      'HAIRPIN_ADMIN_TOKEN',
    ),
    option('--report <file>', 'write an HTML page with charts', path),
    jsonOption(),
  ],
};

export default function register(program: Command): void {
  const command = program
    .command('loadtest')
    .description('race virtual players on a server, and give a verdict')
    .argument('[url]', 'the address that players open (default: a server of its own)', parser(gameUrl))
    .action(loadtest);
  for (const [heading, options] of Object.entries(groups)) {
    for (const each of options) command.addOption(each.helpGroup(heading));
  }
}
