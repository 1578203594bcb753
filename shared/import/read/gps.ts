import { TrackError } from '../../track/kinds.ts';
import { refuseManyPoints } from '../limits.ts';
import { type Point, pointAt } from '../polyline.ts';
import { type Drawing, type Line, toNumber } from './drawing.ts';
import type { Attributes, XmlReader } from './xml.ts';

/** Gathers positions into lines. */
class Recording {
  readonly lines: Line[] = [];
  name = '';
  private points: Point[] = [];
  private count = 0;

  add(longitude: string | undefined, latitude: string | undefined): void {
    refuseManyPoints(++this.count);
    // A receiver without a fix may leave both blank.
    if (longitude === '' && latitude === '') return;
    const point = pointAt(toNumber(longitude), toNumber(latitude));
    if (!Number.isFinite(point.x + point.y)) {
      const shown = `${longitude ?? ''}, ${latitude ?? ''}`.slice(0, 60);
      throw new TrackError(`Point ${this.count} has no valid longitude and latitude: "${shown}".`);
    }
    this.points.push(point);
  }

  endLine(): void {
    if (this.points.length > 0) this.lines.push({ name: this.name, points: this.points });
    this.points = [];
  }

  finish = (): Drawing => ({ units: 'degrees', lines: this.lines });
}

/** A recording's segments only mark pauses. A map's ways, written as segments, meet at their very ends and out of turn. */
function areMapWays(segments: Line[]): boolean {
  const ends = segments.flatMap(({ points }) => [points[0], points[points.length - 1]]);
  const lastAt = new Map<string, number>();
  return ends.some(({ x, y }, index) => {
    const before = lastAt.get(`${x} ${y}`) ?? index;
    lastAt.set(`${x} ${y}`, index);
    return index - before > 1 && index - before < ends.length - 1;
  });
}

/** Waypoints count only where there is nothing else. */
export function gpxReader(): XmlReader {
  const recording = new Recording();
  const waypoints = new Recording();
  let firstSegment = 0;

  function endTrack(): void {
    recording.endLine();
    const { lines, name } = recording;
    const segments = lines.splice(firstSegment);
    const isWhole = segments.length > 1 && !areMapWays(segments);
    const parts = segments.map(({ points }) => points);
    for (const points of isWhole ? [parts.flat()] : parts) lines.push({ name, points });
    firstSegment = lines.length;
  }

  return {
    open(name: string, { lon, lat }: Attributes): void {
      if (name === 'trk' || name === 'rte') recording.name = '';
      if (name === 'trkpt' || name === 'rtept' || name === 'rpt') recording.add(lon, lat);
      if (name === 'wpt') waypoints.add(lon, lat);
    },
    close(name: string, text: string, parent?: string): void {
      if (name === 'name' && (parent === 'trk' || parent === 'rte')) recording.name = text.trim();
      if (name === 'trkseg') recording.endLine();
      if (name === 'trk' || name === 'rte') endTrack();
    },
    finish(): Drawing {
      waypoints.endLine();
      return (recording.lines.length > 0 ? recording : waypoints).finish();
    },
  };
}

function addTuples(recording: Recording, text: string): void {
  for (const [tuple] of text.replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').matchAll(/\S+/g)) {
    const [longitude, latitude, ...rest] = tuple.split(',', 6);
    if (rest.length > 3)
      throw new TrackError(`"${tuple.slice(0, 40)}" has too many commas. KML puts spaces between points.`);
    recording.add(longitude, latitude);
  }
}

/** Pins count only where there is nothing else. */
export function kmlReader(): XmlReader {
  const recording = new Recording();
  const pins: string[] = [];
  let isLink = false;
  return {
    open(name: string): void {
      if (name === 'Placemark') recording.name = '';
      isLink ||= name === 'NetworkLink';
    },
    close(name: string, text: string, parent?: string): void {
      if (name === 'name' && parent === 'Placemark') recording.name = text.trim();
      if (name === 'coordinates' && parent === 'Point') refuseManyPoints(pins.push(text));
      else if (name === 'coordinates' && parent !== 'LatLonQuad') {
        addTuples(recording, text);
        recording.endLine();
      }
      if (name === 'coord' && text.trim()) {
        const [longitude, latitude] = text.trim().split(/[\s,]+/, 2);
        recording.add(longitude, latitude);
      }
      if (name === 'Placemark') recording.endLine();
    },
    finish(): Drawing {
      if (recording.lines.length > 0) return recording.finish();
      if (isLink) throw new TrackError('The KML only links to a map online. Export the map with its data instead.');
      recording.name = '';
      addTuples(recording, pins.join(' '));
      recording.endLine();
      return recording.finish();
    },
  };
}

export function tcxReader(): XmlReader {
  const recording = new Recording();
  let latitude: string | undefined;
  let longitude: string | undefined;
  let inTrackpoint = false;
  return {
    open(name: string): void {
      if (name === 'Trackpoint') inTrackpoint = true;
    },
    close(name: string, text: string): void {
      if (name === 'LatitudeDegrees') latitude = text;
      if (name === 'LongitudeDegrees') longitude = text;
      if (name === 'Position' && inTrackpoint) recording.add(longitude, latitude);
      if (name === 'Trackpoint') inTrackpoint = false;
      if (name === 'Activity' || name === 'Course') recording.endLine();
    },
    finish: recording.finish,
  };
}
