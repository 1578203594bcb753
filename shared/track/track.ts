import type { Bounds, Point, Segment } from '../math/geometry.ts';
import type { TrackFile } from './format.ts';
import type { TileGrid } from './tiles.ts';

/** A place on the centre line. To its right lies (-dirY, dirX). */
export interface Sample {
  readonly x: number;
  readonly y: number;
  /** The unit vector of the direction of travel. */
  readonly dirX: number;
  readonly dirY: number;
  /** One over the radius; positive in a right-hand bend. */
  readonly curvature: number;
  readonly halfWidthM: number;
  /** From the centre line to the wall on either side, where there is one. */
  readonly leftM: number;
  readonly rightM: number;
}

/** Something solid: everything within `radiusM` of a segment. A prop is one of no length. */
export interface Barrier extends Segment {
  readonly radiusM: number;
}

/** A line from the left wall (a) to the right wall (b). A lap is every gate, in order. */
export interface Gate extends Segment {
  /** The index of the sample that it runs through. */
  readonly sample: number;
}

export interface GridSlot extends Point {
  readonly heading: number;
  /** How far behind the start line it is. */
  readonly behindM: number;
}

/** The racing line's point beside the sample of the same index. */
export interface LinePoint extends Point {
  /** To the right of the centre line. */
  readonly offsetM: number;
  /** The offsets between which the way is clear of the road's edge, props and water. */
  readonly minOffsetM: number;
  readonly maxOffsetM: number;
  readonly curvature: number;
}

/** Where the centre line crosses itself. */
export interface Crossing extends Point {
  readonly firstSample: number;
  readonly secondSample: number;
}

/** Half the thickness of a wall. */
export const WALL_RADIUS_M = 0.4;

/** A compiled track. It never changes, so all rooms on it share one. Theme, zones and props are in `file`. */
export interface Track {
  readonly file: TrackFile;
  /** Of the file's content, in hex. */
  readonly hash: string;
  readonly lengthM: number;
  /** Holds all walls. */
  readonly bounds: Bounds;
  /** Evenly spaced round the lap, from the start line. */
  readonly samples: readonly Sample[];
  /** About 2 m. */
  readonly spacingM: number;
  readonly crossings: readonly Crossing[];
  /** Closed loops round the road, clean at tight corners and crossings. The road is on each loop's right. */
  readonly roadEdges: readonly (readonly Point[])[];
  /** Closed loops round all that can be driven on, which is on each loop's right. */
  readonly walls: readonly (readonly Point[])[];
  /** The first is the start and finish line. */
  readonly gates: readonly Gate[];
  /** By seat, pole first. A short or narrow track has room for fewer than a full room. */
  readonly grid: readonly GridSlot[];
  readonly line: readonly LinePoint[];
  /** By sample: how many samples further back a vehicle respawns, to be clear of hazards and have a run-up to a jump. */
  readonly respawnSetback: Uint16Array;
  readonly tiles: TileGrid;
}
