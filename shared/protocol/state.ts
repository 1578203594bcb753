import { type SchemaType, schema, t } from '@colyseus/schema';
import type { Mode } from '../sim/world.ts';
import { Keyframe } from './keyframe.ts';
import type { ClassChoice, RoomKind } from './settings.ts';

export type Stage = 'lobby' | 'race' | 'results';
/** `retrying`: the database is away. `lost`: it stayed away until the queue was full. Empty: not recorded. */
export type SaveStatus = '' | 'saving' | 'retrying' | 'saved' | 'lost';

export const NO_SEAT = -1;

export const SettingsState = schema(
  {
    track: t.string(),
    mode: t.string<Mode>(),
    laps: t.uint8(),
    classes: t.string<ClassChoice>(),
    weapons: t.boolean(),
    contact: t.boolean(),
    seats: t.uint8(),
    bots: t.uint8(),
    botSkill: t.uint8(),
    series: t.uint8(),
  },
  'Settings',
);

/** A person in the room. */
export const PlayerState = schema(
  {
    name: t.string(),
    colour: t.uint32(),
    vehicle: t.string(),
    /** Their seat in the current or last race. */
    seat: t.int8().default(NO_SEAT),
    ready: t.boolean().default(false),
    /** Sits races out, by choice or after idling, until they say `ready`. */
    spectating: t.boolean().default(false),
    connected: t.boolean().default(true),
    /** Kept current between races. */
    pingMs: t.uint16().default(0),
    /** The hash of the track that they vote for. */
    vote: t.string().default(''),
  },
  'Player',
);
export type PlayerState = SchemaType<typeof PlayerState>;

/** Who drives a seat. It outlasts a player who leaves. */
export const EntrantState = schema(
  {
    name: t.string(),
    colour: t.uint32(),
    /** Empty for a bot. */
    playerId: t.string(),
  },
  'Entrant',
);

export const ResultState = schema(
  {
    seat: t.uint8(),
    /** 0 for a driver who did not finish. */
    finishMs: t.uint32(),
    bestLapMs: t.uint32(),
    lapsDone: t.uint8(),
    points: t.uint8(),
  },
  'Result',
);

export const SeriesRowState = schema({ name: t.string(), colour: t.uint32(), points: t.uint16() }, 'SeriesRow');

export const ChatLineState = schema({ name: t.string(), colour: t.uint32(), text: t.string() }, 'ChatLine');

export const RoomState = schema(
  {
    /** The server's tick. Every patch carries it. */
    tick: t.uint32().default(0),
    /** The inputs applied on the two ticks up to `tick`; see `input-log.ts`. */
    log: t.string().default(''),
    /** The world as it stood on `keyframe.tick`. */
    keyframe: Keyframe,

    kind: t.string<RoomKind>(),
    stage: t.string<Stage>().default('lobby'),
    settings: SettingsState,
    ownerId: t.string().default(''),
    /** By session id, in order of arrival. */
    players: t.map(PlayerState),
    /** The tick on which the next race starts with whoever is ready; 0 while no one is. */
    startDeadlineTick: t.uint32().default(0),

    /** Counts the room's races from 1. */
    raceNumber: t.uint32().default(0),
    /** The current or last race's track. */
    trackHash: t.string().default(''),
    /** By seat. */
    entrants: t.array(EntrantState),
    /** The last race's, winner first. */
    results: t.array(ResultState),
    saveStatus: t.string<SaveStatus>().default(''),
    /** Set once `saveStatus` is `saved`. */
    replayId: t.string().default(''),
    /** How many races of the series have been run. */
    seriesRaces: t.uint8().default(0),
    /** The series' points, in no order. */
    series: t.map(SeriesRowState),

    /** The latest lines, by a number that counts up. */
    chat: t.map(ChatLineState),
    /** The host's announcement. */
    notice: t.string().default(''),
    /** The server is shutting down and starts no more races. */
    draining: t.boolean().default(false),
    /** The server has run this room's ticks late in the last few seconds. */
    lagging: t.boolean().default(false),
  },
  'Room',
);
export type RoomState = SchemaType<typeof RoomState>;
