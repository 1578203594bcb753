import { TrackCache } from '#shared/netcode/track-cache.ts';
import { runFleet } from './fleet.ts';
import { VirtualRoom } from './virtual-room.ts';

let tracks: TrackCache | undefined;

runFleet((order, context) => {
  tracks ??= new TrackCache(context.target.url);
  return new VirtualRoom(order, context, tracks);
});
