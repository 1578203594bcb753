import { expect, onTestFinished, test } from 'vitest';
import { HANDLING } from '#shared/sim/handling.ts';
import { Status } from '#shared/sim/world.ts';
import { screenshot } from '../../support/browser.ts';
import { startLink } from '../../support/link.ts';
import { drive, join, profile, room, startRace } from '../../support/players.ts';
import { until } from '../../support/process.ts';
import { button, lightsOut, onGrid, RING, SMALL, sees, spyOnConnection, useGame } from './support.ts';

const game = useGame();

const ringRoom = (settings = {}) => room('private', { track: game.ringHash, laps: 1, ...settings });
const resultRows = (page) => page.getByRole('table', { name: 'Results' }).locator('tbody tr').allInnerTexts();

test('a car and a tank race to the same results over 150 ms, each seeing the other, and race again', async () => {
  const watcher = await join(game.server.url, { ...ringRoom({ laps: 2 }), spectate: true });
  const link = await startLink(game.server.port, { roundTripMs: 150 });
  onTestFinished(() => link.close());
  const enter = (name, vehicle) =>
    game.open(`#/room/${watcher.code}`, {
      base: link.url,
      device: SMALL,
      preferences: { name, vehicle, networkPanel: true },
    });
  const [car, tank] = [await enter('Car', 'swift'), await enter('Tank', 'tank')];
  const pages = [car, tank];
  await Promise.all(pages.map((page) => sees(page, 'Players · 3')));
  for (const page of pages) await button(page, 'Ready').click();
  await Promise.all(pages.map(onGrid));
  await lightsOut(car);

  const [carSession, tankSession] = await Promise.all(pages.map(spyOnConnection));
  // Runs after the game's own listener, in the same task: nothing can have come from the server in between.
  const firstTick = carSession.evaluateHandle((connection) => ({
    seen: new Promise((resolve) =>
      addEventListener('keydown', () => {
        const { client } = connection;
        const nowMs = performance.now();
        const read = (atMs) => {
          const { current, confirmed } = client.frame(atMs);
          const speedIn = ({ vehicles }) => Math.hypot(vehicles[client.seat].vx, vehicles[client.seat].vy);
          return { tick: current.tick, speed: speedIn(current), confirmedSpeed: speedIn(confirmed) };
        };
        const { stamp } = client.uplink.unacknowledged.at(-1);
        const now = read(nowMs);
        let next = now;
        for (let laterMs = 1; next.tick < stamp; laterMs++) next = read(nowMs + laterMs);
        resolve({ now, next, pingMs: client.uplink.pingMs });
      }),
    ),
  }));
  const probe = await firstTick;
  await car.keyboard.down('ArrowUp');
  const { now, next, pingMs } = await probe.evaluate(({ seen }) => seen);
  expect(pingMs).toBeGreaterThan(140);
  expect(next.tick).toBeLessThanOrEqual(now.tick + 1);
  expect(next.speed).toBeGreaterThan(0);
  expect(next.confirmedSpeed).toBe(0);

  await tank.keyboard.down('KeyW');
  const seesRivalMove = (session) =>
    until('the rival to move', () =>
      session.evaluate(({ client }) => {
        const rival = client.frame(performance.now())?.current.vehicles[1 - client.seat];
        return rival && Math.hypot(rival.vx, rival.vy) > 5;
      }),
    );
  await Promise.all([carSession, tankSession].map(seesRivalMove));
  await screenshot(car, 'duel-car');
  await screenshot(tank, 'duel-tank');
  await until('the last lap', async () => (await tank.getByTestId('lap').textContent()) === 'Lap 2/2', 60_000);
  for (const page of pages) expect(await page.getByTestId('Desyncs').textContent()).toBe('0');

  await Promise.all(pages.map((page) => button(page, 'Race again').waitFor()));
  const [carRows, tankRows] = await Promise.all(pages.map(resultRows));
  expect(carRows).toEqual(tankRows);
  expect(carRows.map((row) => row.match(/Car|Tank/)[0])).toEqual(
    watcher.state.results.map(({ seat }) => watcher.state.entrants[seat].name),
  );
  expect(carRows.join()).not.toContain('DNF');
  await screenshot(car, 'duel-results');

  for (const page of pages) await button(page, 'Race again').click();
  await Promise.all(pages.map(onGrid));
  expect(watcher.state.raceNumber).toBe(2);
});

