import { blankVehicle } from '../sim/fields.ts';
import type { Handling } from '../sim/handling.ts';
import { type Input, InputKind } from '../sim/input.ts';
import { NO_KEYS } from '../sim/keys.ts';
import { isOnTrack } from '../sim/readouts.ts';
import { TICKS_PER_SECOND } from '../sim/time.ts';
import { MAX_SEATS, Phase, Status, type World } from '../sim/world.ts';
import type { Track } from '../track/track.ts';
import { vehicleOnGrid } from './setup.ts';

function join(world: World, { seat, value: preset }: Input, track: Track, handling: Handling): void {
  if (world.phase !== Phase.countdown || seat >= MAX_SEATS || preset >= handling.presets.length) return;
  while (world.vehicles.length < seat) world.vehicles.push(blankVehicle());
  world.vehicles[seat] = vehicleOnGrid(world, seat, preset, track);
}

/** An input that makes no sense, such as a join after the start, does nothing. */
export function applyInput(world: World, input: Input, track: Track, handling: Handling): void {
  if (input.kind === InputKind.join) join(world, input, track, handling);
  const vehicle = world.vehicles[input.seat];
  if (!vehicle) return;
  switch (input.kind) {
    case InputKind.keys:
      vehicle.keys = input.value;
      break;
    case InputKind.leave:
      if (isOnTrack(vehicle)) vehicle.status = world.phase === Phase.countdown ? Status.absent : Status.left;
      vehicle.keys = NO_KEYS;
      break;
    case InputKind.drop:
      vehicle.dropped = 1;
      vehicle.keys = NO_KEYS;
      break;
    case InputKind.return:
      if (vehicle.dropped) vehicle.ghostEndTick = Math.max(vehicle.ghostEndTick, world.tick + TICKS_PER_SECOND);
      vehicle.dropped = 0;
      break;
  }
}
