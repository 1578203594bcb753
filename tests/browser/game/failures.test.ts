import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage, PHONE, screenshot } from '../../support/browser.ts';
import { join, room } from '../../support/players.ts';
import { until } from '../../support/process.ts';
import { startServer } from '../../support/server.ts';
import { button, REFUSED_REQUEST, sees, useGame } from './support.ts';

const game = useGame();

const open = (path, options = {}) => game.open(path, { expectedErrors: REFUSED_REQUEST, ...options });

test('a wrong code can be corrected, and a full room tried again', async () => {
  const [full, other] = [await join(game.server.url, room('solo')), await join(game.server.url, room())];
  const page = await open('#/room/WRONG1', { device: PHONE });
  await sees(page, 'No such room');
  await page.getByLabel('Room code').fill(full.code);
  await button(page, 'Join').tap();
  await sees(page, 'This room is full');
  full.leave();
  await until('the room to close', () =>
    button(page, 'Try again')
      .tap({ timeout: 1000 })
      .then(
        () => false,
        () => true,
      ),
  );
  await page.getByLabel('Room code').fill(`Come and race! ${game.server.url}#/room/${other.code}`);
  await button(page, 'Join').tap();
  await sees(page, 'Players · 2');
});

test('a kicked player is told so, and stays out', async () => {
  const owner = await join(game.server.url, room());
  const page = await open(`#/room/${owner.code}`);
  await sees(page, 'Players · 2');
  await until('the guest', () => owner.state.players.size === 2);
  owner.send({ type: 'kick', playerId: [...owner.state.players.keys()][1] });
  await sees(page, 'You were removed from the room');
  await screenshot(page, 'desktop-kicked');
  await page.reload();
  await sees(page, 'You are not allowed in');
});

test('a page of another version is told to reload, and its saved seat is not tried', async () => {
  const owner = await join(game.server.url, room());
  const page = await open(`#/room/${owner.code}`);
  await sees(page, 'Players · 2');
  await page.evaluate(() =>
    sessionStorage.setItem(
      'hairpin.seat',
      JSON.stringify({ ...JSON.parse(sessionStorage.getItem('hairpin.seat')), version: '0.0' }),
    ),
  );
  const asked = [];
  await page.route('**/matchmake/**', (route) => {
    asked.push(
      route
        .request()
        .url()
        .match(/matchmake\/(\w+)/)[1],
    );
    return route.continue({ postData: { ...route.request().postDataJSON(), version: '0.0' } });
  });
  await page.reload();
  await sees(page, 'Hairpin has been updated');
  expect(asked).toEqual(['joinById']);
  await page.unrouteAll();
  await button(page, 'Reload').click();
  await page.getByTestId('code').waitFor();
});

test('the host’s announcement shows, and so does a server that shuts down and is gone', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const page = await open('#/new', { base: server.url });
  await sees(page, 'Players · 1');
  await server.admin('api/admin/announcement', 'PUT', { text: 'Back at <nine>' });
  await sees(page, 'Back at <nine>');
  await screenshot(page, 'desktop-announcement');
  server.child.kill('SIGTERM');
  await sees(page, 'The server has shut down');
  await server.exited;
  await button(page, 'Main menu').click();
  await button(page, 'Quick race').click();
  await sees(page, 'Cannot reach the server');
});

test('a browser without WebGL is told what to do', async () => {
  const browser = await launchBrowser(['--disable-3d-apis']);
  onTestFinished(() => browser.close());
  const page = await openPage(browser, game.server.url);
  await sees(page, 'Hairpin needs WebGL');
  await screenshot(page, 'desktop-no-webgl');
  expect(page.errors).toEqual([]);
});
