import { existsSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** A name for loopback that browsers do not trust, so a page on it is no secure context: just like a LAN address. */
export const LAN_HOST = 'hairpin.test';

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1280, height: 720 } };
export const PHONE: BrowserContextOptions = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const PHONE_LANDSCAPE: BrowserContextOptions = { ...PHONE, viewport: { width: 844, height: 390 } };

export function launchBrowser(extraFlags: string[] = []): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath =
    process.env.CHROMIUM_PATH ?? NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error('The browser tests need Chromium: put it on PATH, or set CHROMIUM_PATH.');
  const args = [...FLAGS, `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`, ...extraFlags];
  return chromium.launch({ executablePath, args });
}

/** `errors` collects uncaught exceptions and console errors, those of the Content-Security-Policy among them. */
export type TestPage = Page & { errors: string[] };

/** A page with storage of its own. Closing it closes its context. */
export async function openPage(browser: Browser, url?: string, device = DESKTOP): Promise<TestPage> {
  const page = Object.assign(await browser.newPage(device), { errors: [] as string[] });
  page.setDefaultTimeout(45_000);
  page.on('pageerror', (error) => page.errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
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
