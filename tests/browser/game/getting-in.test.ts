import { expect, test } from 'vitest';
import { MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS } from '#shared/protocol/settings.ts';
import { DESKTOP, PHONE, screenshot } from '../../support/browser.ts';
import { farewellOf, join, profile, room } from '../../support/players.ts';
import { until } from '../../support/process.ts';
import { button, onGrid, onLan, REFUSED_REQUEST, SMALL, sees, useGame } from './support.ts';

/** All that is fetched from opening the page to standing on a grid, as it is sent. */
const FIRST_LOAD_BYTES = 350_000;

const game = useGame();

const playerCalled = (watcher, name) => [...watcher.state.players.values()].find((player) => player.name === name);

test.each([
  ['desktop', DESKTOP],
  ['phone', PHONE],
])(
  'on a %s, one click leads from a live title screen to a full grid, where a bot gives way to a rival',
  async (name, device) => {
    const page = await game.open('', { device: { ...device, reducedMotion: 'no-preference' } });
    await page.locator('.backdrop canvas').waitFor();
    await screenshot(page, `${name}-live-title`);
    await button(page, 'Quick race')[device.hasTouch ? 'tap' : 'click']();
    await page.waitForURL(/#\/room\/\w{6}$/);
    const rival = await join(game.server.url, { profile: profile('Rival') });
    await onGrid(page);
    await page.getByRole('list', { name: 'Standings' }).getByText('Rival').waitFor({ state: 'attached' });
    expect(await page.getByTestId('place').textContent()).toMatch(/\/8$/);
    await page.getByRole('list', { name: 'Controls' }).waitFor();
    const loads = await page.evaluate(() =>
      [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')].map((load) =>
        load.toJSON(),
      ),
    );
    expect(loads.filter((load) => !load.name.startsWith(onLan(game.server.url)))).toEqual([]);
    const loadedBytes = loads.reduce((total, { transferSize }) => total + transferSize, 0);

    expect(loadedBytes).toBeGreaterThan(100_000);
    expect(loadedBytes).toBeLessThan(FIRST_LOAD_BYTES);
    await screenshot(page, `${name}-quick-race`);

    await game.server.admin(`api/admin/rooms/${rival.code}`, 'DELETE');
    await sees(page, 'The room was closed');
  },
);

test('name, colour and vehicle are remembered, and reach the room', async () => {
  const page = await game.open();
  await page.getByLabel('Name').fill('  Zoë ');
  await page.getByLabel('Teal').check();
  await button(page, 'Next vehicle').click();
  await page.reload();
  await until('the name to be shown', async () => (await page.getByLabel('Name').inputValue()) === 'Zoë');
  expect(await page.evaluate(() => JSON.parse(localStorage.getItem('hairpin.preferences')).version)).toBe(1);

  const owner = await join(game.server.url, room());
  await button(page, 'Join a room').click();
  await page.getByLabel('Room code').fill(` ${owner.code.slice(0, 3)}-${owner.code.slice(3)}`.toLowerCase());
  await page.keyboard.press('Enter');
  const player = await until('Zoë', () => playerCalled(owner, 'Zoë'));
  expect(player.toJSON()).toMatchObject({ colour: 0x1fc7b0, vehicle: 'comet' });
  await button(page, 'Next vehicle').click();
  await until('the new vehicle', () => player.vehicle === 'midge');
  await button(page, 'Leave the room').click();
  await until('Zoë to leave', () => owner.state.players.size === 1);
});

test('a public room appears in the open list, and asks for its password', async () => {
  const page = await game.open('#/rooms', { device: PHONE, expectedErrors: REFUSED_REQUEST });
  await sees(page, 'Public rooms');
  const owner = await join(game.server.url, { ...room('public'), profile: profile('Olga'), password: 'sesame' });
  await page.getByRole('listitem').filter({ hasText: 'Olga’s room' }).getByRole('link').tap();
  await sees(page, 'This room has a password');
  await page.getByLabel('Password').fill('Sesame');
  await button(page, 'Join').tap();
  await sees(page, 'Wrong password');
  await screenshot(page, 'phone-password');
  await page.getByLabel('Password').fill('sesame');
  await button(page, 'Join').tap();
  expect(await page.getByTestId('code').textContent()).toBe(owner.code);
  expect(await button(page, 'Room settings').count()).toBe(0);
});

test('the owner invites, sets every rule and kicks', async () => {
  const page = await game.open('#/host', { expectedErrors: REFUSED_REQUEST });
  await page.getByLabel('Password').fill('pit');
  await button(page, 'Create room').click();
  await button(page, 'Invite').click();
  const code = await page.getByTestId('code').textContent();
  await button(page, 'Copy').click();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByLabel('Message', { exact: true }).press('ControlOrMeta+V');
  expect(await page.getByLabel('Message', { exact: true }).inputValue()).toBe(
    `${onLan(game.server.url)}#/room/${code}`,
  );
  // What a server that listens on a network tells a page on its own machine.
  const lanUrl = 'http://den.test:2567/';
  await page.route('**/api/lan-url', (route) => route.fulfill({ json: { url: lanUrl } }));
  await button(page, 'Invite').click();
  const link = page.getByLabel('Link to this room');
  await until('the LAN link', async () => (await link.inputValue()) === `${lanUrl}#/room/${code}`);
  await button(page, 'Close').click();
  const guest = await join(game.server.url, { code, password: 'pit', profile: profile('Guest') });

  await button(page, 'Room settings').click();
  const choices = {
    Track: 'Dust Bowl',
    Mode: 'One life',
    Laps: '7',
    Races: '4',
    Vehicles: 'Tanks',
    Seats: '128',
    Bots: '100',
    'Bot skill': 'Hard',
  };
  for (const [name, label] of Object.entries(choices))
    await page.getByRole('combobox', { name }).selectOption({ label });
  await page.getByLabel('Weapons').click();
  await until('the last change', () => !guest.state.settings.weapons);
  expect(guest.state.settings.toJSON()).toMatchObject({
    mode: 'one-life',
    laps: 7,
    series: 4,
    classes: 'tank',
    seats: 128,
    bots: 100,
    botSkill: 2,
  });
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('milk') });
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await button(page, 'Done').click();
  expect(await page.locator('.fixed-track bdi').first().textContent()).toBe('Dust Bowl');
  expect(await page.getByTestId('vehicle').textContent()).toBe('Tank');

  await button(page, 'Kick Guest').click();
  expect(await farewellOf(guest)).toBe(4100);
});

