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

/** A track's segments are one line, since they only mark pauses. Waypoints count only where there is nothing else. */
export function gpxReader(): XmlReader {
  const recording = new Recording();
  const waypoints = new Recording();
  return {
    open(name: string, { lon, lat }: Attributes): void {
      if (name === 'trk' || name === 'rte') recording.name = '';
      if (name === 'trkpt' || name === 'rtept' || name === 'rpt') recording.add(lon, lat);
      if (name === 'wpt') waypoints.add(lon, lat);
    },
    close(name: string, text: string, parent?: string): void {
      if (name === 'name' && (parent === 'trk' || parent === 'rte')) recording.name = text.trim();
      if (name === 'trk' || name === 'rte') recording.endLine();
    },
    finish(): Drawing {
      waypoints.endLine();
      return (recording.lines.length > 0 ? recording : waypoints).finish();
    },
  };
}

export function kmlReader(): XmlReader {
  const recording = new Recording();
  return {
    open(name: string): void {
      if (name === 'Placemark') recording.name = '';
    },
    close(name: string, text: string, parent?: string): void {
      if (name === 'name' && parent === 'Placemark') recording.name = text.trim();
      if (name === 'coordinates' && parent !== 'Point' && parent !== 'LatLonQuad') {
        for (const [tuple] of text.replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').matchAll(/\S+/g)) {
          const [longitude, latitude] = tuple.split(',', 2);
          recording.add(longitude, latitude);
        }
        recording.endLine();
      }
      if (name === 'coord' && text.trim()) {
        const [longitude, latitude] = text.trim().split(/[\s,]+/, 2);
        recording.add(longitude, latitude);
      }
      if (name === 'Placemark') recording.endLine();
    },
    finish: recording.finish,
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
