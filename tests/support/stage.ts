import type { Browser } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { DESKTOP, openPage, type TestPage } from './browser.ts';

let bundle: Promise<Rolldown.RolldownOutput[]> | undefined;

/** A page that holds only the race's stage, driven through the global `rig` of stage-script.ts. */
export async function openStage(browser: Browser, device = DESKTOP): Promise<TestPage> {
  bundle ??= build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      lib: { entry: 'tests/support/stage-script.ts', formats: ['iife'], name: 'stage' },
    },
  }) as Promise<Rolldown.RolldownOutput[]>;
  const [{ output }] = await bundle;
  const page = await openPage(browser, undefined, device);
  await page.setContent(
    '<meta name="viewport" content="width=device-width"><main style="position: fixed; inset: 0; font-family: sans-serif">',
  );
  for (const file of output) {
    if (file.type === 'chunk') await page.addScriptTag({ content: file.code });
    else await page.addStyleTag({ content: String(file.source) });
  }
  return page;
}
