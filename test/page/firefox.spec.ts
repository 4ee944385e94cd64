import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { ISOLATION_HEADERS } from '../../src/policy.ts';
import { test } from '../support/site.ts';

const firefox = ['firefox-esr', 'firefox'].find((command) => spawnSync(command, ['--version']).status === 0);

// Playwright drives only its own build of Firefox, so a page around the app reports what that shows.
const WATCHER = `<!doctype html><iframe src="/" width="1200" height="700"></iframe><script>
  const timer = setInterval(() => {
    const app = frames[0].document.querySelector('zm-app')?.shadowRoot;
    const marks = [...(app?.querySelector('zm-editor').shadowRoot.querySelectorAll('mark') ?? [])];
    if (!app?.querySelector('zm-copy-button').source) return;
    clearInterval(timer);
    fetch('/report?' + encodeURIComponent(marks.map((mark) => mark.dataset.label + ' ' + mark.textContent)));
  }, 100);
</script>`;

test('Firefox tags the example', async ({ serve }, { outputDir }) => {
  test.skip(!firefox && !process.env.CI, 'Firefox is not installed.');
  const site = await serve('dist/page');
  site.headers = ISOLATION_HEADERS;
  site.intercept = ({ url }, response, pass) =>
    url === '/watch' ? response.setHeader('Content-Type', 'text/html').end(WATCHER) : pass();
  mkdirSync(outputDir, { recursive: true });
  const browser = spawn(firefox, ['--headless', '--no-remote', '--profile', outputDir, `${site.url}watch`], {
    stdio: 'ignore',
  });
  try {
    await expect
      .poll(() => decodeURIComponent(site.requests.join()))
      .toMatch(/report\?ORG 浙江大学,.*LOC 昆明,PER 沈若衡/);
  } finally {
    browser.kill();
  }
});
