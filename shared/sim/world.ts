/** The wire forms that a field can take. After each tick every field equals its wire form. */
export type FieldType = 'float32' | 'int8' | 'uint8' | 'int16' | 'uint16' | 'uint32';
export type FieldTable = Readonly<Record<string, FieldType>>;
export type FieldsOf<Table extends FieldTable> = { -readonly [Name in keyof Table]: number };

export const MAX_SEATS = 128;

export const Phase = { countdown: 0, racing: 1, over: 2 } as const;
export const MODES = ['race', 'one-life', 'time-trial'] as const;
export type Mode = (typeof MODES)[number];
export const Status = { absent: 0, racing: 1, finished: 2, out: 3, left: 4 } as const;
export const Warning = { none: 0, wrongWay: 1, missedGate: 2 } as const;

/**
 * These three tables drive the schema, copying, hashing and rounding. Timers are the tick on which they end, since
 * a field that stays the same costs nothing in a keyframe.
 */
export const WORLD_FIELDS = {
  tick: 'uint32',
  phase: 'uint8',
  /** The tick on which the lights go green. */
  startTick: 'uint32',
  /** The tick on which the grace period ends; 0 until someone has won. */
  endTick: 'uint32',
  /** The tick on which the race is called off, unless someone completes a lap first. */
  deadlineTick: 'uint32',
  /** An index into `MODES`. */
  mode: 'uint8',
  laps: 'uint8',
  weapons: 'uint8',
  contact: 'uint8',
} as const satisfies FieldTable;

export const VEHICLE_FIELDS = {
  /** An index into the handling's presets. */
  preset: 'uint8',
  status: 'uint8',
  dropped: 'uint8',
  keys: 'uint32',

  x: 'float32',
  y: 'float32',
  /** Metres a second. */
  vx: 'float32',
  vy: 'float32',
  heading: 'float32',
  /** The turret's heading in the world. */
  turret: 'float32',

  /** In notches, out of the preset's `steering.notches`; positive to the right. */
  steering: 'int8',
  /** A tank's lever, in notches. */
  throttle: 'int16',
  /** 1 while a car is in reverse gear. */
  reversing: 'uint8',
  /** The ticks for which a car's present drift has charged its boost. */
  charge: 'uint8',
  /** The part of a tank's or runner's velocity that came from being hit, and dies away. */
  knockX: 'float32',
  knockY: 'float32',
  /** The way that the last shell spun it: 1 or -1. */
  spin: 'int8',

  boostEndTick: 'uint32',
  /** In the air until this tick. */
  landTick: 'uint32',
  /** The tick on which its latest shell leaves, after the wind-up. The reload runs from here. */
  fireTick: 'uint32',
  /** Spun by a shell until this tick, and immune for a while longer. */
  stunEndTick: 'uint32',
  /** Held still, in water or waiting to be put back on the road, until this tick. */
  respawnTick: 'uint32',
  /** Not solid until this tick, which is put off for as long as it overlaps another vehicle. */
  ghostEndTick: 'uint32',

  /** Gates passed on this lap, the start line included. It is 0 or less behind the line, as on the grid. */
  gate: 'int16',
  /** For how many of the marshal's checks in a row it has gone the wrong way, or been stuck. */
  wrongWayChecks: 'uint8',
  stuckChecks: 'uint8',
  /** 1 once another vehicle or a shell has touched it on this lap. */
  touched: 'uint8',
  lapsDone: 'uint8',
  // Times are on the race clock, which starts at the green light; 0 stands for none yet.
  lapStartMs: 'uint32',
  lastLapMs: 'uint32',
  bestLapMs: 'uint32',
  finishMs: 'uint32',
  warning: 'uint8',

  // Counters that wrap at 256. An effect is known by its vehicle and one of these, so it fires once however often
  // its tick is simulated.
  bumps: 'uint8',
  shots: 'uint8',
  /** Shells that have hit it. */
  hits: 'uint8',
  splashes: 'uint8',
  boosts: 'uint8',
  landings: 'uint8',
  respawns: 'uint8',
  /** How hard the latest bump was, in whole metres a second. */
  bumpSpeed: 'uint8',
} as const satisfies FieldTable;

export const SHELL_FIELDS = {
  /** The seat that fired it. */
  owner: 'uint8',
  x: 'float32',
  y: 'float32',
  vx: 'float32',
  vy: 'float32',
  expiryTick: 'uint32',
} as const satisfies FieldTable;

export type Vehicle = FieldsOf<typeof VEHICLE_FIELDS>;
export type Shell = FieldsOf<typeof SHELL_FIELDS>;

/** Everything that `step` reads between ticks. Vehicles are indexed by seat, with no holes. */
export type World = FieldsOf<typeof WORLD_FIELDS> & { vehicles: Vehicle[]; shells: Shell[] };
