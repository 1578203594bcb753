import { describe, expect, test } from 'vitest';
import { accessibilityProblems, DESKTOP, PHONE, PHONE_LANDSCAPE, screenshot } from '../../support/browser.ts';
import { join, profile, room } from '../../support/players.ts';
import { until } from '../../support/process.ts';
import {
  button,
  lightsOut,
  onGrid,
  REFUSED_REQUEST,
  RING,
  sees,
  spyOnConnection,
  useFingers,
  useGame,
} from './support.ts';

const game = useGame();

const DEVICES = { desktop: DESKTOP, phone: PHONE, landscape: PHONE_LANDSCAPE };

/** Runs in the page: which buttons a stray key or thumb could press in the instant that the results appear. */
const watchResultsAppear = () => ({
  couldBePressed: new Promise((resolve) =>
    new MutationObserver((_, observer) => {
      const buttons = [...document.querySelectorAll('.results :is(.start-bar, .afterwards) .button')];
      if (buttons.length === 0) return;
      observer.disconnect();
      resolve(buttons.filter((each) => !each.closest('[inert]')).map((each) => each.textContent));
    }).observe(document.body, { childList: true, subtree: true }),
  ),
});

describe.each(Object.entries(DEVICES))('on a %s', (deviceName, device) => {
  const press = (page, name) => button(page, name).last()[device.hasTouch ? 'tap' : 'click']();

  async function inspect(page, name) {
    await screenshot(page, `${deviceName}-${name}`);
    expect(await accessibilityProblems(page), name).toEqual([]);
    const tooWide = await page.evaluate((width) => {
      const boxes = [document.documentElement, ...document.querySelectorAll('dialog, main')];
      return boxes.filter((box) => box.scrollWidth > Math.min(width, box.clientWidth)).map((box) => box.className);
    }, device.viewport.width);
    expect(tooWide, name).toEqual([]);
  }

  test('every menu fits and passes axe, from the title screen through a race to its results', async () => {
    await join(game.server.url, { ...room('public'), profile: profile('Wide Wide Wide Wide!'), password: 'x' });
    const page = await game.open('#/room/NOSUCH', { device, expectedErrors: REFUSED_REQUEST });
    expect(await page.evaluate(() => [isSecureContext, typeof navigator.clipboard])).toEqual([false, 'undefined']);
    await sees(page, 'No such room');
    await inspect(page, 'failure');
    await press(page, 'Main menu');
    await inspect(page, 'title');
    for (const [menu, content] of [
      ['Time trial', 'Clover Park'],
      ['Join a room', 'Wide Wide'],
      ['Settings', 'Music'],
    ]) {
      await press(page, menu);
      await sees(page, content);
      await inspect(page, menu.toLowerCase().replaceAll(' ', '-'));
      await press(page, 'Close');
    }
    await press(page, 'Host a room');
    await inspect(page, 'host');
    await press(page, 'Create room');

    const code = await page.getByTestId('code').textContent();
    const friend = await join(game.server.url, { code, profile: profile('Friend'), spectate: true });
    const other = await join(game.server.url, { code, profile: profile('WWWWWWWWWWWWWWWWWWWW') });
    friend.send({ type: 'chat', text: 'Good luck, everyone!' });
    other.send({ type: 'ready', ready: true });
    await press(page, /Clover Park/);
    await sees(page, '1 vote');
    await sees(page, /Next race in \d+ s · 1 of 2 ready/);
    await inspect(page, 'lobby');
    other.leave();
    await press(page, 'Invite');
    await press(page, 'Copy');
    await sees(page, 'Copied');
    await inspect(page, 'invite');
    await press(page, 'Close');

    await press(page, 'Room settings');
    await page.getByLabel('Laps').selectOption({ label: '1' });
    await page.getByLabel('Races in a series').selectOption({ label: '3' });
    await page.getByLabel('Weapons').click();
    await page.getByLabel('Contact').click();
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'ring.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(RING)) });
    await until('the track to be chosen', () => friend.state.settings.track === game.ringHash);
    await inspect(page, 'rules');
    await press(page, 'Done');
    await sees(page, 'The grid has room');
    await screenshot(page, `${deviceName}-lobby-fixed`);
    await press(page, 'Ready');

    await onGrid(page);
    await screenshot(page, `${deviceName}-grid`);
    await press(page, 'Menu');
    await inspect(page, 'menu');
    await press(page, 'Back to the race');
    if (device.hasTouch) await (await useFingers(page))(['Go']);
    else await page.keyboard.down('ArrowUp');
    const arrival = await page.evaluateHandle(watchResultsAppear);
    await lightsOut(page);
    expect(await arrival.evaluate(({ couldBePressed }) => couldBePressed)).toEqual([]);
    await button(page, 'Next race').and(page.locator(':focus')).waitFor();
    await button(page, 'Replay').waitFor();
    await inspect(page, 'results');
    await press(page, 'Points table');
    expect(await page.getByRole('table', { name: 'Series' }).locator('tbody tr').first().textContent()).toMatch(
      /^1.+25$/,
    );
    await sees(page, /^\d\w\w overall$/);
    await screenshot(page, `${deviceName}-series`);

    const connection = await spyOnConnection(page);
    await connection.evaluate(({ state }) => void state.assign({ saveStatus: 'retrying' }));
    await sees(page, 'Not saved yet');
    await connection.evaluate(({ state }) => void state.assign({ saveStatus: 'lost' }));
    await sees(page, 'could not save this race');
  });
});
