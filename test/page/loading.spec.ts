import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { SENTENCE, SENTENCE_HIGHLIGHTS, test } from './app.ts';

test('a failed download shows its cause, and trying again works', async ({ app, page, context }) => {
  await context.route('**/weights/**', (route) => route.fulfill({ status: 503 }));
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText(/The model could not be loaded.*503/);

  await app.paste(SENTENCE);
  await context.unrouteAll();
  await app.button('Try again').click();
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a backbone that arrives cut short is named', async ({ page, context }) => {
  const body = readFileSync('public/weights/compact.safetensors.deflate').subarray(0, 1 << 20);
  await context.route('**/*.deflate', (route) => route.fulfill({ body }));
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('damaged or cut short');
});

test('it shows megabytes while it loads, then the tagged example, even with storage refused', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    for (const area of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
    }
    // The amounts pass too quickly to be polled for.
    window.amounts = [];
    setInterval(() => {
      const activity = document.querySelector('zm-app')?.shadowRoot?.querySelector('zm-activity');
      window.amounts.push(activity?.shadowRoot.querySelector('.hint')?.textContent);
    }, 10);
  });
  await page.goto('./');
  await app.tagged();
  expect(await page.evaluate(() => window.amounts)).toContainEqual(
    expect.stringMatching(/^[\d.]+ \/ [\d.]+ MB$/),
  );
  expect(await app.highlights()).toEqual(expect.arrayContaining(['PER 沈若衡', 'LOC 昆明', 'ORG 浙江大学']));

  await app.button('中文').click();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-Hans');
});

test('it works from a sub-path', async ({ app, page, context }) => {
  await context.route('**', (route) => {
    const url = route.request().url();
    return url.includes('/tools/ner/')
      ? route.continue({ url: url.replace('/tools/ner/', '/') })
      : route.abort();
  });
  await app.openEmpty('tools/ner/');
  await app.paste(SENTENCE);
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await expect(page.locator('link[rel=icon]')).toHaveAttribute('href', './icon.svg');
});
