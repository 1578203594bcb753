import { boundsOf } from '../math/geometry.ts';
import type { Theme } from './kinds.ts';
import type { Track } from './track.ts';

const OUTLINE_POINTS = 160;
const OUTLINE_SIZE = 100;

export interface TrackSummary {
  hash: string;
  name: string;
  description: string;
  theme: Theme;
  lengthM: number;
  /** How many vehicles its grid holds. */
  seats: number;
  /** The centre line as SVG path data, centred in a square of 100 and beginning at the start line. */
  outline: string;
}

/** A track that every room may choose. */
export interface ListedTrack extends TrackSummary {
  id: string;
  builtIn: boolean;
}

function outlineOf({ samples }: Track): string {
  const { minX, minY, maxX, maxY } = boundsOf(samples);
  const scale = OUTLINE_SIZE / Math.max(maxX - minX, maxY - minY);
  const place = (value: number, middle: number): number =>
    Number((OUTLINE_SIZE / 2 + (value - middle) * scale).toFixed(1));
  const points = Array.from({ length: OUTLINE_POINTS }, (_, index) => {
    const { x, y } = samples[Math.floor((index * samples.length) / OUTLINE_POINTS)];
    return `${place(x, (minX + maxX) / 2)},${place(y, (minY + maxY) / 2)}`;
  });
  return `M${points.join(' ')}Z`;
}

export function summarise(track: Track): TrackSummary {
  const { name, description, theme } = track.file;
  const [lengthM, seats] = [Math.round(track.lengthM), track.grid.length];
  return { hash: track.hash, name, description, theme, lengthM, seats, outline: outlineOf(track) };
}
