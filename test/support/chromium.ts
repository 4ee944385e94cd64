import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';

/** The browser for tests and benchmarks: `$CHROMIUM`, else the one on the PATH, else Playwright's own. */
export function chromiumPath(): string {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')])
    .find((path) => existsSync(path));
  return onPath ?? playwrightChromiumPath();
}

/** Playwright is slow to load, so it is asked only as the last resort. */
function playwrightChromiumPath(): string {
  const { chromium } = createRequire(import.meta.url)('playwright-core') as typeof import('@playwright/test');
  return chromium.executablePath();
}
