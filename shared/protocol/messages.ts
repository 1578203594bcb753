import { z } from 'zod';
import { MAX_SEATS, MODES } from '../sim/world.ts';
import {
  CLASS_CHOICES,
  MAX_CHAT_CHARACTERS,
  MAX_LAPS,
  MAX_NAME_CHARACTERS,
  MAX_PASSWORD_CHARACTERS,
  MAX_SERIES,
  MAX_UNITS_PER_CHARACTER,
  type RoomKind,
} from './settings.ts';

const graphemes = new Intl.Segmenter();

/** One line in any script, measured in the characters that people see. */
function line(maxCharacters: number): z.ZodString {
  const tooLong = `must be at most ${maxCharacters} characters`;
  return z
    .string()
    .max(maxCharacters * MAX_UNITS_PER_CHARACTER, { error: tooLong, abort: true })
    .overwrite((text) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replace(/\p{Cs}/gu, '\uFFFD'))
    .trim()
    .min(1, 'must not be empty')
    .refine((text) => [...graphemes.segment(text)].length <= maxCharacters, tooLong);
}

const trackHash = z.string().regex(/^[0-9a-f]{0,64}$/);

const settingsChange = z
  .strictObject({
    track: trackHash,
    mode: z.enum(MODES),
    laps: z.int().min(1).max(MAX_LAPS),
    classes: z.enum(CLASS_CHOICES),
    weapons: z.boolean(),
    contact: z.boolean(),
    seats: z.int().min(1).max(MAX_SEATS),
    bots: z.int().min(0).max(MAX_SEATS),
    botSkill: z.int().min(0).max(2),
    series: z.int().min(1).max(MAX_SERIES),
  })
  .partial();

const profile = z.strictObject({
  name: line(MAX_NAME_CHARACTERS),
  /** 0xRRGGBB. */
  colour: z.int().min(0).max(0xffffff),
  /** A preset's id. Where the room's classes rule it out, the first preset that they allow stands in. */
  vehicle: z.string().max(32),
});
export type Profile = z.infer<typeof profile>;

/** The body of every matchmaking request. */
export const joinOptions = z.strictObject({
  version: z.string().max(32),
  profile,
  /** The guest's secret, under which the server keeps their records. */
  identity: z.string().min(16).max(128).optional(),
  /** Sets the password of a new room, or opens an existing one. */
  password: z.string().max(MAX_PASSWORD_CHARACTERS).optional(),
  spectate: z.boolean().optional(),
  /** Read only when the request creates a room. */
  create: z
    .strictObject({
      kind: z.enum(['public', 'private', 'solo']),
      settings: settingsChange.optional(),
      /** Keeps the room off every list and leaderboard. */
      loadTest: z.boolean().optional(),
    })
    .optional(),
});
export type JoinOptions = z.infer<typeof joinOptions>;

/** Everything that a client can say besides its keys. */
export const command = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('ready'), ready: z.boolean() }),
  z.strictObject({ type: z.literal('spectate'), spectating: z.boolean() }),
  z.strictObject({ type: z.literal('profile'), profile }),
  z.strictObject({ type: z.literal('vote'), track: trackHash }),
  z.strictObject({ type: z.literal('chat'), text: line(MAX_CHAT_CHARACTERS) }),
  z.strictObject({ type: z.literal('settings'), settings: settingsChange }),
  /** From the owner: start now. During a race in which no one else drives: start over. */
  z.strictObject({ type: z.literal('start') }),
  z.strictObject({ type: z.literal('kick'), playerId: z.string().max(32) }),
]);
export type Command = z.infer<typeof command>;

/** One row of `api/rooms`. */
export interface RoomListing {
  code: string;
  kind: RoomKind;
  ownerName: string;
  trackName: string;
  stage: string;
  players: number;
  seats: number;
  hasPassword: boolean;
}
