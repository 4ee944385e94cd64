import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { basePath } from '../../src/node/base-weights.ts';
import { fruitJsonl } from '../support/fruit.ts';
import { App, hosted as test, SENTENCE, SENTENCE_HIGHLIGHTS } from './app.ts';

test.use({ serviceWorkers: 'allow' });

async function firstVisit(app) {
  await app.openEmpty();
  await app.page.waitForFunction(() => navigator.serviceWorker.controller);
}

test('after one visit, every feature works with the network off, and threads have come', async ({
  app,
  page,
  site,
}) => {
  let loads = 0;
  page.on('load', () => loads++);
  await firstVisit(app);
  expect([loads, await page.evaluate(() => crossOriginIsolated)]).toEqual([1, false]);
  site.intercept = (_, response) => response.destroy();

  await page.goto('./?from=bookmark');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await page.getByRole('radio', { name: 'All types' }).check();
  await app.paste(SENTENCE);
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await app.go('Review');
  await app.button('Check and go on').click();

  await app.go('Train');
  await app.addLabelled({ 'fruit.jsonl': fruitJsonl(24) });
  await page.getByLabel('Start from').selectOption('msra');
  await app.button('Train').click();
  await app.button('Keep and use').click();
  await app.go('Library');
  const [head, checked, backup] = [
    await app.download(app.button('Export')),
    await app.download(app.button('Export checked').last()),
    await app.download(app.button('Back up everything')),
  ].map((path) => readFileSync(path));
  expect(JSON.parse(checked)).toMatchObject({
    text: SENTENCE,
    entities: [{ label: 'PER' }, { label: 'LOC' }],
  });

  page.once('dialog', (dialog) => dialog.accept());
  await app.button('Delete everything').click();
  await app.upload('Restore a backup', { 'b.zip': backup });
  await expect(page.getByText('Added 2 documents, 1 head and 0 terms.')).toBeVisible();
  await app.upload('Import a head', { 'copy.safetensors': head });
  await page.getByRole('group', { name: 'copy' }).getByRole('button', { name: 'Use' }).click();
  await app.paste('周海燕在杭州买了芒果。');
  await app.expectHighlights(['PER 周海燕', 'LOC 杭州', '水果 芒果']);
});

test('it can be installed, and an evicted cache is filled again', async ({ app, page, context, site }) => {
  await firstVisit(app);
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== 'in-incognito')).toEqual(
    [],
  );

  const expectTaggedAndStored = async () => {
    await app.expectHighlights(SENTENCE_HIGHLIGHTS);
    await app.go('Library');
    await expect(page.getByText('The page itself is stored too')).toBeVisible();
    await app.go('Tag');
  };
  await app.paste(SENTENCE);
  await expectTaggedAndStored();
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await expectTaggedAndStored();
  site.intercept = (_, response) => response.destroy();
  await page.goto('./');
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
});

test('an update is offered, reloads no other tab, and fetches no weights', async ({
  app,
  page,
  context,
  site,
}) => {
  await firstVisit(app);
  await app.paste(SENTENCE);
  const other = new App(await context.newPage());
  await other.openEmpty();
  await other.page.getByRole('checkbox', { name: 'Save on this device' }).uncheck();
  await other.paste('林嘉树到了昆明。');

  const changed = {
    '/': readFileSync('dist/page/index.html', 'utf8').replace('<body>', '<body data-version="next">'),
    '/service-worker.js': readFileSync('dist/page/service-worker.js', 'utf8').replace(
      /[\w+/]{43}=(?=.;)/,
      'next',
    ),
  };
  site.takeWeightRequests();
  site.intercept = ({ url }, response, pass) =>
    changed[url]
      ? response.setHeader('Content-Type', url === '/' ? 'text/html' : 'text/javascript').end(changed[url])
      : pass();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await app.button('Update').click();
  await expect(page.locator('body')).toHaveAttribute('data-version', 'next');
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await expect(app.button('Update')).toHaveCount(0);
  expect(site.takeWeightRequests()).toEqual([]);

  await expect(other.button('Update')).toBeVisible();
  await other.expectHighlights(['PER 林嘉树', 'LOC 昆明']);
});

test('neither the page nor a worker that sees text can reach another origin', async ({ page, serve }) => {
  const elsewhere = await serve('docs');
  elsewhere.headers = { 'Access-Control-Allow-Origin': '*' };
  const send = (url) =>
    fetch(url).then(
      () => 'sent',
      () => 'blocked',
    );
  const app = new App(page);
  await firstVisit(app);
  expect(await page.evaluate(send, elsewhere.url)).toBe('blocked');
  await page.reload();
  await app.tagged();
  const tagger = page.workers().find((worker) => worker.url().includes('/service-'));
  expect(await tagger.evaluate(send, elsewhere.url)).toBe('blocked');
  expect(elsewhere.requests).toEqual([]);

  // The one exception, and only when asked for.
  await app.go('Library');
  await page.getByLabel('Hub or mirror').fill(elsewhere.url);
  await app.button('Download 412 MB').click();
  await expect(page.getByRole('alert')).toContainText('404');
  expect(elsewhere.requests).toEqual([expect.stringMatching(/vocab.txt$/)]);
});

test('the base backbone is added from a file, used, and removed', async ({ app, page, site }) => {
  await app.openEmpty('#library');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    app.button('Add from a file').click(),
  ]);
  await chooser.setFiles(basePath());
  await expect(page.getByLabel('Use it for the built-in models')).toBeChecked();
  await app.go('Tag');
  await app.paste(SENTENCE);
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await expect(app.status).toContainText('base');
  expect(site.takeWeightRequests()).not.toContain('base');

  await app.go('Library');
  await app.button('Remove it').click();
  await expect(app.button('Download 412 MB')).toBeVisible();
  await app.go('Tag');
  await app.tagged();
  await expect(app.status).not.toContainText('base');
});
