import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Connection } from '#shared/netcode/connection.ts';
import { Key } from '#shared/sim/keys.ts';
import { Status } from '#shared/sim/world.ts';
import { collectErrors, launchTabs, screenshot } from '../../support/browser.ts';
import { startLink } from '../../support/link.ts';
import { join, profile, room } from '../../support/players.ts';
import { until } from '../../support/process.ts';
import {
  button,
  lightsOut,
  onGrid,
  REFUSED_REQUEST,
  SMALL,
  sees,
  spyOnConnection,
  useGame,
  vehicleOf,
} from './support.ts';

const HIDDEN_MS = 60_000;

const game = useGame();

const longRace = () => ({ ...room('private', { track: game.ringHash, laps: 50 }), spectate: true });

async function race(options = {}) {
  const watcher = await join(game.server.url, longRace());
  const link = await startLink(game.server.port, options);
  onTestFinished(() => link.close());
  const preferences = { name: 'Me', vehicle: 'midge', networkPanel: true };
  const page = await game.open(`#/room/${watcher.code}`, {
    base: link.url,
    device: SMALL,
    preferences,
    expectedErrors: REFUSED_REQUEST,
  });
  await button(page, 'Ready').click();
  await onGrid(page);
  return { page, link, watcher, mine: () => vehicleOf(watcher, 'Me') };
}

// A tab is hidden before the first test and shown in the last, so that the others fill the wait.
let hidden: { browser; owner; page; connection; sinceMs };

beforeAll(async () => {
  const [browser, owner] = await Promise.all([
    launchTabs(),
    Connection.open(game.server.url, { ...longRace(), spectate: false, profile: profile() }),
  ]);
  const page = collectErrors(await browser.tabs.newPage());
  hidden = { browser, owner, page };
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`${game.server.url}#/room/${owner.code}`);
  await page.getByLabel('Name').fill('Hidden');
  await button(page, 'Ready').click();
  await sees(page, 'You are ready');
  hidden.connection = await spyOnConnection(page);
  await (await browser.tabs.newPage()).bringToFront();
  await until('the tab to hide', () => page.evaluate(() => document.hidden));
  hidden.sinceMs = Date.now();
  owner.send({ type: 'ready', ready: true });
});

afterAll(async () => {
  hidden?.owner.leave();
  await hidden?.browser.close();
});

test('a reload in mid-lap, a cut link and a silent link all resume the same vehicle', async () => {
  const { page, link, watcher, mine } = await race();
  await page.keyboard.down('ArrowUp');
  await until('a lap and a bit', () => mine().lapsDone === 1 && mine().gate > 0, 60_000);
  await page.keyboard.up('ArrowUp');
  const before = { players: [...watcher.state.players.keys()], preset: mine().preset };

  await page.reload();
  await onGrid(page);
  expect(await page.getByTestId('lap').textContent()).toBe(`Lap ${mine().lapsDone + 1}/50`);
  await page.keyboard.down('ArrowUp');
  await until('the key', () => mine().keys === Key.up);

  link.refuse(true);
  link.cut();
  await sees(page, /Your seat is held for another \d+ s/);
  await until('the vehicle to coast', () => mine().dropped && mine().keys === 0);
  await screenshot(page, 'reconnecting');
  link.refuse(false);
  await until('the held key to count again', () => !mine().dropped && mine().keys === Key.up);

  link.silence();
  await until('the silence to tell', () => mine().keys === 0);
  await until('a new link', () => mine().keys === Key.up);
  await page.getByText('Reconnecting').waitFor({ state: 'hidden' });

  // The token has changed three times by now.
  await page.reload();
  await onGrid(page);
  expect({ players: [...watcher.state.players.keys()], preset: mine().preset }).toEqual(before);
  expect(mine().lapsDone).toBeGreaterThan(0);
  expect(await page.getByTestId('Desyncs').textContent()).toBe('0');
});

test('one line names the cause: the connection, the server or the device', async () => {
  const { page, link } = await race({ roundTripMs: 700 });
  await sees(page, 'Your connection is slow');
  expect(Number.parseInt(await page.getByTestId('Ping').textContent(), 10)).toBeGreaterThan(680);
  await screenshot(page, 'network-panel');
  await link.close();
  await page.close();

  const near = await race();
  await near.page.evaluate(() => {
    const hog = () => {
      for (const endMs = performance.now() + 80; performance.now() < endMs; );
      window.hogging = requestAnimationFrame(hog);
    };
    hog();
  });
  await sees(near.page, 'Your device is struggling');
  await near.page.evaluate(() => cancelAnimationFrame(window.hogging));
  game.server.child.kill('SIGSTOP');
  await sleep(400);
  game.server.child.kill('SIGCONT');
  await sees(near.page, 'The server is running behind');
});

test('a tab hidden for 60 s, across a countdown, keeps its seat and is in step on its first frame', async () => {
  const { browser, owner, page, connection, sinceMs } = hidden;
  await sleep(sinceMs + HIDDEN_MS - Date.now());
  expect(await page.evaluate(() => document.hidden)).toBe(true);
  expect(vehicleOf(owner, 'Hidden')).toMatchObject({ status: Status.racing, dropped: 0 });
  const log = await connection.evaluateHandle((connection) => {
    const { client } = connection;
    const log = { frames: [] };
    const frame = client.frame.bind(client);
    client.frame = (nowMs) => {
      const drawn = frame(nowMs);
      log.frames.push({
        atMs: performance.now(),
        ahead: drawn?.current.tick - connection.state.tick,
        sent: client.uplink.messagesSent,
      });
      return drawn;
    };
    document.addEventListener(
      'visibilitychange',
      () => Object.assign(log, { atMs: performance.now(), sent: client.uplink.messagesSent }),
      { once: true },
    );
    return log;
  });
  await page.bringToFront();
  await onGrid(page);
  await until('some frames', () => log.evaluate(({ frames }) => frames.length >= 5));
  const { frames, atMs, sent } = await log.jsonValue();
  console.log(frames[0].atMs - atMs, frames.slice(0, 5));
  for (const frame of frames) {
    expect(frame.ahead).toBeGreaterThanOrEqual(0);
    // Heartbeats alone.
    expect(frame.sent - sent).toBeLessThanOrEqual(1 + (frame.atMs - atMs) / 450);
  }
  expect(await connection.evaluate(({ client }) => client.confirmed.desyncs)).toBe(0);

  await lightsOut(page);
  await page.keyboard.down('ArrowUp');
  await until('the key', () => vehicleOf(owner, 'Hidden').keys === Key.up);
  await browser.tabs
    .pages()
    .find((other) => other !== page)
    .bringToFront();
  await until('the key to be let go with the focus', () => vehicleOf(owner, 'Hidden').keys === 0);
  expect(page.errors).toEqual([]);
});
