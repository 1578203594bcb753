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

  lapsDone: 'uint8',
  lapStartMs: 'uint32',
  lastLapMs: 'uint32',
  bestLapMs: 'uint32',
  finishMs: 'uint32',
  warning: 'uint8',

  // Counters that wrap at 256. An effect is known by its vehicle and one of these, so it fires once however often
  // its tick is simulated.
  bumps: 'uint8',
  shots: 'uint8',
  hits: 'uint8',
  splashes: 'uint8',
  boosts: 'uint8',
  landings: 'uint8',
  respawns: 'uint8',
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
