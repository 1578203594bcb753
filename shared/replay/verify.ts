import { createWorld, EMPTY_SEAT } from '../race/setup.ts';
import { step } from '../race/step.ts';
import { HANDLING } from '../sim/handling.ts';
import { TICK_S } from '../sim/time.ts';
import { MODES, Status, type World } from '../sim/world.ts';
import { BUILTIN_TRACKS } from '../track/builtin.ts';
import { trackHash } from '../track/hash.ts';
import type { Lap } from './format.ts';
import { hashHandling } from './hashes.ts';
import { LAYOUT } from './keyframes.ts';
import type { NamedResult } from './records.ts';
import type { Replay } from './replay.ts';
import { collectLaps, namedResults, resultsOf } from './results.ts';
import { CURRENT_RULES } from './rules.ts';

export interface Verdict {
  ok: boolean;
  /** It was recorded under other rules, so this version can play it but not check it. */
  rulesDiffer: boolean;
  /** Whether it was driven with this version's handling numbers. Either way it is checked against its own. */
  standardHandling: boolean;
  /** Each says what is wrong, and where. */
  problems: string[];
  track: string;
  ticks: number;
  /** As the replay states them. */
  results: NamedResult[];
}

const show = (value: unknown): string => JSON.stringify(value)?.slice(0, 60) ?? 'nothing';

/** The first place at which two pieces of plain data differ, in words. */
function difference(stated: unknown, expected: unknown, path: string): string | undefined {
  if (Object.is(stated, expected)) return undefined;
  if (!(stated instanceof Object && expected instanceof Object)) {
    return `${path} is ${show(stated)} but should be ${show(expected)}`;
  }
  for (const key of new Set([...Object.keys(expected), ...Object.keys(stated)])) {
    const [ours, theirs] = [Reflect.get(stated, key), Reflect.get(expected, key)];
    const found =
      Object.is(ours, theirs) ||
      difference(ours, theirs, Array.isArray(expected) ? `${path}[${key}]` : `${path}.${key}`);
    if (typeof found === 'string') return found;
  }
  return undefined;
}

const detail = (found: string | undefined): string => (found ? `: ${found}` : '');

function* checkHashes({ header, track }: Replay): Generator<string> {
  if (track.hash !== header.trackHash) {
    const original = Object.values(BUILTIN_TRACKS).find((file) => trackHash(file) === header.trackHash);
    yield `The track does not match its hash${detail(original && difference(header.track, original, 'track'))}.`;
  }
  if (hashHandling(header.handling) !== header.handlingHash) {
    const isKnown = header.handlingHash === CURRENT_RULES.handlingHash;
    yield `The handling does not match its hash${detail(isKnown ? difference(header.handling, HANDLING, 'handling') : '')}.`;
  }
}

/** The grid that the first keyframe should show, so that no race can be made to begin half way. */
function startingWorld(replay: Replay): World {
  const { tick, startTick, mode, laps, weapons, contact, vehicles } = replay.keyframe(0);
  const rules = { tick, startTick, mode: MODES[mode], laps, weapons: weapons === 1, contact: contact === 1 };
  const presets = vehicles.map(({ status, preset }) => (status === Status.absent ? EMPTY_SEAT : preset));
  return createWorld(rules, presets, replay.track);
}

function moment({ startTick }: Replay, tick: number): string {
  return `${((tick - startTick) * TICK_S).toFixed(3)} s (tick ${tick})`;
}

/** Runs the race from the grid on its inputs alone, and gives the first thing that the replay states otherwise. */
function resimulate(replay: Replay): string | undefined {
  const { header, track, handling } = replay;
  const world = startingWorld(replay);
  const laps: Lap[] = [];
  const offGrid = difference(replay.keyframe(0), world, 'world');
  if (offGrid) return `The race does not begin on the grid: ${offGrid}.`;

  for (let index = 1; index < replay.keyframeCount; index++) {
    const agreedTick = world.tick;
    for (const inputs of replay.inputsAfter(index - 1)) collectLaps(step(world, inputs, track, handling), laps);
    const found = difference(replay.keyframe(index), world, 'world');
    if (found) {
      return `The race does not follow from its keys between ${moment(replay, agreedTick)} and ${moment(replay, world.tick)}: ${found}.`;
    }
  }
  const wrongLap = difference(header.laps, laps, 'laps');
  if (wrongLap) return `A lap is not as it was driven: ${wrongLap}.`;
  if (!header.complete) {
    return `The race outgrew a replay's limits. It is true up to ${moment(replay, world.tick)}, but its end cannot be checked.`;
  }
  const wrongResult = difference(header.results, resultsOf(world, track, handling), 'results');
  return wrongResult && `The result is not that of the race: ${wrongResult}.`;
}

function* findProblems(replay: Replay): Generator<string> {
  const otherFields = difference(replay.header.layout, LAYOUT, 'layout');
  if (otherFields) yield `Its keyframes are not those of its rules: ${otherFields}.`;
  try {
    const problem = resimulate(replay);
    if (problem) yield problem;
  } catch (error) {
    yield `The race cannot be run: ${Object(error).message}`;
  }
}

export function verifyReplay(replay: Replay): Verdict {
  const { rulesVersion, handlingHash, track } = replay.header;
  const rulesDiffer = rulesVersion !== CURRENT_RULES.rulesVersion;
  const otherRules = `The rules differ: it was recorded under version ${rulesVersion}, and this Hairpin has version ${CURRENT_RULES.rulesVersion}. It still plays to its recorded result.`;
  const problems = rulesDiffer ? [otherRules] : [...checkHashes(replay), ...findProblems(replay)];
  return {
    ok: problems.length === 0,
    rulesDiffer,
    standardHandling: handlingHash === CURRENT_RULES.handlingHash,
    problems,
    track: track.name,
    ticks: replay.lastTick - replay.firstTick,
    results: namedResults(replay.header),
  };
}
