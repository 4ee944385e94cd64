import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { ISOLATION_HEADERS } from '../../src/policy.ts';
import { test } from '../support/site.ts';

test('at most 250 KB of gzipped script and wasm come before the first highlight', async ({ page, serve }) => {
  // The server counts, because a page does not see all that its workers fetch.
  const site = await serve('dist/page');
  site.headers = ISOLATION_HEADERS;
  await page.goto(site.url);
  await page.locator('mark').first().waitFor();
  const files = [...new Set(site.requests)].filter((path) => /\.(m?js|wasm)$/.test(path));
  expect(files.join()).toMatch(/service-.*\.wasm/);
  const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/page${path}`)).length, 0);
  console.log(`${bytes} gzipped bytes in ${files.length} files`);
  expect(bytes).toBeLessThanOrEqual(250_000);
});
