import { Encoder } from '@colyseus/schema';
import { Protocol } from '@colyseus/sdk';
import { expect, test, vi } from 'vitest';
import { FullPlayer } from '#server/loadtest/generator/full-player.ts';
import { DEFAULT_PLAN } from '#server/loadtest/plan.ts';
import { emptyTally } from '#server/loadtest/tally.ts';
import { countAll, quantile } from '#server/metrics/histogram.ts';
import { encodeInputs } from '#shared/protocol/input-log.ts';
import { writeKeyframe } from '#shared/protocol/keyframe.ts';
import { RoomState } from '#shared/protocol/state.ts';
import { createWorld } from '#shared/race/setup.ts';
import { step } from '#shared/race/step.ts';
import { InputKind } from '#shared/sim/input.ts';
import { Key } from '#shared/sim/keys.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { COURSE, RACE } from '../bench/load/course.ts';

/** A load test's full player, and a race of one car whose patches it is given. */
async function watchRace() {
  const tally = emptyTally();
  const player = new FullPlayer({ plan: DEFAULT_PLAN, tally }, () => {}, { load: async () => COURSE });
  const world = createWorld({ ...RACE, startTick: 0 }, [0], COURSE);
  const state = new RoomState({ stage: 'race', raceNumber: 1, trackHash: COURSE.hash });
  const encoder = new Encoder(state);
  const send = (code, bytes) => {
    const message = Buffer.from([code, ...bytes]);
    encoder.discardChanges();
    player.onMessage(message, 0, message.length);
  };
  const patch = (keys, tamper = () => {}) => {
    const inputs = [{ kind: InputKind.keys, seat: 0, value: keys }];
    state.log = encodeInputs(inputs, world);
    step(world, inputs, COURSE);
    step(world, [], COURSE);
    tamper(world.vehicles[0]);
    state.tick = world.tick;
    writeKeyframe(world, state.keyframe);
    send(Protocol.ROOM_STATE_PATCH, encoder.encode());
  };
  send(Protocol.ROOM_STATE, encoder.encodeAll());
  await vi.waitUntil(() => player.track);
  patch(Key.up);
  return { player, tally, world, patch };
}

test('a keyframe that the inputs do not lead to counts as a desync', async () => {
  const { tally, patch } = await watchRace();
  patch(Key.up);
  expect(tally.counts).toMatchObject({ keyframesChecked: 1, desyncs: 0 });
  patch(Key.up, (vehicle) => Object.assign(vehicle, { x: Math.fround(vehicle.x + 0.01) }));
  patch(Key.up);
  expect(tally.counts).toMatchObject({ keyframesChecked: 3, desyncs: 1 });
});

test.each([3, 4])('a prediction %i ticks ahead is compared with that very tick', async (leadTicks) => {
  const { player, tally, world, patch } = await watchRace();
  const { rivalErrorM } = tally.spreads;
  const predictThenPress = (keys) => {
    vi.spyOn(player.uplink, 'timeMs').mockReturnValue((world.tick + leadTicks) * TICK_MS);
    player.probe.sample(0);
    patch(keys);
    patch(keys);
  };
  for (let patches = 0; patches < 10; patches++) patch(Key.up);
  predictThenPress(Key.up);
  expect([countAll(rivalErrorM), quantile(rivalErrorM, 1)]).toEqual([1, 0]);
  predictThenPress(Key.down);
  expect(countAll(rivalErrorM)).toBe(2);
  expect(quantile(rivalErrorM, 1)).toBeGreaterThan(0.01);
});