test('a late joiner watches through every phase, as the followed driver and then everyone leaves, and races next', async () => {
  const ann = await join(game.server.url, { ...ringRoom({ laps: 20 }), profile: profile('Ann') });
  const [bob, cat] = await Promise.all(
    ['Bob', 'Cat'].map((name) => join(game.server.url, { code: ann.code, profile: profile(name) })),
  );
  await startRace(ann);
  for (const player of [ann, bob, cat]) drive(player);
  const page = await game.open(`#/room/${ann.code}`, { device: SMALL, preferences: { name: 'Late' } });
  await sees(page, 'You are in for the next');
  const followed = () => page.getByLabel('Watching').locator('option:checked').textContent();
  const seen = new Set();
  while (seen.size < 3 || (await followed()) !== 'Ann') {
    const name = await followed();
    seen.add(name);
    await button(page, 'Follow the next driver').click();
    await until('the camera to move on', async () => (await followed()) !== name);
  }
  await lightsOut(page);
  await screenshot(page, 'spectating');

  ann.leave();
  await until('the camera to leave Ann', async () => (await followed()) !== 'Ann');
  bob.leave();
  cat.leave();
  await sees(page, 'Race over');
  expect(await resultRows(page)).toHaveLength(3);

  await sees(page, 'Players · 1');
  await button(page, 'Room settings').waitFor();
  await button(page, 'Spectate').click();
  await sees(page, 'You are spectating.');
  const dan = await join(game.server.url, { code: ann.code, profile: profile('Dan') });
  dan.send({ type: 'ready', ready: true });
  await until('the next race', async () => (await followed()) === 'Dan');
  await button(page, 'Race next time').click();
  await until('the wish to arrive', () =>
    [...dan.state.players.values()].some(({ name, ready }) => name === 'Late' && ready),
  );
  dan.leave();
  await onGrid(page);
});

test('a time trial starts by itself, brings out a ghost, and restarts', async () => {
  const page = await game.open(`#/trial/${game.ringHash}`, { device: SMALL });
  await onGrid(page);
  await page.keyboard.down('ArrowUp');
  await sees(page, 'Ghost');
  await screenshot(page, 'time-trial');
  await page.keyboard.press('Escape');
  await button(page, 'Restart').click();
  await until('the first lap again', async () => (await page.getByTestId('lap').textContent()) === 'Lap 1/3');
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('a quick room goes through its results to the next race, while elsewhere an idle player is told why they watch', async () => {
  const keen = await join(game.server.url, ringRoom({ laps: 20 }));
  const idler = await game.open(`#/room/${keen.code}`, { device: SMALL });
  await sees(idler, 'Players · 2');
  keen.send({ type: 'ready', ready: true });

  // A quick race has three laps, so its first player votes for a short one.
  await game.server.admin('api/admin/tracks', 'POST', RING);
  const page = await game.open('', { device: SMALL });
  const voter = await join(game.server.url, { spectate: true });
  voter.send({ type: 'vote', track: game.ringHash });
  await button(page, 'Quick race').waitFor();
  voter.send({ type: 'ready', ready: true });
  await page.evaluate(`location.hash = '#/quick'`);
  await onGrid(page);
  expect(voter.state.trackHash).toBe(game.ringHash);
  expect(page.url()).toContain(voter.code);
  voter.leave();
  await page.keyboard.down('ArrowUp');

  await sees(idler, 'You were idle, so you are spectating.');
  await button(idler, 'Race next time').click();
  await sees(idler, 'You are in for the next');
  await idler.close();

  await button(page, 'Vehicle, track').click({ timeout: 90_000 });
  await button(page, 'Next vehicle').click();
  await button(page, /Fox Hollow/).click();
  await button(page, 'Close').click();
  await sees(page, /^Next race in \d+ s$/);
  expect((await resultRows(page)).filter((row) => row.includes('(bot)'))).toHaveLength(6);
  await screenshot(page, 'quick-results');
  await button(page, 'Race again').click();
  await onGrid(page);
  const connection = await spyOnConnection(page);
  const { trackName, vehicle } = await connection.evaluate(({ client }) => {
    const { track, current } = client.frame(performance.now());
    return { trackName: track.file.name, vehicle: current.vehicles[client.seat] };
  });
  expect([trackName, HANDLING.presets[vehicle.preset].id]).toEqual(['Fox Hollow', 'comet']);

  // Holding the throttle beats no bot, so the page is only shown a finish.
  await connection.evaluate(({ client }, status) => {
    const frame = client.frame.bind(client);
    client.frame = (nowMs) => {
      const drawn = frame(nowMs);
      const vehicles = drawn?.confirmed.vehicles.map((vehicle) => ({ ...vehicle, status }));
      return drawn && { ...drawn, confirmed: { ...drawn.confirmed, vehicles } };
    };
  }, Status.finished);
  await button(page, 'Skip to a new race').click();
  await page.waitForURL(({ hash }) => hash.startsWith('#/room/') && !hash.includes(voter.code));
  await page.goBack();
  await button(page, 'Quick race').waitFor();
});
