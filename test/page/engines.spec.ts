import { expect } from '@playwright/test';
import { SENTENCE, SENTENCE_HIGHLIGHTS, test } from './app.ts';

for (const [engine, status] of [
  ['webgpu', /^WebGPU · .+ · [\d.]+\sm?s$/],
  ['wasm', /^WebAssembly · \d+ threads? · [\d.]+\sm?s$/],
]) {
  test(`a pasted sentence is highlighted on ${engine}`, async ({ app }) => {
    await app.openEmpty(`?engine=${engine}`);
    await app.paste(SENTENCE);
    // A software adapter manages a few tokens a second.
    await app.expectHighlights(SENTENCE_HIGHLIGHTS, { timeout: 150_000 });
    await expect(app.status.locator('p')).toHaveText(status);
  });
}

test('auto takes WebGPU only on hardware, and the page says which engine runs', async ({ app, page }) => {
  await app.openEmpty();
  const software = await page.evaluate(
    async () => (await navigator.gpu.requestAdapter()).info.isFallbackAdapter,
  );
  await expect(app.status).toContainText(software ? 'WebAssembly' : 'WebGPU');
});
