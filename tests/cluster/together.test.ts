import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Farewell } from '#shared/protocol/codes.ts';
import { playerIdOf } from '#shared/replay/hashes.ts';
import { button, onGrid, REFUSED_REQUEST, RING, SMALL, sees } from '../browser/game/support.ts';
import { accessibilityProblems, DESKTOP, launchBrowser, openPage, screenshot } from '../support/browser.ts';
import { drive, farewellOf, join, profile, refusalOf, room, startRace } from '../support/players.ts';
import { until } from '../support/process.ts';
import { ADMIN_TOKEN, hairpin } from '../support/server.ts';
import { NODES, startTopology, type Topology } from './topology.ts';

let cluster: Topology;
let browser: Browser;
beforeAll(async () => {
  [cluster, browser] = await Promise.all([startTopology(), launchBrowser()]);
  await cluster.whole();
});
afterAll(() => Promise.all([browser.close(), cluster.stop()]));

const read = (url: string) => fetch(url).then((response) => response.json());
const playersIn = async (code: string) => (await cluster.admin(`rooms/${code}/players`)).json();

/** A page behind TLS and the path prefix. It notes which process answered each time that it was given a seat. */
async function open(path: string, device = SMALL) {
  const page = await openPage(browser, undefined, { ...device, ignoreHTTPSErrors: true, reducedMotion: 'reduce' });
  const seats: { node: string; code: string }[] = [];
  const urls: string[] = [];
  page.on('request', (request) => urls.push(request.url()));
  page.on('websocket', (socket) => urls.push(socket.url().replace('wss:', 'https:')));
  page.on('response', async (response) => {
    if (!response.url().includes('/matchmake/') || !response.ok()) return;
    seats.push({ node: response.headers()['hairpin-node'], code: (await response.json()).roomId });
  });
  onTestFinished(async () => {
    await page.close();
    expect(page.errors.filter((error) => !REFUSED_REQUEST.test(error))).toEqual([]);
    expect(urls.filter((url) => url.startsWith('http') && !url.startsWith(cluster.secureUrl))).toEqual([]);
  });
  await page.goto(cluster.secureUrl + path);
  return Object.assign(page, { seat: () => until('a seat', () => seats.shift()) });
}

test('two pages that land on different processes meet by code, and learn of their process dying', async () => {
  const owner = await cluster.roomOn('race1', room('private', { laps: 50 }));
  const first = await open(`#/room/${owner.code}`);
  const { node } = await first.seat();
  const second = await open('');
  // The proxy picks a process by chance, so this page's request is repeated until the other one answers it.
  await second.route('**/matchmake/joinById/*', async (route) => {
    const fromOther = () => route.fetch().then((response) => response.headers()['hairpin-node'] !== node && response);
    await route.fulfill({ response: await until('the other process', fromOther) });
  });
  await second.goto(`${cluster.secureUrl}#/room/${owner.code}`);
  expect(await second.seat()).toEqual({ code: owner.code, node: NODES.find((name) => name !== node) });
  await until('both pages to be in the room', () => owner.state.players.size === 3);
  const names = [...owner.state.players.values()].map(({ name }) => name);
  for (const page of [first, second]) for (const name of names) await sees(page, name);
  await button(first, 'Invite').click();
  expect(await first.getByLabel('Link to this room').inputValue()).toBe(`${cluster.secureUrl}#/room/${owner.code}`);
  await first.keyboard.press('Escape');

  await startRace(owner);
  await Promise.all([onGrid(first), onGrid(second)]);
  const sessions = [...owner.state.players.keys()];
  await second.reload();
  await second.seat();
  await onGrid(second);
  expect(await playersIn(owner.code)).toMatchObject(sessions.map((sessionId) => ({ sessionId, connected: true })));
  await second.close();

  await cluster.nodes.race1.kill();
  onTestFinished(() => cluster.startNode('race1').then(cluster.whole));
  await sees(first, 'Connection lost');
  await screenshot(first, 'cluster-process-died');
  await first.goto(`${cluster.secureUrl}#/quick`);
  await onGrid(first);
});

test('hairpin loadtest spreads over both processes, through TLS', async () => {
  const args = [
    'loadtest',
    cluster.secureUrl,
    '--players=32',
    '--room-size=4',
    '--duration=6',
    `--token=${ADMIN_TOKEN}`,
    '--json',
  ];
  const report = JSON.parse((await hairpin(args, { NODE_EXTRA_CA_CERTS: cluster.authorityFile })).stdout);
  expect(report).toMatchObject({ players: 32, desyncs: 0, errors: 0 });
  for (const name of NODES) expect(report.playersByNode[name]).toBeGreaterThanOrEqual(8);
});