test('names and chat show as typed, within limits of length and rate', async () => {
  const texts = ['<img src=x onerror=alert(1)>', '&amp; "quoted" </p>', 'مرحبا بالعالم!', 'こんにちは 👨‍👩‍👧‍👦'];
  const owner = await join(game.server.url, { ...room(), profile: profile('<b>Bold</b>') });
  const page = await game.open(`#/room/${owner.code}`);
  const message = page.getByLabel('Message', { exact: true });
  const say = (text) => message.fill(text).then(() => message.press('Enter'));
  const family = '👩‍👧';
  await page.getByLabel('Name').fill(family.repeat(30));
  await until('the clipped name', () => playerCalled(owner, family.repeat(MAX_NAME_CHARACTERS)));
  expect(await page.locator('.players bdi').nth(1).textContent()).toBe('<b>Bold</b>');

  for (const text of [...texts, 'é'.repeat(300)]) await say(text);
  await until('five lines', async () => (await page.getByTestId('said').count()) === 5);
  expect(await page.getByTestId('said').allTextContents()).toEqual([...texts, 'é'.repeat(MAX_CHAT_CHARACTERS)]);
  expect(await page.locator('.chat img, .players b').count()).toBe(0);
  await until('a refusal', () => say('again').then(() => page.getByText('chatting too fast').count()));
  await screenshot(page, 'desktop-chat');
});

test('the keyboard alone leads to a race, with storage blocked and nothing moving behind the menus', async () => {
  const page = await game.open('', { device: SMALL });
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    }
  });
  await page.reload();
  const focusIsOn = (name) => button(page, name).and(page.locator(':focus')).waitFor();
  await focusIsOn('Quick race');
  for (const key of ['ArrowDown', 'ArrowDown', 'Tab', 'Enter']) await page.keyboard.press(key);
  await focusIsOn('Create room');
  await page.keyboard.press('Enter');
  await focusIsOn('Ready');
  expect(await page.locator('.backdrop canvas').count()).toBe(0);
  await page.keyboard.press('Enter');
  await onGrid(page);
});

test('preferences from a later version are read, and left as they are', async () => {
  const preferences = { version: 2, name: 'Future', hovercraft: true };
  const page = await game.open('', { preferences });
  await until('the name to be shown', async () => (await page.getByLabel('Name').inputValue()) === 'Future');
  await button(page, 'Next vehicle').click();
  expect(await page.evaluate(() => JSON.parse(localStorage.getItem('hairpin.preferences')))).toEqual(preferences);
});
