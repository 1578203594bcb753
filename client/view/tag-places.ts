import type { Point } from '#shared/math/geometry.ts';
import { heightM } from '#shared/sim/readouts.ts';
import type { Shot } from './shot.ts';

export const MAX_TAGS = 8;
const ABOVE_VEHICLE_M = 2.3;
/** Near enough to what the style sheet gives, since measuring a tag would cost a layout. */
const TAG_PX = { height: 18, character: 6, padding: 12, maxWidth: 132 };
/** Kept clear round the viewer's own vehicle. */
const OWN_WIDTH_PX = 64;

/** `x` is its middle. */
export type TagPlace = Point & { widthPx: number };

const overlap = (a: TagPlace, b: TagPlace): boolean =>
  Math.abs(a.x - b.x) < (a.widthPx + b.widthPx) / 2 && Math.abs(a.y - b.y) < TAG_PX.height;

/** Where on the screen rivals are named, by seat. In a crowd people come before bots, and then the nearest. */
export function tagPlaces(shot: Shot): Map<number, TagPlace> {
  const { scene, camera, entrants } = shot;
  const centre = scene.poses[shot.followedSeat] ?? camera;
  const distanceM = (seat: number): number =>
    Math.hypot(scene.poses[seat].x - centre.x, scene.poses[seat].y - centre.y);
  const rank = (seat: number): number => (entrants[seat].bot ? 1 : 0);
  const named = shot.seats
    .filter((seat) => seat !== shot.ownSeat && entrants[seat]?.name)
    .filter((seat) => camera.sees(scene.poses[seat].x, scene.poses[seat].y, 0))
    .sort((a, b) => rank(a) - rank(b) || distanceM(a) - distanceM(b));
  const places = new Map<number, TagPlace>();
  const own = shot.seats.includes(shot.ownSeat) ? scene.poses[shot.ownSeat] : undefined;
  const taken = own ? [{ ...camera.toScreen(own.x, own.y), widthPx: OWN_WIDTH_PX }] : [];
  for (const seat of named.slice(0, MAX_TAGS)) {
    const airM = 2 * heightM(scene.frame.current.vehicles[seat], shot.tick, shot.handling);
    const { x, y } = camera.toScreen(scene.poses[seat].x, scene.poses[seat].y, 1 + airM);
    const widthPx = Math.min(TAG_PX.maxWidth, TAG_PX.padding + TAG_PX.character * entrants[seat].name.length);
    const place = { x, y: y - ABOVE_VEHICLE_M * camera.pxPerM, widthPx };
    if (taken.some((other) => overlap(other, place))) continue;
    taken.push(place);
    places.set(seat, place);
  }
  return places;
}
