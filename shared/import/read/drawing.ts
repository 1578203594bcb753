import type { Point } from '../polyline.ts';

export const FOOT_M = 0.3048;

export interface Line {
  name: string;
  points: Point[];
}

/** What every reader gives: lines, and what their numbers mean. */
export interface Drawing {
  /** `degrees`: x is longitude and y latitude. `metres`: y points north. `none`: a picture, whose y points down. */
  units: 'degrees' | 'metres' | 'none';
  lines: Line[];
}

/** `Number` alone would read a missing or blank value as 0. */
export function toNumber(text: string | undefined): number {
  return text?.trim() ? Number(text) : Number.NaN;
}
