import { expect, test } from 'vitest';
import { encodeKeyMessage } from '#shared/protocol/key-messages.ts';
import { MAX_LEAD_TICKS } from '#shared/protocol/key-queue.ts';
import { hashWorld } from '#shared/sim/fields.ts';
import { Key, withAim } from '#shared/sim/keys.ts';
import { drive, startRace, untilGreen, untilResults, vehicleOf } from './driving.ts';
import { LINKS } from './links.ts';
import { SimulatedRoom } from './room.ts';

async function soloRace(options = {}, joinOptions = LINKS.good(0)) {
  const room = new SimulatedRoom({ ...options, settings: { laps: 1, bots: 0, ...options.settings } });
  const player = room.join(joinOptions);
  await startRace(room, [player]);
  return { room, player };
}

test('the same keys give the same lap and the same messages at any frame rate', async () => {
  const script = [];
  const first = await soloRace();
  drive(first.room, first.player, (keys) => {
    if (keys === script.at(-1)?.keys) return;
    script.push({ atMs: first.room.time.nowMs, keys });
    first.player.setKeys(keys);
  });
  await untilResults(first.room);
  const outcome = ({ room, player }) => [room.state.results[0].finishMs, player.client.uplink.messagesSent];
  expect(outcome(first)[0]).toBeGreaterThan(0);

  for (const framesPerSecond of [30, 60, 144, 240]) {
    const race = await soloRace();
    race.room.time.every(1000 / framesPerSecond, race.player.frame);
    for (const { atMs, keys } of script) race.room.time.at(atMs, () => race.player.setKeys(keys));
    await untilResults(race.room);
    expect(outcome(race)).toEqual(outcome(first));
  }
});

test('a key moves our own vehicle on the next tick, long before the server has heard of it', async () => {
  const { room, player } = await soloRace({}, LINKS.slow(0));
  await untilGreen(room);
  const { tick } = player.frame().current;
  player.setKeys(Key.up);
  await room.time.runFor(25);
  const { current } = player.frame();
  expect(current.tick).toBe(tick + 1);
  expect(Math.hypot(current.vehicles[0].vx, current.vehicles[0].vy)).toBeGreaterThan(0);
  expect(vehicleOf(room, player).keys).toBe(0);
});

test('a moving pointer is sent ten times a second, and its last position is not lost', async () => {
  const { room, player } = await soloRace({}, { vehicle: 'tank' });
  await untilGreen(room);
  const before = player.client.uplink.messagesSent;
  for (let frame = 1; frame <= 480; frame++)
    room.time.at(room.time.nowMs + frame / 0.24, () => player.setKeys(withAim(0, frame / 20)));
  await room.time.runFor(2300);
  expect(player.client.uplink.messagesSent - before).toBeLessThanOrEqual(22);
  expect(vehicleOf(room, player).keys).toBe(withAim(0, 24));
});

test.each([40, 2])(
  'with a keyframe every %i ticks, a late joiner is exact from its first frame',
  async (keyframeTicks) => {
    const { room, player } = await soloRace({ keyframeTicks, settings: { bots: 7 } });
    drive(room, player);
    for (let joiner = 0; joiner < 12; joiner++) {
      await room.time.runFor(1013);
      const { client, frame } = room.join(LINKS.good(joiner));
      const truth = new Map();
      await room.time.runUntil(() => {
        truth.set(room.match.race.world.tick, hashWorld(room.match.race.world));
        return frame();
      }, 250);
      const { confirmed } = frame();
      expect(truth.get(confirmed.tick) ?? hashWorld(confirmed)).toBe(hashWorld(confirmed));
      await room.time.runFor(1100);
      expect([client.seat, client.confirmed.desyncs]).toEqual([-1, 0]);
      expect(client.confirmed.keyframesChecked).toBeGreaterThan(0);
    }
  },
);

test('a desync is counted, and the next keyframe heals it', async () => {
  const { room, player } = await soloRace();
  await untilGreen(room);
  player.client.confirmed.world.vehicles[0].x += 1;
  await room.time.runFor(5000);
  expect(player.client.confirmed.desyncs).toBe(1);
  expect(player.client.confirmed.world.vehicles[0].x).toBe(vehicleOf(room, player).x);
});

