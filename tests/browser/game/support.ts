import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { DESKTOP, LAN_HOST, launchBrowser, openPage } from '../../support/browser.ts';
import { until } from '../../support/process.ts';
import { type ServerOptions, startServer, type TestServer } from '../../support/server.ts';

const RING_POINTS = 12;
const RING_RADIUS_M = 27;

/** Its wall steers whoever holds the throttle round a lap, so a race can be finished at any frame rate. */
export const RING = {
  version: 1,
  name: 'Ring',
  runoff: 0,
  points: Array.from({ length: RING_POINTS }, (_, index) => {
    const angle = (2 * Math.PI * index) / RING_POINTS;
    return { x: RING_RADIUS_M * Math.sin(angle), y: -RING_RADIUS_M * Math.cos(angle), width: 14 };
  }),
};

/** Chromium logs every refused request as an error, even one that the page expects. */
export const REFUSED_REQUEST = /^Failed to load resource|^WebSocket connection to/;

/** A quarter of the pixels of a desktop window, for tests that are not about the layout. */
export const SMALL: BrowserContextOptions = { ...DESKTOP, deviceScaleFactor: 0.5 };

export const onLan = (url: string) => url.replace('127.0.0.1', LAN_HOST);

interface PlayerOptions {
  device?: BrowserContextOptions;
  /** Stored before the page loads. */
  preferences?: object;
  expectedErrors?: RegExp;
  base?: string;
}

/** One server and one browser for a whole file. Pages use plain HTTP on a name that is no secure context. */
export function useGame(options?: ServerOptions) {
  const game = {
    server: undefined as unknown as TestServer,
    browser: undefined as unknown as Browser,
    ringHash: '',
    /** The page closes with the test, which fails if its console has had an error. */
    async open(
      path = '',
      { device = DESKTOP, preferences, expectedErrors, base = game.server.url }: PlayerOptions = {},
    ) {
      const url = onLan(base);
      const localStorage = preferences
        ? [{ name: 'hairpin.preferences', value: JSON.stringify({ version: 1, ...preferences }) }]
        : [];
      const storageState = { cookies: [], origins: preferences ? [{ origin: new URL(url).origin, localStorage }] : [] };
      // Reduced motion stills the race behind the menus, which software WebGL would draw at the cost of a core.
      const page = await openPage(game.browser, url + path, { reducedMotion: 'reduce', storageState, ...device });
      onTestFinished(async () => {
        await page.close();
        expect(page.errors.filter((error) => !expectedErrors?.test(error))).toEqual([]);
      });
      return page;
    },
  };
  beforeAll(async () => {
    [game.server, game.browser] = await Promise.all([startServer(options), launchBrowser()]);
    const brought = await fetch(`${game.server.url}api/tracks`, { method: 'POST', body: JSON.stringify(RING) });
    const { hash, error } = await brought.json();
    if (error) throw new Error(error);
    game.ringHash = hash;
  });
  afterAll(() => Promise.all([game.browser?.close(), game.server?.stop()]));
  return game;
}

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).or(page.getByRole('link', { name, exact: true }));

export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export const onGrid = (page: Page) => page.locator('[data-driving="true"]').waitFor();

export const lightsOut = (page: Page) =>
  until('the green light', async () => (await page.getByTestId('clock').textContent()) !== '0:00.00');

/** The vehicle of the player called `name`, as the server has it, seen through a headless client in the room. */
export function vehicleOf(watcher, name: string) {
  const seat = watcher.state.entrants.findIndex((entrant) => entrant.name === name);
  return (
    watcher.client.frame(performance.now())?.confirmed.vehicles[seat] ?? watcher.client.confirmed.world?.vehicles[seat]
  );
}

/** Puts fingers on the middles of elements, or at a share of their width, and lifts all others. */
export async function useFingers(page: Page) {
  const devTools = await page.context().newCDPSession(page);
  let down = false;
  return async (...places: [testId: string, across?: number][]) => {
    const touchPoints = await Promise.all(
      places.map(async ([testId, across = 0.5], id) => {
        const { x, y, width, height } = await page.getByTestId(testId).boundingBox();
        return { id, x: x + width * across, y: y + height / 2 };
      }),
    );
    const type = places.length === 0 ? 'touchEnd' : down ? 'touchMove' : 'touchStart';
    down = places.length > 0;
    await devTools.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
}

/** The page's own `Connection`, found among the props of the components on the screen. */
export const spyOnConnection = (page: Page) =>
  page.evaluateHandle(() => {
    const seen = new Set();
    const search = (node) => {
      if (typeof node !== 'object' || !node || node instanceof Node || seen.has(node)) return undefined;
      seen.add(node);
      return (
        node.props?.session?.connection ??
        Object.values(node).reduce((found, child) => found ?? search(child), undefined)
      );
    };
    return search(Object.values(document.getElementById('app')));
  });
