// Runs the examples of docs/embedding.md, on a site that its commands write.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { example } from '../support/doc-examples.ts';
import { logged, marked, painted } from '../support/marks.ts';
import { test as base } from '../support/site.ts';

let folder: string;

function zhuanming(...args: string[]) {
  execFileSync(process.execPath, [resolve('dist/node/cli.js'), ...args], { cwd: folder, stdio: 'pipe' });
}

function runCommands(heading: string) {
  for (const line of example('embedding', heading, 'sh').trim().split('\n'))
    zhuanming(...line.split(' ').slice(2));
}

const test = base.extend({
  open: ({ serve, page }, use) =>
    use(async (heading) => {
      const site = await serve(join(folder, 'site'));
      site.html = example('embedding', heading, 'html');
      await page.goto(site.url);
      return site;
    }),
});

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'zhuanming-test-'));
  runCommands('In your own page');
});
test.afterAll(() => rmSync(folder, { recursive: true }));

test('the element', async ({ page, open }) => {
  await open('`<zhuanming-text>`');
  await expect
    .poll(() => marked(page))
    .toEqual(['PER 林晓梅', 'LOC 杭州', 'NAME 王建国', 'EDU 本科学历', 'TITLE 总经理']);
});

test('highlight', async ({ page, open }) => {
  const [line] = await Promise.all([logged(page), open('`highlight(')]);
  expect(line).toBe('林晓梅,杭州');
});

test('events', async ({ page, open }) => {
  await open('Events');
  await expect.poll(() => painted(page)).toHaveLength(2);
  // Each character is 16 pixels wide.
  const over = (character) => ({ position: { x: 16 * character + 8, y: 12 } });
  const [text, output] = [page.locator('#text'), page.locator('output')];
  await text.hover(over(1));
  await expect(output).toHaveText('PER');
  await text.hover(over(4));
  await expect(output).toHaveText('');
  await text.click(over(8));
  await expect(output).toHaveText('杭州');
});

test('styles', async ({ page, open }) => {
  await open('Styles');
  await expect.poll(() => painted(page)).toHaveLength(2);
  const gold = 'rgb(255, 215, 0)';
  await expect(page.locator('mark').first()).toHaveCSS('background-color', gold);
  expect(
    await page
      .locator('mark')
      .first()
      .evaluate((mark) => getComputedStyle(mark, '::after').content),
  ).toBe('none');
  const fills = await page
    .locator('p')
    .evaluate((p) =>
      ['PER', 'LOC'].map((label) => getComputedStyle(p, `::highlight(zhuanming-${label})`).backgroundColor),
    );
  expect(fills).toEqual([gold, expect.stringMatching(/^oklch/)]);
});

test('entities computed elsewhere, with no worker', async ({ page, open }) => {
  const site = await open('Entities computed elsewhere');
  await expect.poll(() => marked(page)).toEqual(['水果 菠萝']);
  await expect.poll(() => painted(page)).toEqual(['水果 菠', '水果 萝']);
  expect(site.requests.join()).not.toMatch(/service|weights/);
});

test("the shared tagger's options", async ({ page, open }) => {
  await open('The shared tagger');
  await expect.poll(() => marked(page)).toEqual(['NAME 王建国', 'EDU 本科学历']);
  await expect(page.locator('progress')).toHaveJSProperty('value', 1);
});

test('from labelled sentences to a trained head in a new page', async ({ page, open }) => {
  const records = ['苹果', '香蕉', '西瓜', '葡萄', '橘子', '草莓', '芒果', '荔枝'].flatMap((fruit) =>
    ['我想吃', '她买了一些'].map(({ length: start }, i, befores) =>
      JSON.stringify({
        text: `${befores[i]}${fruit}。`,
        entities: [{ start, end: start + 2, label: '水果' }],
      }),
    ),
  );
  writeFileSync(join(folder, 'fruit.jsonl'), records.join('\n'));
  runCommands('Your own head');
  await open('Your own head');
  await expect.poll(() => marked(page)).toEqual(['水果 菠萝']);

  expect(() => zhuanming('assets', 'other', '--model', 'fruit.jsonl')).toThrow('not a usable Zhuanming head');
});