test('a track that loads late is raced as soon as it is there', async () => {
  let loaded = false;
  const room = new SimulatedRoom({ settings: { bots: 3 } });
  const player = room.join({ findTrack: (hash) => (loaded ? room.findTrack(hash) : undefined) });
  await startRace(room, [player]);
  await room.time.runFor(6400);
  expect(player.frame()).toBeUndefined();
  loaded = true;
  expect(player.frame().confirmed.tick).toBe(player.state.tick);
  await room.time.runFor(2000);
  expect(player.client.confirmed).toMatchObject({ desyncs: 0, keyframesChecked: 2 });
});

test('a silent client goes neutral, and predicts no more than a second ahead', async () => {
  const { room, player } = await soloRace();
  await untilGreen(room);
  player.setKeys(Key.up);
  await room.time.runFor(200);
  player.unplug();
  await room.time.runFor(500);
  expect(vehicleOf(room, player).keys).toBe(Key.up);
  await room.time.runFor(5000);
  expect(vehicleOf(room, player).keys).toBe(0);
  const { current, confirmed } = player.frame();
  expect(current.tick - confirmed.tick).toBeLessThanOrEqual(MAX_LEAD_TICKS);
});

test('a dropped driver coasts, and comes back to the same vehicle with the keys still held', async () => {
  const { room, player } = await soloRace({ settings: { bots: 3 } });
  await untilGreen(room);
  player.setKeys(Key.up);
  await room.time.runFor(1000);
  const vehicle = vehicleOf(room, player);
  player.drop();
  await room.time.runFor(3000);
  expect(vehicle).toMatchObject({ dropped: 1, keys: 0 });
  player.resume();
  await room.time.runFor(400);
  expect(vehicleOf(room, player)).toBe(vehicle);
  expect(vehicle).toMatchObject({ dropped: 0, keys: Key.up });
  await room.time.runFor(2000);
  expect(player.frame().confirmed.tick).toBe(player.state.tick);
  expect(player.client.confirmed.desyncs).toBe(0);
});

test('a tab that draws nothing for a minute, across a countdown, is in step on its first frame', async () => {
  const { room, player } = await soloRace({ settings: { laps: 5, bots: 3 } });
  await room.time.runFor(60_000);
  const { current, confirmed } = player.frame();
  expect(confirmed.tick).toBe(player.state.tick);
  expect(current.tick - room.match.race.world.tick).toBeLessThan(5);
  expect(player.client.uplink.messagesSent).toBeLessThan(150);
  expect([player.client.seat, player.client.confirmed.desyncs]).toEqual([3, 0]);
});

test.each([
  ['ten messages a tick', (tick) => tick + 4],
  ['stamps from long ago', () => 0],
  ['stamps far ahead', (tick) => tick + 1e6],
  ['every stamp there is', (tick, count) => tick + ((count * 7919) % 500) - 100],
])('%s and a claim of huge latency gain no distance and grow no queue', async (_, stampFor) => {
  const distanceM = async (cheat) => {
    const { room, player } = await soloRace();
    const vehicle = vehicleOf(room, player);
    const start = { ...vehicle };
    let [count, longestQueue] = [0, 0];
    player.setKeys(Key.up);
    room.time.every(2.5, () => {
      const stamp = Math.max(0, stampFor(room.state.tick, ++count));
      if (cheat) player.sendBytes(encodeKeyMessage({ sequence: count, stamp, keys: Key.up, pingMs: 60_000 }));
      longestQueue = Math.max(longestQueue, player.member.inbox.length);
    });
    await untilGreen(room);
    await room.time.runFor(2000);
    expect(longestQueue).toBeLessThanOrEqual(MAX_LEAD_TICKS + 1);
    return Math.hypot(vehicle.x - start.x, vehicle.y - start.y);
  };
  const honestM = await distanceM(false);
  expect(honestM).toBeGreaterThan(10);
  expect(await distanceM(true)).toBe(honestM);
});
