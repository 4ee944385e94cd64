import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { readHead, writeHead } from '../../src/model/head.ts';
import { FRAMES, fruitJsonl, FRUITS, LINES } from '../support/fruit.ts';
import { App, SENTENCE, test } from './app.ts';

test('the whole loop: correct by keyboard, train, compare, keep, reload, and use the head elsewhere', async ({
  app,
  page,
}) => {
  await app.openEmpty();
  await app.paste(LINES.join('\n'));
  await app.tagged();
  await app.go('Review');
  await expect(page.getByText('0 checked, 24 left')).toBeVisible();
  for (const [i, fruit] of FRUITS.entries()) {
    await app.select(4 * i, FRAMES[0].length, 2);
    if (i) await app.press('4');
    else {
      await app.press('l');
      await page.keyboard.insertText('水果');
      await app.press('Enter');
    }
    await expect(app.button('Label 3 other mentions')).toBeVisible();
    await app.press('a');
    await expect.poll(() => app.highlights()).toContain(`水果 • ${fruit}`);
  }
  // A held key counts once.
  for (let i = 0; i < 3; i++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await expect(page.getByText('1 checked, 23 left')).toBeVisible();
  await app.press(...Array(23).fill('Enter'));
  await expect(page.getByText('24 checked, 0 left')).toBeVisible();

  await page.getByRole('link', { name: 'Train on the checked sentences' }).click();
  await app.button('Train').click();
  await app.go('Tag');
  await app.button('New').click();
  await app.paste('周海燕在杭州买了芒果。');
  await app.expectHighlights(['PER 周海燕', 'LOC 杭州']);
  await app.go('Train');
  await expect(page.getByRole('row', { name: '水果 2 0.0 100.0 +100.0' })).toBeVisible();
  await expect(page.getByText('2 in all: 2 better, 0 worse')).toBeVisible();
  await app.button('Keep and use').click();

  await page.reload();
  await app.expectHighlights(['PER 周海燕', 'LOC 杭州', '水果 芒果']);
  await app.go('Library');
  const head = await app.download(app.button('Export'));
  const output = execFileSync('node', ['dist/node/cli.js', 'tag', '--model', head], {
    input: '他买了荔枝。',
  });
  expect(JSON.parse(output).entities).toMatchObject([{ label: '水果', text: '荔枝' }]);
});

test('an edge can be dragged, and corrections outlast a change of model and a reload', async ({
  app,
  page,
}) => {
  await app.openEmpty();
  await app.paste(SENTENCE);
  await app.tagged();
  await app.go('Review');
  await expect(page.getByText('0 checked, 1 left')).toBeVisible();
  await app.marks.last().click();
  const [handle, mark] = [
    await page.locator('.handle.end').boundingBox(),
    await app.marks.last().boundingBox(),
  ];
  await page.mouse.move(handle.x + handle.width / 2, handle.y + 5);
  await page.mouse.down();
  await page.mouse.move(handle.x + handle.width / 2 + mark.width, handle.y + 5, { steps: 4 });
  await page.mouse.up();
  await app.press('k', 'Delete', 'x', 'Backspace', '3');
  await app.expectHighlights(['ORG • 商砚宁', 'LOC • 长沙出发']);
  await app.press('ControlOrMeta+z');
  await app.expectHighlights(['LOC • 长沙出发']);

  await app.go('Tag');
  await page.getByRole('radio', { name: 'All types' }).check();
  await page.reload();
  expect(await app.copyJson()).toEqual({ text: SENTENCE, spans: [['LOC', '长沙出发', 8, 12]] });

  // Pasting over all of it starts another document.
  await app.paste('林嘉树到了昆明。');
  await page.getByRole('combobox', { name: 'My documents' }).selectOption({ index: 2 });
  await app.expectHighlights(['LOC • 长沙出发']);
});

async function startLongTraining(app) {
  await app.page.goto('./#train');
  await app.addLabelled({ 'fruit.jsonl': fruitJsonl(60) });
  await app.page.getByText('Advanced').click();
  await app.page.getByLabel('Epochs').fill('1000');
  await app.button('Train').click();
  await expect(app.page.locator('figure', { hasText: 'F1' }).locator('b')).toHaveText(/\d/);
}

test('a stopped run is compared, and can be rolled back', async ({ app, page }) => {
  await startLongTraining(app);
  await app.button('Stop').click();
  await expect(page.getByText(/^Not marked in this data/)).toBeVisible();
  await app.button('Roll back').click();
  await app.go('Library');
  await expect(page.getByText('The heads that you train or import')).toBeVisible();
});

test('a crash in mid-training keeps the data and the best head so far', async ({ app, page, context }) => {
  await startLongTraining(app);
  const other = new App(await context.newPage());
  await other.page.goto('./#library');
  await expect(other.page.getByText('Unfinished')).toBeVisible();
  await other.page.close();
  void (await context.newCDPSession(page)).send('Page.crash').catch(() => undefined);
  await page.waitForEvent('crash');

  const after = new App(await context.newPage());
  await after.page.goto('./#train');
  await expect(after.page.getByText('60 sentences')).toBeVisible();
  await after.button('Keep and use').click();
  await expect(after.button(/^水果/)).toBeVisible();
  await after.tagged();
});

test('a damaged head, or one for another backbone, is refused with the reason', async ({ app, page }) => {
  const bytes = readFileSync('public/weights/resume.compact.safetensors');
  await page.goto('./#library');
  await app.upload('Import a head', {
    'damaged.safetensors': bytes.with(1e6, bytes[1e6] ^ 1),
    'foreign.safetensors': writeHead({ ...readHead(bytes, 'resume'), backbone: 'other-1' }),
    'good.safetensors': bytes,
  });
  await expect(page.getByRole('alert')).toHaveText([/^damaged.*checksum/, /^foreign.*backbone "other-1"/]);
  await app.button('Use').click();
  await expect(page.getByRole('radio', { name: 'good' })).toBeChecked();
  await expect(app.button(/^TITLE/)).toBeVisible();
});

test('the demo teaches dishes that it has not seen', async ({ app, page }) => {
  await page.goto('./#train');
  await app.button('Run the demo').click();
  await app.button('Keep and use').click();
  await expect
    .poll(() => app.highlights())
    .toEqual(expect.arrayContaining(['PER 沈若衡', 'ORG 浙江大学', 'DISH 龙井虾仁']));
  await app.go('Library');
  const head = await app.download(app.button('Export'));
  const args = ['eval', 'test/fixtures/dishes-test.jsonl', '--model', head, '--labels', 'DISH', '--json'];
  expect(JSON.parse(execFileSync('node', ['dist/node/cli.js', ...args])).overall.f1).toBeGreaterThan(80);
});
