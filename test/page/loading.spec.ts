import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { hosted, SENTENCE, SENTENCE_HIGHLIGHTS, test } from './app.ts';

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

hosted(
  'on a slow link, provisional tags come first, and cannot be copied or checked',
  async ({ app, page, site }) => {
    const backbone = readFileSync('public/weights/compact.safetensors.deflate');
    let slow = true;
    site.intercept = async ({ url }, response, pass) => {
      if (!url.endsWith('.deflate')) return pass();
      let sent = 0;
      for (; slow && !response.destroyed; await setTimeout(50))
        response.write(backbone.subarray(sent, (sent += 1000)));
      response.end(backbone.subarray(sent));
    };
    await page.goto('./');
    await expect(page.getByText('Provisional tags')).toBeVisible();
    await app.paste('王建国今天从北京出发。');
    await app.expectHighlights(['PER 王建国', 'LOC 北京']);
    await expect(app.copyButton).toBeDisabled();
    await app.go('Review');
    await expect(app.button('Check and go on')).toBeDisabled();

    slow = false;
    await app.tagged();
    await expect(app.button('Check and go on')).toBeEnabled();
    await expect(page.locator('zm-editor')).not.toHaveAttribute('provisional');
  },
);

hosted('Lite alone fetches no backbone', async ({ app, page, site }) => {
  await page.addInitScript(() => (localStorage['zhuanming.model'] ??= 'lite'));
  await app.openEmpty();
  await app.paste('王建国今天从北京出发。');
  await app.expectHighlights(['PER 王建国', 'LOC 北京']);
  expect(site.takeWeightRequests()).toEqual(['lite']);
  await page.getByRole('radio', { name: 'Resume' }).check();
  await expect(app.button(/^NAME Name 1/)).toBeVisible();
});
