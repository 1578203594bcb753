// The baseline: Hairpin's simulation on Colyseus as its guides write a shared-world game, with every default kept.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Client, defineRoom, defineServer, Room } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { serveParent } from '#server/loadtest/own-server.ts';
import { createMetrics } from '#server/metrics/metrics.ts';
import { createWorld } from '#shared/race/setup.ts';
import { step } from '#shared/race/step.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { type Input, InputKind } from '#shared/sim/input.ts';
import { TICK_MS, TICKS_PER_SECOND } from '#shared/sim/time.ts';
import type { World } from '#shared/sim/world.ts';
import { COURSE, RACE } from '../load/course.ts';
import { NO_SOURCES } from '../load/no-sources.ts';
import { copyMoving, copySlow, KeysInput, StockShell, StockState, StockVehicle } from './state.ts';

const metrics = createMetrics(NO_SOURCES);

class StockRoom extends Room<{ state: StockState; input: KeysInput }> {
  state = new StockState();
  inputs = this.defineInput(KeysInput);
  private readonly seats: { sessionId: string; vehicle: StockVehicle; hasTurret: boolean }[] = [];
  private readonly changes: Input[] = [];
  private world: World | undefined;

  onCreate({ seats }: { seats: number }) {
    this.maxClients = seats;
    this.setFixedTimestep(() => this.tick(), TICKS_PER_SECOND);
  }

  onJoin({ sessionId }: Client, { preset }: { preset: number }) {
    const vehicle = new StockVehicle({ seat: this.seats.length, preset });
    this.state.vehicles.set(sessionId, vehicle);
    this.seats.push({ sessionId, vehicle, hasTurret: HANDLING.presets[preset].class !== 'car' });
    if (this.seats.length < this.maxClients) return;
    const presets = this.seats.map((seat) => seat.vehicle.preset);
    this.world = createWorld(RACE, presets, COURSE);
    this.state.startTick = this.world.startTick;
  }

  /** What seldom changes is looked at only once a patch. */
  onBeforePatch() {
    const { world, state, seats } = this;
    if (!world) return;
    state.tick = world.tick;
    state.phase = world.phase;
    for (let seat = 0; seat < seats.length; seat++) copySlow(world.vehicles[seat], seats[seat].vehicle);
    while (state.shells.length > world.shells.length) state.shells.pop();
    while (state.shells.length < world.shells.length) state.shells.push(new StockShell());
    world.shells.forEach(({ x, y }, index) => {
      state.shells[index].x = x;
      state.shells[index].y = y;
    });
  }

  private tick() {
    // Colyseus keeps no deadlines. Against fixed ones even an idle room would be late, so only its timer's delay counts.
    metrics.onTick(this.clock.deltaTime - TICK_MS);
    const { world, seats, changes } = this;
    if (!world) return;
    for (let seat = 0; seat < seats.length; seat++) {
      const value = this.inputs.get(seats[seat].sessionId).next()?.keys;
      if (value !== undefined && value !== world.vehicles[seat].keys)
        changes.push({ kind: InputKind.keys, seat, value });
    }
    step(world, changes, COURSE);
    changes.length = 0;
    for (let seat = 0; seat < seats.length; seat++) {
      const { vehicle, hasTurret } = seats[seat];
      copyMoving(world.vehicles[seat], vehicle);
      if (hasTurret) vehicle.turret = world.vehicles[seat].turret;
    }
  }
}

await serveParent(async () => {
  const http = createServer();
  const server = defineServer({
    transport: new WebSocketTransport({ server: http }),
    rooms: { race: defineRoom(StockRoom) },
    express: (app) => void app.get('/metrics', metrics.serve),
    greet: false,
  });
  await server.listen(0, '127.0.0.1');
  return `http://127.0.0.1:${(http.address() as AddressInfo).port}/`;
});
