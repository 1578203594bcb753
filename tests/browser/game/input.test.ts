import { expect, test } from 'vitest';
import { turnBetween } from '#shared/math/trig.ts';
import { AIM_MASK, aimRad, Key, steerShare } from '#shared/sim/keys.ts';
import { PHONE, PHONE_LANDSCAPE, screenshot } from '../../support/browser.ts';
import { join, room } from '../../support/players.ts';
import { until } from '../../support/process.ts';
import { button, lightsOut, onGrid, SMALL, sees, useFingers, useGame, vehicleOf } from './support.ts';

const game = useGame();

const PRESSED = (1 << 9) - 1;

/** A page in a lobby, and the keys that the server applies to its vehicle. */
async function enter(vehicle, device = SMALL) {
  const watcher = await join(game.server.url, {
    ...room('private', { track: game.ringHash, laps: 50 }),
    spectate: true,
  });
  const page = await game.open(`#/room/${watcher.code}`, { device, preferences: { name: 'Me', vehicle } });
  await sees(page, 'Players · 2');
  const keys = () => vehicleOf(watcher, 'Me').keys;
  const applied = (wanted) => expect.poll(() => keys() & PRESSED, { timeout: 20_000 }).toBe(wanted);
  const start = () =>
    button(page, 'Ready')
      .click()
      .then(() => onGrid(page));
  return { page, watcher, keys, applied, start };
}

test('keys go by their place, can be rebound, and never drive while typing or out of focus', async () => {
  const { page, watcher, applied, start } = await enter('swift');
  await button(page, 'Settings').click();
  await button(page, /^Drift, key 1/).click();
  await page.keyboard.press('KeyJ');
  await button(page, 'Drift, key 1: J').waitFor();
  await page.keyboard.press('Escape');
  await start();

  // The key in W's place, on an AZERTY keyboard.
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z' });
  await page.keyboard.down('KeyJ');
  await page.keyboard.down('ArrowUp');
  await page.keyboard.up('ArrowUp');
  await applied(Key.up | Key.drift);

  await page.keyboard.press('Enter');
  await applied(0);
  await page.getByLabel('Message').pressSequentially('was');
  await page.keyboard.down('d');
  await page.keyboard.press('Enter');
  await until('the chat line', () => [...watcher.state.chat.values()].some(({ text }) => text === 'wasd'));
  await page.keyboard.down('ArrowLeft');
  await applied(Key.left);

  await page.evaluate(() => document.body.appendChild(document.createElement('iframe')).contentWindow.focus());
  await applied(0);
});

test('the pointer aims a turret and fires it', async () => {
  const { page, watcher, keys, start } = await enter('tank');
  await start();
  await lightsOut(page);
  const aimsNear = (rad) => until('the aim', () => Math.abs(aimRad(keys()) - rad) < 0.6);
  await page.mouse.move(1270, 360);
  await aimsNear(Math.PI / 2);
  await page.mouse.click(10, 360);
  await aimsNear(1.5 * Math.PI);
  await until('a shot', () => vehicleOf(watcher, 'Me').shots === 1);
  await page.keyboard.press('KeyQ');
  await until('the keys to take the turret over', () => (keys() & AIM_MASK) === 0);
});

test('a gamepad works the menus and drives', async () => {
  const { page, watcher, keys, applied } = await enter('swift');
  // Chromium cannot emulate a gamepad, so the page is given one through the API that it polls.
  const pad = await page.evaluateHandle(() => {
    const pad = { timestamp: 1, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, pad];
    dispatchEvent(new Event('gamepadconnected'));
    return pad;
  });
  const hold = (index, pressed) =>
    pad.evaluate(
      (pad, [index, pressed]) => {
        pad.buttons[index].pressed = pressed;
        return new Promise((resolve) => setTimeout(() => setTimeout(resolve, 20), 20));
      },
      [index, pressed],
    );
  const press = (index) => hold(index, true).then(() => hold(index, false));
  const [A, B, RIGHT_TRIGGER, START, UP, RIGHT] = [0, 1, 7, 9, 12, 15];

  await button(page, 'Previous vehicle').focus();
  await press(RIGHT);
  await press(A);
  expect(await page.getByTestId('vehicle').textContent()).toBe('Comet');
  await press(UP);
  await press(A);
  await page.getByRole('dialog', { name: 'Settings' }).waitFor();
  await page.getByRole('slider', { name: 'Volume' }).focus();
  await press(RIGHT);
  expect(await page.getByRole('slider', { name: 'Volume' }).inputValue()).toBe('0.85');
  await press(B);
  await button(page, 'Ready').focus();
  await press(A);
  await onGrid(page);

  await hold(RIGHT_TRIGGER, true);
  await pad.evaluate((pad) => pad.axes.splice(0, 1, -0.45));
  await applied(Key.up | Key.left);
  await until('half lock', () => steerShare(keys()) === 0.5);
  await press(START);
  await button(page, 'Back to the race').waitFor();
  await applied(0);
  expect(watcher.state.stage).toBe('race');
});

test.each([
  ['phone', PHONE, 'swift', 'Drift', Key.drift],
  ['landscape', PHONE_LANDSCAPE, 'tank', 'Fire', Key.fire],
])('two thumbs drive on a %s', async (name, device, vehicle, special, specialKey) => {
  const { page, applied } = await enter(vehicle, device);
  await button(page, 'Ready').tap();
  await onGrid(page);
  const fingers = await useFingers(page);
  await fingers(['Go'], ['steering', 0.9]);
  await applied(Key.up | Key.right);
  await fingers([special], ['steering', 0.1]);
  await applied(Key.up | specialKey | Key.left);
  await screenshot(page, `${name}-thumbs`);
  await fingers(['Brake'], ['steering', 0.5]);
  await applied(Key.down);
  await fingers();
  await applied(0);
});

test('a tap on the track shoots there, and the turret swings back', async () => {
  const { page, watcher, keys, start } = await enter('tank', PHONE);
  await start();
  await lightsOut(page);
  const askew = () => Math.abs(turnBetween(vehicleOf(watcher, 'Me').turret, vehicleOf(watcher, 'Me').heading));
  await page.touchscreen.tap(10, 420);
  await until('the turret to turn', () => askew() > 1);
  await until('a shot', () => vehicleOf(watcher, 'Me').shots === 1);
  await until('the turret to face the front', () => askew() < 0.05 && keys() === 0);
});
