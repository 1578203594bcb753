import type { Point } from '#shared/math/geometry.ts';
import { heightM } from '#shared/sim/readouts.ts';
import { cssColour } from '../ui/format.ts';
import type { Shot } from '../view/shot.ts';
import './name-tags.css';

const MAX_TAGS = 8;
const ABOVE_VEHICLE_M = 2.3;
/** A tag nearer than this to one already placed, or to the viewer's own vehicle, is left out. */
const CROWDED_PX = { x: 64, y: 18 };

interface Tag {
  readonly element: HTMLElement;
  name: string;
  colour: number;
}

/** Names over the rivals nearest to the followed vehicle. They are DOM, so any script is sharp at any quality. */
export class NameTags {
  readonly element = Object.assign(document.createElement('div'), { className: 'name-tags' });
  private readonly tags = Array.from({ length: MAX_TAGS }, (): Tag => {
    const element = Object.assign(document.createElement('bdi'), { hidden: true });
    return { element: this.element.appendChild(element), name: '', colour: -1 };
  });
  /** By tag. A vehicle keeps its tag while it is shown, since changing the text costs a layout. */
  private readonly seats: (number | undefined)[] = Array.from({ length: MAX_TAGS });

  place(shot: Shot, shown: boolean): void {
    const places = shown ? placesOf(shot) : new Map<number, never>();
    const waiting = [...places.keys()].filter((seat) => !this.seats.includes(seat));
    this.tags.forEach((tag, index) => {
      const held = this.seats[index];
      const seat = held !== undefined && places.has(held) ? held : waiting.pop();
      const place = seat === undefined ? undefined : places.get(seat);
      this.seats[index] = seat;
      if (tag.element.hidden !== !place) tag.element.hidden = !place;
      if (seat === undefined || !place) return;
      const { name, colour } = shot.entrants[seat];
      if (name !== tag.name) tag.element.textContent = name;
      if (colour !== tag.colour) tag.element.style.borderColor = cssColour(colour);
      Object.assign(tag, { name, colour });
      tag.element.style.transform = `translate(${place.x.toFixed(1)}px, ${place.y.toFixed(1)}px)`;
    });
  }
}

function placesOf(shot: Shot): Map<number, Point> {
  const { scene, camera } = shot;
  const centre = scene.poses[shot.followedSeat] ?? camera;
  const distance = (seat: number): number => Math.hypot(scene.poses[seat].x - centre.x, scene.poses[seat].y - centre.y);
  const named = shot.seats
    .filter((seat) => seat !== shot.ownSeat && shot.entrants[seat]?.name)
    .filter((seat) => camera.sees(scene.poses[seat].x, scene.poses[seat].y, 0))
    .sort((a, b) => distance(a) - distance(b));
  const places = new Map<number, Point>();
  const own = shot.seats.includes(shot.ownSeat) ? scene.poses[shot.ownSeat] : undefined;
  const taken = own ? [camera.toScreen(own.x, own.y)] : [];
  for (const seat of named.slice(0, MAX_TAGS)) {
    const { x, y } = scene.poses[seat];
    const airM = 2 * heightM(scene.frame.current.vehicles[seat], shot.tick, shot.handling);
    const place = camera.toScreen(x, y, 1 + airM);
    place.y -= ABOVE_VEHICLE_M * camera.pxPerM;
    const isNear = (other: Point): boolean =>
      Math.abs(other.x - place.x) < CROWDED_PX.x && Math.abs(other.y - place.y) < CROWDED_PX.y;
    if (taken.some(isNear)) continue;
    taken.push(place);
    places.set(seat, place);
  }
  return places;
}
