import { z } from 'zod';
import { centreLineLengthM } from './centre-line.ts';
import {
  GROUNDS,
  TRACK_LIMITS as LIMITS,
  PROP_KINDS,
  SURFACES,
  THEMES,
  TRACK_FORMAT_VERSION,
  TrackError,
  ZONE_SHAPES,
} from './kinds.ts';

// Lengths are in metres, and y points down.
const coordinate = z.number().min(-LIMITS.maxCoordinateM).max(LIMITS.maxCoordinateM);
const runoff = z.number().min(0).max(LIMITS.maxRunoffM);
const zoneSize = z.number().min(2).max(LIMITS.maxZoneSizeM);

const point = z.strictObject({
  x: coordinate,
  y: coordinate,
  /** Of the road, from edge to edge. */
  width: z.number().min(LIMITS.minWidthM).max(LIMITS.maxWidthM),
  /** In place of the track's own `runoff`, around this point. */
  runoff: runoff.optional(),
});

const zone = z.strictObject({
  surface: z.enum(SURFACES),
  shape: z.enum(ZONE_SHAPES).default('rectangle'),
  x: coordinate,
  y: coordinate,
  /** Across its heading. */
  width: zoneSize,
  /** Along its heading. */
  length: zoneSize,
  /** 0 points up and 90 right. Ramps and boost pads are drawn pointing this way. */
  headingDeg: z.number().min(-360).max(360).default(0),
});

const prop = z.strictObject({
  kind: z.enum(PROP_KINDS),
  x: coordinate,
  y: coordinate,
  radius: z.number().min(0.5).max(LIMITS.maxPropRadiusM).default(1),
});

const trackFile = z.strictObject({
  version: z.literal(TRACK_FORMAT_VERSION),
  name: z.string().trim().min(1).max(60),
  description: z.string().max(300).default(''),
  theme: z.enum(THEMES).default('meadow'),
  ground: z.enum(GROUNDS).default('grass'),
  /** The ground between the road's edge and the wall. It narrows by itself where two stretches pass close. */
  runoff: runoff.default(8),
  /** The centre line is a smooth loop through these, driven in this order. The start line is at the first. */
  points: z.array(point).min(3).max(LIMITS.maxPoints),
  /** Each lies on top of the road and of the zones before it. */
  zones: z.array(zone).max(LIMITS.maxZones).default([]),
  props: z.array(prop).max(LIMITS.maxProps).default([]),
  scenery: z.strictObject({ seed: z.int32().default(1), density: z.number().min(0).max(1).default(0.5) }).prefault({}),
});

export type TrackFile = z.output<typeof trackFile>;
/** A track file as written, where fields with a default may be left out. */
export type TrackFileInput = z.input<typeof trackFile>;
export type TrackPoint = TrackFile['points'][number];
export type Zone = TrackFile['zones'][number];
export type Prop = TrackFile['props'][number];

const PROBLEMS_SHOWN = 3;
const versioned = z.object({ version: z.number() });

function describe(issues: readonly z.core.$ZodIssue[]): string {
  const shown = issues.slice(0, PROBLEMS_SHOWN).map(({ path, message }) => {
    return `${z.core.toDotPath(path) || 'track'}: ${message.slice(0, 200)}`;
  });
  const rest = issues.length - shown.length;
  return shown.join('; ') + (rest > 0 ? `; and ${rest} more` : '');
}

/** Checks parsed JSON and fills in the defaults. Throws a `TrackError` that names the field at fault. */
export function parseTrack(json: unknown): TrackFile {
  const version = versioned.safeParse(json).data?.version ?? TRACK_FORMAT_VERSION;
  if (version > TRACK_FORMAT_VERSION) {
    throw new TrackError(`version: this track is in format ${version}, which needs a newer Hairpin`);
  }
  const { data: file, error } = trackFile.safeParse(json, {
    error: (issue) => (issue.input === undefined ? 'is missing' : undefined),
  });
  if (error) throw new TrackError(describe(error.issues));

  const lengthM = Math.round(centreLineLengthM(file.points));
  if (lengthM < LIMITS.minLengthM || lengthM > LIMITS.maxLengthM) {
    throw new TrackError(
      `points: the lap is ${lengthM} m long, and must be ${LIMITS.minLengthM} to ${LIMITS.maxLengthM} m`,
    );
  }
  return file;
}
