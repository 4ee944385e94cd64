import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type BrowserContext, type Page } from '@playwright/test';
import { launchOptions } from './browser.ts';
import type { EngineName } from './protocol.ts';

/** Lends `use` the built page, with its example tagged. */
export async function withBuiltPage(
  engine: EngineName,
  use: (page: Page) => Promise<void>,
  port = 0,
): Promise<void> {
  const server = spawn('node', ['dist/node/cli.js', 'serve', '--port', String(port)]);
  // A private window would keep its disk storage in memory.
  const profile = mkdtempSync(join(tmpdir(), 'zhuanming-profile-'));
  const options = {
    ...launchOptions(engine),
    locale: 'en',
    permissions: ['clipboard-read', 'clipboard-write'],
  };
  let context: BrowserContext | undefined;
  try {
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data'))) ?? [''];
    context = await chromium.launchPersistentContext(profile, options);
    const page = await context.newPage();
    page.setDefaultTimeout(0);
    await page.goto(`${url}?engine=${engine}`);
    await page.locator('zm-copy-button button:enabled').waitFor();
    await use(page);
  } finally {
    await context?.close();
    server.kill();
    rmSync(profile, { recursive: true });
  }
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return Math.round(performance.now() - began);
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.getByRole('button', { name: 'New', exact: true }).click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press('ControlOrMeta+v');
}

/** The resident memory of the largest renderer, which holds the page and all its workers. */
export async function memoryGauge(context: BrowserContext): Promise<() => number> {
  const session = await context.browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  return () => {
    const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
    return Math.max(...kilobytes.trim().split(/\s+/).map(Number)) * 1024;
  };
}
