import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from '../support/site.ts';
import { SENTENCE } from './app.ts';

const ENTITIES = [
  { start: 2, end: 5, label: 'PER', text: '商砚宁' },
  { start: 10, end: 12, label: 'LOC', text: '长沙' },
];

test('a plain page imports the library, tags, streams, cancels and disposes', async ({ page, site }) => {
  site.intercept = ({ url }, response, pass) =>
    url === '/mine' ? response.end(readFileSync('public/weights/general.compact.safetensors')) : pass();
  const seen = await page.evaluate(async (sentence) => {
    const { createTagger } = await import('/v1/zhuanming.js');
    const failure = (call) =>
      call.then(
        () => 'no failure',
        (error) => `${error.name}: ${error.message}`,
      );
    const tagger = await createTagger({ model: await (await fetch('mine')).bytes(), engine: 'wasm' });

    const controller = new AbortController();
    const long = Array.from({ length: 5000 }, (_, i) => i + sentence).join('');
    const cancelled = await failure(
      tagger.tag(long, { signal: controller.signal, onProgress: () => controller.abort() }),
    );
    const texts = ['', `🎉${sentence}`];
    const documents = await tagger.tagAll(texts);
    const streamed = await Array.fromAsync(tagger.tagStream(texts));
    const interrupted = failure(tagger.tag(long));
    tagger.dispose();
    const serviceWorkers = await navigator.serviceWorker.getRegistrations();
    return {
      engine: tagger.engine,
      cancelled,
      documents,
      streamed,
      serviceWorkers,
      interrupted: await interrupted,
    };
  }, SENTENCE);

  expect(seen.engine).toEqual({ name: 'wasm', threads: 1 });
  expect(seen.cancelled).toMatch(/^AbortError/);
  expect(seen.interrupted).toContain('disposed');
  expect(seen.documents).toMatchObject([{ entities: [] }, { entities: ENTITIES }]);
  expect(seen.streamed).toEqual(seen.documents);
  expect(seen.serviceWorkers).toEqual([]);
});

test('weightsUrl starts from the page, and weights that are not there give their address', async ({
  page,
  site,
}) => {
  const creating = page.evaluate(async () =>
    (await import('/v1/zhuanming.js')).createTagger({ weightsUrl: 'elsewhere' }),
  );
  await expect(creating).rejects.toThrow(new RegExp(`Could not download ${site.url}elsewhere/.*404`));
});

test('a killed worker fails the running call and later ones, and says why', async ({ page, site }) => {
  await page.evaluate(async (url) => {
    window.tagger = await (await import(`${url}zhuanming.js`)).createTagger();
  }, site.url);
  // It ends with no event on the page, as when the browser kills it.
  await page.workers()[0].evaluate(() => addEventListener('message', () => close()));
  const long = Array.from({ length: 5000 }, (_, i) => i + SENTENCE).join('');
  for (const text of [long, SENTENCE])
    await expect(page.evaluate((text) => tagger.tag(text), text)).rejects.toThrow(
      'worker stopped: it was killed',
    );
});
