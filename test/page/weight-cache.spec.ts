import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import { basePath } from '../../src/node/base-weights.ts';
import { BASE_CHECKPOINT, BASE_VOCABULARY } from '../../src/tagger/base-files.ts';
import { example } from '../support/doc-examples.ts';
import { logged } from '../support/marks.ts';
import { test } from '../support/site.ts';
import { SENTENCE } from './app.ts';

const backbone = readFileSync('public/weights/compact.safetensors.deflate');
const FIRST_LOAD = ['compact', 'general.compact'];

/** Starts a tagger from the library in `folder`, and holds that it works. Gives its reports of progress. */
async function expectTagging(page: Page, folder = '', options = {}) {
  const { entities, reports } = await page.evaluate(
    async ([folder, options, sentence]) => {
      const { createTagger } = await import(`${folder}/zhuanming.js`);
      const reports = [];
      const tagger = await createTagger({ ...options, onProgress: (report) => reports.push(report) });
      return { reports, ...(await tagger.tag(sentence).finally(() => tagger.dispose())) };
    },
    [folder, options, SENTENCE],
  );
  expect(entities.map(({ text }) => text)).toEqual(['商砚宁', '长沙']);
  return reports;
}

function offline(page: Page, name: string, ...args: unknown[]) {
  return page.evaluate(async ([name, args]) => (await import('/offline.js'))[name](...args), [name, args]);
}

function stored(page: Page) {
  return page.evaluate(async () => {
    const keys = await (await caches.open('zhuanming-weights')).keys();
    return keys.map(({ url }) => new URL(url).pathname.slice(1).replace(/\.[\da-f]{16}.*/, '')).sort();
  });
}

const FULL = `Cache.prototype.put = () => Promise.reject(new DOMException('No room.', 'QuotaExceededError'))`;
const REFUSED = `caches.open = navigator.locks.request = () => Promise.reject(new DOMException('No.', 'SecurityError'))`;

test('weights are fetched once for all versions of the code, and again only if damaged', async ({
  page,
  site,
}) => {
  site.intercept = ({ url }, response, pass) =>
    url.endsWith('.deflate')
      ? response.setHeader('Content-Encoding', 'gzip').end(gzipSync(backbone, { level: 0 }))
      : pass();
  const reports = await expectTagging(page, '/v1');
  expect(site.takeWeightRequests()).toEqual(FIRST_LOAD);
  // The host compresses, so its Content-Length is another number.
  expect(new Set(reports.map(({ total }) => total))).toEqual(new Set([backbone.length]));
  expect(reports.at(-1).loaded).toBe(backbone.length);

  await page.evaluate(async () => {
    const cache = await caches.open('zhuanming-weights');
    const key = (await cache.keys()).find(({ url }) => url.includes('general'));
    const bytes = await (await cache.match(key)).bytes();
    bytes[100_000] ^= 1;
    await cache.put(key, new Response(bytes));
  });
  await page.reload();
  await expectTagging(page, '/v2');
  expect(site.takeWeightRequests()).toEqual(['general.compact']);
});

test("an app's old weights are pruned, and those of another app that is still in use are spared", async ({
  page,
  site,
}) => {
  await page.evaluate(async (site) => {
    const [files, claims] = await Promise.all(
      ['weights', 'weight-claims'].map((name) => caches.open(`zhuanming-${name}`)),
    );
    const key = (name) => `https://zhuanming.invalid/${encodeURIComponent(name)}`;
    for (const [name, folder, made] of [
      ['own', `${site}weights/`, Date.now()],
      ['neighbour', `${site}other/weights/`, Date.now()],
      ['abandoned', `${site}gone/weights/`, 0],
    ]) {
      await files.put(key(name), new Response('old'));
      await claims.put(key(folder), Response.json({ keys: [key(name)], made }));
    }
  }, site.url);
  await offline(page, 'hasBase');
  await expect.poll(() => stored(page)).toEqual(['neighbour']);
});

test('cacheWeights makes every model work offline, and clearWeights empties the cache', async ({
  page,
  site,
}) => {
  await offline(page, 'cacheWeights');
  expect(site.takeWeightRequests()).toEqual([...FIRST_LOAD, 'lite', 'msra.compact', 'resume.compact']);
  await offline(page, 'cacheWeights');
  await expectTagging(page, '', { model: 'msra' });
  expect(site.takeWeightRequests()).toEqual([]);
  await offline(page, 'clearWeights');
  expect(await stored(page)).toEqual([]);
});

for (const [storage, code] of [
  ['full', FULL],
  ['refused', REFUSED],
]) {
  test(`with storage ${storage}, the weights run from memory`, async ({ page, site }) => {
    site.patchWorkers(code);
    await expectTagging(page);
    expect(await stored(page)).toEqual([]);
  });
}

