export const BOT_SKILLS = ['easy', 'medium', 'hard'] as const;
export type BotSkill = (typeof BOT_SKILLS)[number];

export interface Skill {
  /** Between decisions. Each takes effect one such interval after what prompted it, as a person's does. */
  readonly reactionTicks: number;
  /** The share of the vehicle's cornering that it dares to use, and of its top speed. */
  readonly cornering: number;
  readonly pace: number;
  /** The share of both that the slowest bot of a field gives up. */
  readonly spread: number;
  /** The furthest that it wanders from the racing line, in half widths of the road. */
  readonly wander: number;
  readonly aimErrorRad: number;
  /** The chance, at each decision, that it takes a shot that is on offer. */
  readonly aggression: number;
  readonly drifts: boolean;
}

const SKILLS: Readonly<Record<BotSkill, Skill>> = {
  easy: {
    reactionTicks: 5,
    cornering: 0.7,
    pace: 0.74,
    spread: 0.14,
    wander: 0.7,
    aimErrorRad: 0.3,
    aggression: 0.01,
    drifts: false,
  },
  medium: {
    reactionTicks: 4,
    cornering: 0.85,
    pace: 0.88,
    spread: 0.14,
    wander: 0.45,
    aimErrorRad: 0.18,
    aggression: 0.02,
    drifts: false,
  },
  hard: {
    reactionTicks: 4,
    cornering: 1,
    pace: 2,
    spread: 0,
    wander: 0.2,
    aimErrorRad: 0.1,
    aggression: 0.04,
    drifts: true,
  },
};

/** The field goes from quickest to slowest in this many seats, and `luck` moves a bot by up to this many. */
const LADDER_SEATS = 7;
const LUCK_SEATS = 3;

/** Bots further down the grid are slower, so that a person who starts behind them has someone to race at any pace. */
export function skillFor(level: BotSkill, seat: number, luck: number): Skill {
  const skill = SKILLS[level];
  const rung = ((seat % LADDER_SEATS) + LUCK_SEATS * luck) / (LADDER_SEATS - 1 + LUCK_SEATS);
  const form = 1 - skill.spread * rung;
  return { ...skill, cornering: skill.cornering * form, pace: skill.pace * form };
}
