import { checkTrack, type Report } from '#shared/check/check-track.ts';
import { gatesPath, gridPath, loopsPath } from '#shared/check/plan.ts';
import { findCircuits } from '#shared/import/circuits.ts';
import { ChoiceNeeded, type ImportOptions, importTrack } from '#shared/import/import-track.ts';
import { buildRoad, LengthNeeded } from '#shared/import/road.ts';
import { boundsOf, type Point } from '#shared/math/geometry.ts';
import type { TrackFile, TrackPoint } from '#shared/track/format.ts';

/** The checker's report, with the compiled track as path data. */
export interface Verdict extends Omit<Report, 'track'> {
  paths?: { walls: string; gates: string; grid: string };
}

export type Opened = { file: TrackFile } | { choices: string[] } | { needsLength: string };

/** The work that would make dragging stutter. */
export const JOBS = {
  check(file: TrackFile): Verdict {
    const { track, ...report } = checkTrack(file);
    return {
      ...report,
      paths: track && { walls: loopsPath(track.walls), gates: gatesPath(track), grid: gridPath(track) },
    };
  },

  open({ bytes, options }: { bytes: Uint8Array; options: ImportOptions }): Opened {
    try {
      return { file: importTrack(bytes, options) };
    } catch (error) {
      if (error instanceof ChoiceNeeded) return { choices: error.choices };
      if (error instanceof LengthNeeded) return { needsLength: error.message };
      throw error;
    }
  },

  /** A stroke of the pointer is cleaned up like any recording, and stays where it was drawn. */
  sketch({ stroke, widthM }: { stroke: Point[]; widthM: number }): TrackPoint[] {
    const points = stroke.map(({ x, y }) => ({ x, y: -y, width: 0 }));
    const [circuit] = findCircuits({ units: 'metres', lines: [{ name: '', points }] }, false);
    const { minX, minY, maxX, maxY } = boundsOf(circuit.loop);
    const [dx, dy] = [Math.round((minX + maxX) / 2), Math.round((minY + maxY) / 2)];
    const shifted = (value: number, by: number): number => Math.round((value + by) * 100) / 100;
    const road = buildRoad(circuit, { widthM, jitterM: Math.max(maxX - minX, maxY - minY) / 200 }, true);
    return road.map(({ x, y, width }) => ({ x: shifted(x, dx), y: shifted(y, dy), width }));
  },
};

export type Jobs = typeof JOBS;
