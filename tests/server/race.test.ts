import { afterAll, beforeAll, expect, test } from 'vitest';
import { Connection } from '#shared/netcode/connection.ts';
import { Farewell } from '#shared/protocol/codes.ts';
import { Key } from '#shared/sim/keys.ts';
import { Phase, Status } from '#shared/sim/world.ts';
import { BUILTIN_TRACKS, DEFAULT_TRACK_ID } from '#shared/track/builtin.ts';
import { trackHash } from '#shared/track/hash.ts';
import { startLink } from '../support/link.ts';
import { drive } from '../support/players.ts';
import { until } from '../support/process.ts';
import { startServer } from '../support/server.ts';

const servers = {};
const cleanUps = [];
beforeAll(async () => {
  [servers[40], servers[2]] = await Promise.all([startServer(), startServer({ args: ['--keyframe-ticks=2'] })]);
});
afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
  await Promise.all(Object.values(servers).map((server) => server.stop()));
});

async function open(url, request, vehicle = 'swift') {
  const connection = await Connection.open(
    url,
    request.token ? request : { profile: { name: 'Tester', colour: 0, vehicle }, ...request },
  );
  cleanUps.push(() => connection.leave());
  return connection;
}

function create(url, settings) {
  const track = trackHash(BUILTIN_TRACKS[DEFAULT_TRACK_ID]);
  return open(url, { create: { kind: 'private', settings: { track, laps: 1, bots: 0, ...settings } } });
}

const world = ({ client }) => client.confirmed.world;
const ownVehicle = (connection) => world(connection).vehicles[connection.client.seat];
const untilGreen = (connection) => until('the green light', () => world(connection)?.phase === Phase.racing);

async function startRaceOfEight(url) {
  const owner = await create(url);
  const vehicles = ['tank', 'comet', 'tank', 'midge', 'runner', 'swift', 'tank'];
  const racers = [owner, ...(await Promise.all(vehicles.map((vehicle) => open(url, { code: owner.code }, vehicle))))];
  racers.forEach(drive);
  owner.send({ type: 'start' });
  await untilGreen(owner);
  return racers;
}

async function expectSameResults(connections) {
  await until('the results', () => connections.every(({ state }) => state.stage === 'results'), 120_000);
  const results = connections[0].state.results.toJSON();
  for (const { state, client } of connections) {
    expect(state.results.toJSON()).toEqual(results);
    expect(client.confirmed.desyncs).toBe(0);
    expect(client.confirmed.keyframesChecked).toBeGreaterThan(10);
  }
  return results;
}

const RACE = { concurrent: true, timeout: 150_000 };

test('eight clients finish a race with no desync, on under 1,000 bytes a second each', RACE, async () => {
  const racers = await startRaceOfEight(servers[40].url);
  const results = await expectSameResults(racers);
  expect(results.filter(({ finishMs }) => finishMs > 0)).toHaveLength(8);
  // Joining and the first state count too.
  for (const { bytesDown, state } of racers) expect(bytesDown / (state.tick / 40)).toBeLessThan(1000);
});

test.for([40, 2])('with a keyframe every %i ticks, a late joiner and a leaver cause no desync', RACE, async (ticks) => {
  const [leaver, ...racers] = await startRaceOfEight(servers[ticks].url);
  const { seat } = leaver.client;
  await until('some driving', () => leaver.state.tick > world(leaver).startTick + 100);
  const late = await open(servers[ticks].url, { code: leaver.code });
  leaver.leave();
  await expectSameResults([...racers, late]);
  expect([late.client.seat, world(late).vehicles[seat].status]).toEqual([-1, Status.left]);
});

test('a seat outlasts a cut link, a half-open link and a reload, and a second tab takes it over', RACE, async () => {
  const link = await startLink(servers[40].port);
  cleanUps.push(link.close);
  const player = await create(link.url, { bots: 2, laps: 5 });
  const watcher = await open(servers[40].url, { code: player.code, spectate: true });
  player.send({ type: 'start' });
  await untilGreen(player);
  const { seat } = player.client;
  const seen = () => world(watcher).vehicles[seat];
  player.setKeys(Key.drift);

  link.refuse(true);
  link.cut();
  await until('the drop', () => seen().dropped && player.status === 'reconnecting');
  expect(seen().keys).toBe(0);
  link.refuse(false);
  await until('the return, with the keys still held', () => !seen().dropped && seen().keys === Key.drift);

  const { links } = player;
  link.silence();
  await until('a new link', () => player.status === 'connected' && player.links > links);
  player.setKeys(Key.left);
  await until('keys on the new link', () => seen().keys === Key.left);

  const reloaded = await open(servers[40].url, { token: player.token });
  await until('the old tab to give way', () => player.status === 'closed');
  expect(player.farewell.code).toBe(Farewell.replaced);
  await until('a checked keyframe', () => reloaded.client.confirmed.keyframesChecked > 0);
  expect([reloaded.client.seat, ownVehicle(reloaded).status, ownVehicle(reloaded).dropped]).toEqual([
    seat,
    Status.racing,
    0,
  ]);
  expect([player, watcher, reloaded].map(({ client }) => client.confirmed.desyncs)).toEqual([0, 0, 0]);
});
