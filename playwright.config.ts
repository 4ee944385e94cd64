import { defineConfig } from '@playwright/test';
import { chromiumPath } from './test/support/chromium.ts';

const port = Number(process.env.ZHUANMING_TEST_PORT ?? 4317);
const url = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: 'test/page',
  // A page uses every core while it tags, and one while it loads.
  workers: 2,
  // A test that passes only then is reported as flaky.
  retries: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: url,
    locale: 'en-US',
    // It would answer in place of a test's routes. Its own tests allow it.
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
    // A software WebGPU adapter where there is no GPU, and a name for loopback that is not a secure context.
    launchOptions: {
      executablePath: chromiumPath(),
      args: ['--enable-unsafe-webgpu', '--host-resolver-rules=MAP plain.test 127.0.0.1'],
    },
  },
  webServer: { command: `node dist/node/cli.js serve --port ${port}`, url },
});