test('the other process knows of a new room at once, and so does not send a burst of rooms after it', async () => {
  const roomsOfFirst = async (asked: string) => {
    const { nodes } = await (await cluster.nodes[asked].admin('api/admin/overview')).json();
    return nodes.find(({ name }) => name === 'race1').rooms;
  };
  for (let round = 0; round < 3; round++) {
    await cluster.roomOn('race1');
    expect(await roomsOfFirst('race2')).toBeGreaterThanOrEqual(await roomsOfFirst('race1'));
  }
});

test('a result saved by one process shows on the other, and the admin page reaches both', async () => {
  const ada = { profile: profile('<b>Ada</b>'), identity: 'the secret of Ada.' };
  const racer = drive(await startRace(await cluster.roomOn('race1', { ...room('public', cluster.sprint), ...ada })));
  const other = await cluster.roomOn('race2');
  const page = await open('admin', DESKTOP);
  await page.getByLabel('Admin token').fill('wrong');
  await button(page, 'Sign in').click();
  await sees(page, 'That is not the admin token.');
  await page.getByLabel('Admin token').fill(` ${ADMIN_TOKEN} `);
  await button(page, 'Sign in').click();
  const row = (text: string) => page.getByRole('row').filter({ hasText: text }).last();
  const confirm = (name: string) => page.getByRole('dialog').last().getByRole('button', { name, exact: true }).click();

  await page.getByLabel('Shown in every room').fill('Lunch at one');
  await button(page, 'Announce').click();
  await until('the notice in both rooms', () => [racer, other].every(({ state }) => state.notice === 'Lunch at one'));
  await row(racer.code).getByText('<b>Ada</b>').waitFor();
  await screenshot(page, 'admin-live');
  expect(await accessibilityProblems(page)).toEqual([]);

  await row(racer.code).getByText('Watch').click();
  await page.locator('.race-view canvas').waitFor();
  await until('the admin to be watching', () =>
    [...racer.state.players.values()].some(({ name, spectating }) => name === 'Admin' && spectating),
  );
  await until('the race to be saved', () => racer.state.saveStatus === 'saved');
  await screenshot(page, 'admin-watch');
  await button(page, /Stop watching/).click();
  const otherUrl = cluster.nodes.race2.url;
  expect((await read(`${otherUrl}api/races/${racer.state.replayId}`)).results).toMatchObject([{ name: '<b>Ada</b>' }]);
  const [board] = (await read(`${otherUrl}api/boards`)).items;
  expect((await read(`${otherUrl}api/boards/${board.id}`)).items).toMatchObject([
    { playerId: playerIdOf(ada.identity) },
  ]);

  await row(other.code).getByText('Close room').click();
  await confirm('Close room');
  expect(await farewellOf(other)).toBe(Farewell.roomClosed);

  await row(racer.code).getByText('Players').click();
  await row('127.0.0.1').getByText('Ban').click();
  await page.getByLabel('Reason').fill('Ramming');
  await screenshot(page, 'admin-ban');
  await confirm('Ban');
  expect(await farewellOf(racer)).toBe(Farewell.banned);
  await sees(page, 'is banned.');
  for (const name of NODES) {
    expect(await refusalOf(join(cluster.nodes[name].url, { ...room(), ...ada }))).toEqual({
      code: 403,
      message: expect.stringContaining('Ramming'),
    });
  }
  await page.keyboard.press('Escape');

  await button(page, 'Records').click();
  await button(page, 'Entries').click();
  await button(page, 'Erase player').waitFor();
  await screenshot(page, 'admin-records');
  await button(page, 'Erase player').click();
  await confirm('Erase player');
  await sees(page, 'data is erased');
  expect((await read(`${otherUrl}api/races/${racer.state.replayId}`)).results).toMatchObject([{ name: 'Anonymous' }]);

  await button(page, 'Bans').click();
  await button(page, 'Lift').click();
  await sees(page, 'No one is banned.');
  await join(otherUrl, { ...room(), ...ada });

  await button(page, 'Tracks').click();
  await page.getByLabel('Add a track').setInputFiles({
    name: 'another.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify({ ...RING, name: 'Another ring' })),
  });
  await sees(page, 'another.json is added.');
  for (const name of NODES) {
    await until('the track on each process', async () =>
      (await read(`${cluster.nodes[name].url}api/tracks`)).some((track) => track.name === 'Another ring'),
    );
  }
  await screenshot(page, 'admin-tracks');
  expect(cluster.errors()).toEqual([]);
});
