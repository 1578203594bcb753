import { workerData } from 'node:worker_threads';
import { TrackCache } from '#shared/netcode/track-cache.ts';
import { type FleetSetup, runFleet } from './fleet.ts';
import { DECISION_MS } from './pilot.ts';
import { Rota } from './rota.ts';
import { VirtualRoom } from './virtual-room.ts';

const MAX_PRELOADED_TRACKS = 8;

const { target, trackHashes } = workerData as FleetSetup;
const tracks = new TrackCache(target.url);
// Compiling a track in mid-test would stall every room. One that fails is tried again by the room that needs it.
await Promise.allSettled(trackHashes.slice(0, MAX_PRELOADED_TRACKS).map((hash) => tracks.load(hash)));

const rota = new Rota(DECISION_MS);
runFleet((order, context) => new VirtualRoom(order, context, tracks, rota));
