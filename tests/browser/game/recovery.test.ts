import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Connection } from '#shared/netcode/connection.ts';
import { Key } from '#shared/sim/keys.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { Status } from '#shared/sim/world.ts';
import { launchHideableTab, screenshot } from '../../support/browser.ts';
import { startLink } from '../../support/link.ts';
import { join, profile, room } from '../../support/players.ts';
import { until } from '../../support/process.ts';
import { button, onGrid, REFUSED_REQUEST, SMALL, sees, spyOnConnection, useGame, vehicleOf } from './support.ts';

const HIDDEN_MS = 60_000;
const IN_STEP_WITHIN_MS = 500;
/** How far a page's estimate of the server's clock may trail the test's. */
const CLOCK_SLACK_TICKS = 8;
/** The least time between two messages from a player who changes no key. */
const HEARTBEAT_MS = 450;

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
let tab: Awaited<ReturnType<typeof launchHideableTab>>;
let owner: Connection;
let hiddenAtMs: number;

/** Runs in the page, and notes each frame and each time that the tab hides or shows. */
function keepLog(connection) {
  const { client } = connection;
  window.log = [];
  const note = (entry) =>
    window.log.push({
      ...entry,
      // The wall clock, which the test shares.
      atMs: Date.now(),
      sent: client.uplink.messagesSent,
      desyncs: client.confirmed.desyncs,
    });
  const frame = client.frame.bind(client);
  client.frame = (nowMs) => {
    const drawn = frame(nowMs);
    note({ tick: drawn?.current.tick, ticksAhead: drawn?.current.tick - connection.state.tick });
    return drawn;
  };
  document.addEventListener('visibilitychange', () => note({ became: document.visibilityState }));
}

beforeAll(async () => {
  tab = await launchHideableTab();
  owner = await Connection.open(game.server.url, { ...longRace(), spectate: false, profile: profile() });
  const page = await tab.show();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`${game.server.url}#/room/${owner.code}`);
  await page.getByLabel('Name').fill('Hidden');
  await button(page, 'Ready').click();
  await sees(page, 'You are ready');
  await (await spyOnConnection(page)).evaluate(keepLog);
  await tab.hide();
  hiddenAtMs = Date.now();
  owner.send({ type: 'ready', ready: true });
});

afterAll(async () => {
  owner?.leave();
  await tab?.close();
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

test('a tab hidden for 60 s, across a countdown, keeps its seat and is in step on its first frame, within 500 ms', async () => {
  const mine = () => vehicleOf(owner, 'Hidden');
  await sleep(hiddenAtMs + HIDDEN_MS + 1000 - Date.now());
  expect(mine()).toMatchObject({ status: Status.racing, dropped: 0 });
  const page = await tab.show();
  await onGrid(page);
  const log = await page.evaluate(() => window.log);
  const [hid, shown, ...frames] = log.slice(log.findIndex(({ became }) => became === 'hidden'));

  expect([hid.became, shown.became]).toEqual(['hidden', 'visible']);
  expect(shown.atMs - hid.atMs).toBeGreaterThan(HIDDEN_MS);
  // Both times were noted in the page, so how long Playwright takes to come back does not count.
  const [first] = frames;
  expect(first.atMs - shown.atMs).toBeLessThan(IN_STEP_WITHIN_MS);
  // By another client's tick, since a page with a backlog would agree with its own state.
  const serverTickThen = owner.state.tick - (Date.now() - first.atMs) / TICK_MS;
  expect(first.tick).toBeGreaterThan(serverTickThen - CLOCK_SLACK_TICKS);
  for (const { ticksAhead, sent, atMs, desyncs } of frames) {
    expect(ticksAhead).toBeGreaterThanOrEqual(0);
    expect(sent - shown.sent).toBeLessThanOrEqual(1 + (atMs - shown.atMs) / HEARTBEAT_MS);
    expect(desyncs).toBe(0);
  }

  await page.keyboard.down('ArrowUp');
  await until('the key', () => mine().keys === Key.up);
  expect(page.errors).toEqual([]);
  await tab.hide();
  await until('the key to be let go', () => mine().keys === 0);
  expect(mine().dropped).toBe(0);
});
