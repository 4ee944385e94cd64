import { expect, test } from '@playwright/test';
import { createServer } from 'vite';

test('the trainer that Node runs also learns in a Web Worker', async ({ page }) => {
  const server = await createServer({
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
    optimizeDeps: { entries: ['test/support/train-in-worker.ts'] },
  });
  try {
    await server.listen();
    await page.goto(`${server.resolvedUrls.local[0]}package.json`);
    const found = await page.evaluate(
      () =>
        new Promise((resolve, reject) => {
          const worker = new Worker('/test/support/train-in-worker.ts', { type: 'module' });
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => reject(new Error(message));
        }),
    );
    expect(found).toEqual(['PER 王丽', 'LOC 杭州']);
  } finally {
    await server.close();
  }
});
