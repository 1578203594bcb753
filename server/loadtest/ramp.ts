import type { Load } from './load.ts';
import type { Thresholds } from './plan.ts';
import { type Figures, figuresOf, type Reading } from './reading.ts';
import { isLateWhileIdle, judge, type Verdict } from './verdict.ts';

const FIRST_PLAYERS = 100;
/** The search ends when what held and what did not are this close. */
const PRECISION = 0.06;
/** Steps aim for this share of the server's core, and past it go on by `MIN_GROWTH`. */
const AIMED_BUSY_SHARE = 0.7;
const MIN_GROWTH = 1.15;
const MAX_GROWTH = 3;
const TRIES = 2;
const TRIES_WHILE_IDLE = 4;
/** Churn keeps a few players away at any moment. */
const MIN_SEATED_SHARE = 0.95;

export interface RampPlan {
  maxPlayers: number;
  roomSize: number;
  stepS: number;
  /** Where to start. */
  firstPlayers?: number;
}

export interface RampStep {
  players: number;
  reading: Reading;
  figures: Figures;
  verdict: Verdict;
}

export interface Ramp {
  steps: RampStep[];
  /** The largest load that passed. */
  held: RampStep | undefined;
  /** The smallest load that did not. There is none if the players or the time ran out first. */
  broke: RampStep | undefined;
}

type Rampable = Pick<Load, 'resize' | 'measure' | 'isStopped'>;

/** The next load to try, in whole rooms, or nothing when the search is over. */
function nextLoad(
  { held, broke }: Ramp,
  { maxPlayers, roomSize, firstPlayers = FIRST_PLAYERS }: RampPlan,
): number | undefined {
  const inRooms = (players: number): number => Math.min(maxPlayers, Math.ceil(players / roomSize) * roomSize);
  const low = held?.players ?? 0;
  if (broke) {
    const between = inRooms((low + broke.players) / 2);
    return between < broke.players && broke.players - low > PRECISION * low ? between : undefined;
  }
  if (!held) return inRooms(firstPlayers);
  const busyShare = Math.max(held.figures.serverBusyShare ?? 1, held.figures.generatorBusyShare);
  const growth = Math.min(MAX_GROWTH, Math.max(MIN_GROWTH, AIMED_BUSY_SHARE / busyShare));
  return low < maxPlayers ? inRooms(low * growth) : undefined;
}

/** Raises the load until it fails, then halves its way back to the most that passes. */
export async function ramp(load: Rampable, plan: RampPlan, limits: Thresholds): Promise<Ramp> {
  const result: Ramp = { steps: [], held: undefined, broke: undefined };
  const attempt = async (players: number): Promise<RampStep> => {
    const reading = await load.measure(plan.stepS);
    const figures = figuresOf(reading);
    const step = { players, reading, figures, verdict: judge(figures, limits) };
    // Joins that failed before the measuring began leave a lighter load than was asked for.
    if (step.verdict.outcome === 'passed' && figures.players < players * MIN_SEATED_SHARE) {
      step.verdict = { ...step.verdict, outcome: 'failed', reason: `only ${figures.players} of them got in` };
    }
    return step;
  };
  for (let players = nextLoad(result, plan); players; players = nextLoad(result, plan)) {
    await load.resize(players);
    let step = await attempt(players);
    // One hiccup of the machine must not end the search.
    for (let tries = 1; step.verdict.outcome !== 'passed' && !load.isStopped; tries++) {
      if (tries >= (isLateWhileIdle(step.figures, limits) ? TRIES_WHILE_IDLE : TRIES)) break;
      step = await attempt(players);
    }
    if (load.isStopped) break;
    result.steps.push(step);
    result[step.verdict.outcome === 'passed' ? 'held' : 'broke'] = step;
  }
  return result;
}
