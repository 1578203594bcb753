import { isOnTrack } from '#shared/sim/readouts.ts';
import type { Track } from '#shared/track/track.ts';
import type { Scene } from '../../view/scene.ts';
import type { Entrant } from '../../view/source.ts';
import { cssColour } from '../format.ts';

export const MINIMAP_PIXELS = 320;
const MARGIN = 22;
const MAX_POINTS = 600;
const CROWD = 32;
const INK = '#0d1020';

/** Paints the track once, and the vehicles over a copy of it. */
export class Minimap {
  private readonly road = Object.assign(document.createElement('canvas'), {
    width: MINIMAP_PIXELS,
    height: MINIMAP_PIXELS,
  });
  private track: Track | undefined;
  private place = (x: number, y: number): [number, number] => [x, y];

  paint(canvas: HTMLCanvasElement, { frame, poses }: Scene, followedSeat: number, entrants: ArrayLike<Entrant>): void {
    if (frame.track !== this.track) this.paintRoad(frame.track);
    const pen = penOf(canvas);
    pen.drawImage(this.road, 0, 0);
    pen.strokeStyle = INK;
    const crowded = poses.length > CROWD;
    pen.lineWidth = crowded ? 1 : 3;
    poses.forEach(({ x, y }, seat) => {
      if (seat === followedSeat || !isOnTrack(frame.current.vehicles[seat])) return;
      pen.beginPath();
      pen.arc(...this.place(x, y), crowded ? 6 : 9, 0, 2 * Math.PI);
      pen.fillStyle = cssColour(entrants[seat]?.colour ?? 0);
      pen.fill();
      pen.stroke();
    });
    const own = poses[followedSeat];
    if (own) paintArrow(pen, this.place(own.x, own.y), own.heading, entrants[followedSeat]?.colour ?? 0);
  }

  private paintRoad(track: Track): void {
    const { minX, minY, maxX, maxY } = track.bounds;
    const scale = (MINIMAP_PIXELS - 2 * MARGIN) / Math.max(maxX - minX, maxY - minY);
    const middle = MINIMAP_PIXELS / 2;
    this.track = track;
    this.place = (x, y) => [middle + (x - (minX + maxX) / 2) * scale, middle + (y - (minY + maxY) / 2) * scale];
    const pen = penOf(this.road);
    const stride = Math.ceil(track.samples.length / MAX_POINTS);
    const line = new Path2D();
    for (const { x, y } of track.samples.filter((_, index) => index % stride === 0)) line.lineTo(...this.place(x, y));
    line.closePath();
    const [{ x, y, dirX, dirY }] = track.samples;
    const [startX, startY] = this.place(x, y);
    const start = new Path2D(`M${startX + dirY * 14} ${startY - dirX * 14}l${-dirY * 28} ${dirX * 28}`);
    for (const [path, strokeStyle, lineWidth] of [
      [line, INK, 19],
      [line, '#f6f7fc', 9],
      [start, '#f0382f', 7],
    ] as const) {
      Object.assign(pen, { strokeStyle, lineWidth }).stroke(path);
    }
  }
}

function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.clearRect(0, 0, MINIMAP_PIXELS, MINIMAP_PIXELS);
  pen.lineJoin = 'round';
  return pen;
}

/** The followed vehicle differs from the others by its shape. */
function paintArrow(pen: CanvasRenderingContext2D, [x, y]: [number, number], headingRad: number, colour: number): void {
  const arrow = new Path2D('M0-17 13 13 0 7-13 13z');
  pen.translate(x, y);
  pen.rotate(headingRad);
  Object.assign(pen, { strokeStyle: INK, lineWidth: 11 }).stroke(arrow);
  Object.assign(pen, { strokeStyle: '#fff', lineWidth: 5 }).stroke(arrow);
  Object.assign(pen, { fillStyle: cssColour(colour) }).fill(arrow);
  pen.resetTransform();
}
