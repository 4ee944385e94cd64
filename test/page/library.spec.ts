import { expect, test } from '@playwright/test';
import { SENTENCE } from './app.ts';

test.beforeEach(async ({ page }) => {
  // A page of someone else's, at another path, and without the headers that allow threads.
  await page.route('**/blog/post', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<title>Post</title>' }),
  );
  await page.goto('blog/post');
});

test('a plain page imports the library, tags, cancels and disposes', async ({ page }) => {
  const seen = await page.evaluate(async (sentence) => {
    const { createTagger } = await import(`${location.origin}/zhuanming.js`);
    const failure = (call) =>
      call.then(
        () => 'no failure',
        (error) => `${error.name}: ${error.message}`,
      );
    let progress;
    const head = new Uint8Array(await (await fetch('/weights/general.compact.safetensors')).arrayBuffer());
    const tagger = await createTagger({
      model: head,
      weightsUrl: '../weights',
      engine: 'wasm',
      onProgress: (p) => (progress = p),
    });

    const controller = new AbortController();
    const long = Array.from({ length: 5000 }, (_, i) => i + sentence).join('');
    const cancelled = await failure(
      tagger.tag(long, { signal: controller.signal, onProgress: () => controller.abort() }),
    );
    const documents = await tagger.tagAll(['', `🎉${sentence}`]);
    const interrupted = failure(tagger.tag(long));
    tagger.dispose();
    return { progress, engine: tagger.engine, cancelled, documents, interrupted: await interrupted };
  }, SENTENCE);

  expect(seen.progress.loaded).toBe(seen.progress.total);
  expect(seen.engine).toEqual({ name: 'wasm', threads: 1 });
  expect(seen.cancelled).toMatch(/^AbortError/);
  expect(seen.interrupted).toContain('disposed');
  expect(seen.documents).toMatchObject([
    { entities: [] },
    {
      entities: [
        { start: 2, end: 5, label: 'PER', text: '商砚宁' },
        { start: 10, end: 12, label: 'LOC', text: '长沙' },
      ],
    },
  ]);
});

test('weights that are not where the library looks give their address', async ({ page }) => {
  const creating = page.evaluate(async () =>
    (await import(`${location.origin}/zhuanming.js`)).createTagger(),
  );
  await expect(creating).rejects.toThrow(/Could not download .*\/blog\/weights\/.*404/);
});
