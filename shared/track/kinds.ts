// The vocabulary of track files. It stands apart from the format so that browsers can have it without the validator.

export const TRACK_FORMAT_VERSION = 1;

export const SURFACES = ['road', 'grass', 'sand', 'snow', 'ice', 'water', 'ramp', 'boost'] as const;
export type Surface = (typeof SURFACES)[number];

/** What may lie beside the road. */
export const GROUNDS = ['grass', 'sand', 'snow', 'ice'] as const;
export type Ground = (typeof GROUNDS)[number];

export const ZONE_SHAPES = ['rectangle', 'ellipse'] as const;

/** Solid and round. */
export const PROP_KINDS = ['tyres', 'barrel', 'rock', 'tree', 'pillar'] as const;
export type PropKind = (typeof PROP_KINDS)[number];

/** A theme sets a track's colours and its kinds of scenery, and has no effect on driving. */
export const THEMES = ['meadow', 'forest', 'desert', 'alpine', 'harbour', 'night'] as const;
export type Theme = (typeof THEMES)[number];

export const TRACK_LIMITS = {
  minLengthM: 150,
  maxLengthM: 100_000,
  /** Float32 positions are still good to 4 mm this far out. */
  maxCoordinateM: 60_000,
  maxPoints: 25_000,
  minWidthM: 6,
  maxWidthM: 60,
  maxRunoffM: 40,
  maxZones: 500,
  maxZoneSizeM: 300,
  maxProps: 2000,
  maxPropRadiusM: 10,
  maxCrossings: 64,
} as const;

/** A track that cannot be used. The message names the field or the place at fault. */
export class TrackError extends Error {
  override name = 'TrackError';
}
