import { existsSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { startProgram, tempFolder, until } from './process.ts';

/** A name for loopback that browsers do not trust, so a page on it is no secure context: just like a LAN address. */
export const LAN_HOST = 'hairpin.test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
];

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1280, height: 720 } };
export const PHONE: BrowserContextOptions = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const PHONE_LANDSCAPE: BrowserContextOptions = { ...PHONE, viewport: { width: 844, height: 390 } };

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env.CHROMIUM_PATH ?? NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error('The browser tests need Chromium: put it on PATH, or set CHROMIUM_PATH.');
  return path;
}

export function launchBrowser(extraFlags: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: [...FLAGS, ...extraFlags] });
}

/**
 * A tab that really hides, and is throttled like a person's. Playwright keeps its pages in view, so it lets go of the
 * browser while the tab is hidden, and `show` gives a new `Page`.
 */
export async function launchHideableTab() {
  const profile = tempFolder('chromium');
  const flags = [
    '--headless',
    '--remote-debugging-port=0',
    `--user-data-dir=${profile.path}`,
    '--enable-unsafe-swiftshader',
  ];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const program = startProgram(findChromium(), [...FLAGS, ...flags, 'about:blank']);
  const close = () => program.kill().then(profile.remove);
  const devTools = async (path: string, method = 'GET') => {
    const [, host] = await until('Chromium to listen', () => program.output.stderr.match(/ws:\/\/(\S+?)\//));
    return fetch(`http://${host}/json/${path}`, { method });
  };
  let browser: Browser;
  let ownId: string;
  let otherId: string | undefined;
  return {
    close,
    async show(): Promise<TestPage> {
      ownId ??= await until(
        'a tab',
        async () => (await (await devTools('list')).json()).find(({ type }) => type === 'page')?.id,
      );
      await devTools(`activate/${ownId}`);
      if (otherId) await devTools(`close/${otherId}`);
      browser = await chromium.connectOverCDP((await (await devTools('version')).json()).webSocketDebuggerUrl);
      const pages = browser.contexts()[0].pages();
      return collectErrors(pages.find((page) => page.url() !== 'about:blank') ?? pages[0]);
    },
    async hide(): Promise<void> {
      await browser.close();
      otherId = (await (await devTools('new?about:blank', 'PUT')).json()).id;
    },
  };
}

/** `errors` collects uncaught exceptions and console errors, those of the Content-Security-Policy among them. */
export type TestPage = Page & { errors: string[] };

function collectErrors(plain: Page): TestPage {
  const page = Object.assign(plain, { errors: [] as string[] });
  page.setDefaultTimeout(45_000);
  page.on('pageerror', (error) => page.errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  return page;
}

/** A page with storage of its own. Closing it closes its context. */
export async function openPage(browser: Browser, url?: string, device = DESKTOP): Promise<TestPage> {
  const page = collectErrors(await browser.newPage(device));
  if (url) await page.goto(url);
  return page;
}

/** What axe-core rates serious or critical, one line each. */
export async function accessibilityProblems(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Saves a picture in the folder that SCREENSHOT_DIR names, if it names one. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOT_DIR;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`), animations: 'disabled' });
}