test('on plain HTTP, the weights run from memory', async ({ page, site }) => {
  await page.goto(site.url.replace('127.0.0.1', 'plain.test'));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expectTagging(page);
  expect(await offline(page, 'hasBase')).toBe(false);
  await expect(offline(page, 'cacheWeights')).rejects.toThrow('only on HTTPS');
});

for (const [fault, answer, cause] of [
  [
    'cut off',
    (response) =>
      response
        .writeHead(200, { 'Content-Length': 9000 })
        .write('a'.repeat(2000), () => response.socket.end()),
    'the connection was cut off',
  ],
  ['too long', (response) => response.end(Buffer.concat([backbone, backbone])), 'arrived damaged'],
  ['corrupt', (response) => response.end(Buffer.from(backbone).fill(0, 5000, 5100)), 'its SHA-256 is not'],
  ['a web page', (response) => response.end('\n<!DOCTYPE html><p>Log in'), 'a web page instead'],
]) {
  test(`a download that is ${fault} is named, and not kept`, async ({ page, site }) => {
    site.intercept = ({ url }, response, pass) => (url.endsWith('.deflate') ? answer(response) : pass());
    await expect(expectTagging(page)).rejects.toThrow(cause);
    expect(await stored(page)).not.toContain('compact');
  });
}

test.describe('the base backbone', () => {
  const imports = { zhuanming: '/zhuanming.js', 'zhuanming/offline': '/offline.js' };

  async function addFile(page: Page, file) {
    await page.setContent('<input type=file>');
    await page.locator('input').setInputFiles(file);
    await page.evaluate(async () =>
      (await import('/offline.js')).addBase(document.querySelector('input').files[0]),
    );
  }

  test('is added from a file as the docs show, found with no request, and removed', async ({
    page,
    site,
  }) => {
    site.html = `<input type=file><script type=importmap>${JSON.stringify({ imports })}</script>
      <script type=module>${example('api', 'The base backbone', 'js')}</script>`;
    await page.reload();
    const [result] = await Promise.all([logged(page), page.locator('input').setInputFiles(basePath())]);
    expect(result).toMatchObject({ entities: [{ text: '林晓梅' }, { text: '杭州' }] });
    expect(site.takeWeightRequests()).toEqual(['general.base', 'msra.base', 'resume.base']);
    expect(await offline(page, 'hasBase')).toBe(true);

    await offline(page, 'removeBase');
    expect(await stored(page)).toEqual([]);
    await expect(expectTagging(page, '', { backbone: 'base' })).rejects.toThrow(
      'must be added to this browser',
    );
  });

  test('is refused from a wrong file, and says so when it cannot be stored', async ({ page, site }) => {
    await expect(addFile(page, 'LICENSE')).rejects.toThrow('LICENSE is damaged, or is not the base backbone');
    site.patchWorkers(FULL);
    await expect(addFile(page, basePath())).rejects.toThrow('its storage is full');
    expect(await offline(page, 'hasBase')).toBe(false);
  });

  test('is asked of a mirror at its pinned path, checked, and can be cancelled', async ({
    page,
    site,
    serve,
  }) => {
    const hub = await serve('docs');
    hub.headers = { 'Access-Control-Allow-Origin': site.url.slice(0, -1) };
    hub.intercept = (_, response) => response.end(Buffer.alloc(BASE_VOCABULARY.bytes));
    await expect(offline(page, 'addBase', `${hub.url}mirror`)).rejects.toThrow(
      /vocab.txt arrived damaged.*a mirror or a file/,
    );
    expect(hub.requests).toEqual([`/mirror/${BASE_VOCABULARY.path}`]);
    await expect(offline(page, 'addBase', 'mirror')).rejects.toThrow("not a hub's address");

    // The converted file holds the vocabulary, so the mirror can send the true one, and then stall.
    const { base } = await import('../support/base.ts');
    const hungUp = new Promise((resolve) => {
      hub.intercept = ({ url }, response) =>
        url.endsWith('vocab.txt')
          ? response.end(`${base.vocabulary.join('\n')}\n`)
          : response.on('close', resolve).write(Buffer.alloc(5000));
    });
    const outcome = await page.evaluate(async (hub) => {
      const controller = new AbortController();
      const options = { signal: controller.signal, onProgress: (progress) => controller.abort(progress) };
      return (await import('/offline.js')).addBase(hub, options).catch((reason) => reason);
    }, hub.url);
    expect(outcome).toMatchObject({ total: BASE_CHECKPOINT.bytes });
    await hungUp;
    expect(await offline(page, 'hasBase')).toBe(false);
  });
});
