import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { Connection } from '#shared/netcode/connection.ts';
import { Farewell, Refusal } from '#shared/protocol/codes.ts';
import { TICKS_PER_PATCH } from '#shared/protocol/input-log.ts';
import { drive, farewellOf, join, keepsRacing, profile, refusalOf, room, startRace } from '../support/players.ts';
import { until } from '../support/process.ts';
import { NODES, startTopology, type Topology } from './topology.ts';

const OUTAGE_MS = 45_000;
const REFUSED_FOR_NOW = { code: Refusal.unavailable, message: expect.stringMatching(/^Matchmaking is unavailable/) };

let cluster: Topology;
beforeAll(async () => {
  cluster = await startTopology();
});
beforeEach(() => cluster.whole());
afterEach(() => expect(cluster.errors()).toEqual([]));
afterAll(() => cluster.stop());

const listedCodes = async (url = cluster.url) => {
  const response = await fetch(`${url}api/rooms`);
  return response.ok ? (await response.json()).map(({ code }) => code) : [];
};

/** Watches a race. The function that it gives checks that every patch came since, on one link and in step. */
async function witness(racer: Connection) {
  const ticks: number[] = [];
  const onChange = ({ state }: Connection) => ticks.push(state.tick);
  const watcher = await Connection.open(
    cluster.url,
    { code: racer.code, profile: profile(), spectate: true },
    { onChange },
  );
  onTestFinished(() => watcher.leave());
  const links = [racer.links, watcher.links];
  return async () => {
    await keepsRacing(racer, links[0]);
    await keepsRacing(watcher, links[1]);
    expect(new Set(ticks.slice(1).map((tick, index) => tick - ticks[index]))).toEqual(new Set([TICKS_PER_PATCH]));
    expect(racer.state.stage).toBe('race');
  };
}

test('a killed process takes only its own rooms with it, and its players race again at once', async () => {
  const [doomed, survivor] = [await cluster.longRaceOn('race1'), await cluster.longRaceOn('race2')];
  const lostNoTick = await witness(survivor);
  await until('its room to be listed', async () => (await listedCodes()).includes(doomed.code));

  await cluster.nodes.race1.kill();
  onTestFinished(() => cluster.startNode('race1').then(cluster.whole));
  for (const request of [{}, room(), room(), room()])
    expect(await cluster.nodeOf((await join(cluster.url, request)).code)).toBe('race2');
  await until('its room to leave the list', async () => !(await listedCodes()).includes(doomed.code), 10_000);
  expect(await farewellOf(doomed, 10_000)).toBe(Farewell.lost);
  expect(await refusalOf(join(cluster.url, { code: doomed.code }))).toEqual({
    code: 404,
    message: 'No room has that code. It may have closed.',
  });

  await cluster.nodes.race2.printed(/a process is gone/);
  await lostNoTick();
});

test('races outlive a Redis that is away for 45 s and comes back empty', async () => {
  const racers = [await cluster.longRaceOn('race1'), await cluster.longRaceOn('race2')];
  const checks = await Promise.all(racers.map(witness));
  const sprinter = drive(await startRace(await join(cluster.url, room('public', cluster.sprint))));
  const leaver = await join(cluster.url, room('public'));

  // First it hangs with its connections open and joins pending, and then it is gone.
  const outage = sleep(OUTAGE_MS);
  cluster.redis.signal('SIGSTOP');
  const tryJoins = () =>
    Promise.all([{}, room(), { code: racers[0].code }].map((request) => refusalOf(join(cluster.url, request))));
  expect(await tryJoins()).toEqual(Array(3).fill(REFUSED_FOR_NOW));
  await cluster.redis.stop();
  expect(await tryJoins()).toEqual(Array(3).fill(REFUSED_FOR_NOW));
  expect(await (await fetch(`${cluster.url}readyz`)).json()).toEqual({ ok: false, reason: 'Redis is away' });
  leaver.leave();
  await until('a race to end and be saved meanwhile', () => sprinter.state.saveStatus === 'saved', OUTAGE_MS);
  const { links } = sprinter;
  sprinter.reconnect();
  await until(
    'a dropped player to get back in meanwhile',
    () => sprinter.status === 'connected' && sprinter.links > links,
  );
  await outage;

  await cluster.redis.start();
  await cluster.whole();
  const expected = [...racers, sprinter].map(({ code }) => code);
  for (const name of NODES) {
    const { url } = cluster.nodes[name];
    await until('the rooms to be listed again', async () => {
      const codes = await listedCodes(url);
      return expected.every((code) => codes.includes(code)) && !codes.includes(leaver.code);
    });
    // Past the proxy, so that one of the two sockets is relayed by the process that it reaches.
    for (const { code } of racers) await keepsRacing(await join(url, { code, spectate: true }));
    await cluster.roomOn(name);
  }
  for (const lostNoTick of checks) await lostNoTick();
});

test('a rolling restart under load cuts no race short', async () => {
  const tally = { started: 0, finished: 0, moves: 0, reloads: 0 };
  let isRolling = true;

  /** Races again and again. Told that its server is stopping, it reloads; sent away, it makes a new room. */
  async function player() {
    while (isRolling) {
      let seat = drive(await join(cluster.url, room('private', { ...cluster.sprint, bots: 3, weapons: false })));
      while (isRolling && !seat.farewell) {
        const { raceNumber } = seat.state;
        seat.send({ type: 'ready', ready: true });
        await until('a race or a farewell', () => seat.state.raceNumber > raceNumber || seat.farewell);
        if (seat.state.raceNumber === raceNumber) break;
        tally.started++;
        await until('the results or a warning', () => seat.state.stage !== 'race' || seat.state.draining, 60_000);
        if (seat.state.stage === 'race') {
          seat = drive(await join(cluster.url, { token: seat.token }));
          tally.reloads++;
        }
        await until('the results', () => seat.state.saveStatus === 'saved' || seat.farewell, 60_000);
        const own = seat.state.results.find((result) => result.seat === seat.client.seat);
        if (own?.finishMs > 0 && seat.client.confirmed.desyncs === 0) tally.finished++;
      }
      if (!seat.farewell) continue;
      expect(seat.farewell.code).toBe(Farewell.shutdown);
      tally.moves++;
    }
  }

  async function roll() {
    await until('every player to race', () => tally.started >= 12);
    for (const name of NODES) {
      cluster.nodes[name].child.kill('SIGTERM');
      expect(await cluster.nodes[name].exited).toBe(0);
      expect(cluster.errors()).toEqual([]);
      await cluster.startNode(name);
    }
    isRolling = false;
  }

  await Promise.all([roll(), ...Array.from({ length: 12 }, player)]);
  expect(tally.finished).toBe(tally.started);
  expect(tally.moves).toBeGreaterThanOrEqual(12);
  expect(tally.reloads).toBeGreaterThan(0);
});
