import { z } from 'zod';
import { HANDLING, type Handling, type Preset } from '../sim/handling.ts';
import { MAX_SEATS } from '../sim/world.ts';
import { parseTrack } from '../track/format.ts';
import { TrackError } from '../track/kinds.ts';
import { damaged } from './bytes.ts';
import { OUTCOMES, ReplayError, type ReplayHeader } from './format.ts';

/** No number of any handling comes near this. A far larger one could make a tick take for ever. */
const MAX_HANDLING_NUMBER = 10_000;
const MAX_HANDLING_DEPTH = 6;

const whole = z.int().min(0);
const seat = whole.max(MAX_SEATS - 1);
const hash = z.string().regex(/^[0-9a-f]{1,64}$/);
const word = z.string().regex(/^[\w-]{1,40}$/);

const list = <Item extends z.ZodType>(item: Item, maxLength: number): z.ZodArray<Item> => z.array(item).max(maxLength);

const fields = list(z.tuple([word, z.enum(['float32', 'int8', 'uint8', 'int16', 'uint16', 'uint32'])]), 128);

const placed = fields.refine(
  (named) => ['x', 'y'].every((axis) => named.some(([name]) => name === axis)),
  'Expected x and y',
);

function isTame(value: unknown, depth = 0): boolean {
  if (typeof value === 'number') return Math.abs(value) <= MAX_HANDLING_NUMBER;
  if (typeof value !== 'object' || value === null) return true;
  return depth < MAX_HANDLING_DEPTH && Object.values(value).every((part) => isTame(part, depth + 1));
}

const handling = z
  .custom<object>(isTame, 'Expected numbers of an ordinary size')
  .pipe(z.looseObject({ presets: list(z.looseObject({ id: word, class: word }), 64) }));

const header = z.object({
  recordedAt: whole.max(8e15),
  rulesVersion: whole,
  track: z.unknown(),
  trackHash: hash,
  handling,
  handlingHash: hash,
  layout: z.object({ world: fields, vehicle: placed, shell: placed }),
  roster: list(z.object({ name: z.string().max(200), colour: whole.max(0xffffff), bot: z.boolean() }), MAX_SEATS),
  results: list(
    z.object({
      seat,
      place: whole,
      vehicle: word,
      outcome: z.enum(OUTCOMES),
      lapsDone: whole,
      finishMs: whole,
      bestLapMs: whole,
    }),
    MAX_SEATS,
  ),
  laps: list(z.object({ seat, lap: whole, startMs: whole, lapMs: whole, touched: z.boolean() }), 255 * MAX_SEATS),
  complete: z.boolean(),
});

export function parseHeader(json: unknown): ReplayHeader {
  const { data, error } = header.safeParse(json);
  if (error) throw damaged(`${z.core.toDotPath(error.issues[0].path) || 'header'}: ${error.issues[0].message}`);
  if ([...data.results, ...data.laps].some((row) => row.seat >= data.roster.length)) {
    throw damaged('a result belongs to no one on the roster');
  }
  return {
    ...data,
    handling: data.handling as unknown as Handling,
    track: withTrackErrors(() => parseTrack(data.track)),
  };
}

export function withTrackErrors<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof TrackError ? new ReplayError(`The replay's track cannot be used: ${error.message}`) : error;
  }
}

/** Today's shape, with the recorded number wherever there is one. */
function overlay<Shape>(today: Shape, recorded: unknown): Shape {
  if (typeof today === 'number') return typeof recorded === 'number' ? (recorded as Shape) : today;
  if (typeof today !== 'object' || today === null) return today;
  if (Array.isArray(today)) return today.map((part, index) => overlay(part, Object(recorded)[index])) as Shape;
  const parts = Object.entries(today).map(([key, part]) => [key, overlay(part, Object(recorded)[key])]);
  return Object.fromEntries(parts);
}

/** The index of today's preset that is most like a recorded one. */
export function presetToday({ id, class: kind }: Preset): number {
  const same = HANDLING.presets.findIndex((preset) => preset.id === id && preset.class === kind);
  return same >= 0
    ? same
    : Math.max(
        0,
        HANDLING.presets.findIndex((preset) => preset.class === kind),
      );
}

/** A replay's handling as today's `step` needs it, whatever numbers have been added or dropped since. */
export function adoptHandling(recorded: Handling): Handling {
  const presets = recorded.presets.map((preset) => ({
    ...overlay(HANDLING.presets[presetToday(preset)], preset),
    id: preset.id,
  }));
  return { ...overlay(HANDLING, recorded), presets };
}
