import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { App, hosted, test } from './app.ts';

const fixture = (name) => readFileSync(`test/fixtures/documents/${name}`);

async function openLite(app) {
  await app.page.addInitScript(() => (localStorage['zhuanming.model'] = 'lite'));
  await app.openEmpty();
}

async function expectAccessible(page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

async function exported(app, format) {
  await app.page.getByLabel('Format').selectOption(format);
  return readFileSync(await app.download(app.button('Save file')), 'utf8');
}

test('records are dropped, pre-labelled, corrected, edited and exported as the same records', async ({
  app,
  page,
}) => {
  await openLite(app);
  const texts = ['王建国住在北京。\n好', '', '🎉北京'];
  const dataTransfer = await page.evaluateHandle(
    (lines) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([lines], 'a.jsonl'));
      return transfer;
    },
    texts.map((text) => JSON.stringify({ text })).join('\n'),
  );
  await app.editor.dispatchEvent('drop', { dataTransfer });
  await app.expectHighlights(['PER 王建国', 'LOC 北京', 'LOC 北京']);
  await app.editor.press('ControlOrMeta+Home');
  await page.keyboard.insertText('好。');
  await app.go('Review');
  await expect(page.getByText(/^0 checked, 4 left/)).toBeVisible();
  await app.marks.first().click();
  await app.press('3');

  await app.button('Export entities').click();
  await expect(page.getByRole('option', { name: 'This document', selected: true })).toBeAttached();
  await expectAccessible(page);
  expect(
    (await exported(app, 'doccano'))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    {
      text: `好。${texts[0]}`,
      label: [
        [2, 5, 'ORG'],
        [7, 9, 'LOC'],
      ],
    },
    { text: '', label: [] },
    { text: texts[2], label: [[2, 4, 'LOC']] },
  ]);
});

test('a dropped folder is walked, and its brat pair is found', async ({ app, page, context }, {
  outputDir,
}) => {
  mkdirSync(`${outputDir}/inner`, { recursive: true });
  writeFileSync(`${outputDir}/inner/a.txt`, '试用星槎三号');
  writeFileSync(`${outputDir}/inner/a.ann`, 'T1\tPRODUCT 2 6\t星槎三号');
  await openLite(app);
  const session = await context.newCDPSession(page);
  const data = { items: [], files: [outputDir], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 20, y: 20, data });
  await app.button('Add').click();
  await app.expectHighlights(['PRODUCT • 星槎三号']);
});

test('the dictionary applies in every tab, and outlasts a reload', async ({ app, page, context }) => {
  await openLite(app);
  await app.paste('王建国在北京试用了星槎三号。');
  const other = new App(await context.newPage());
  await other.page.goto('./#library');
  await other.upload('Import terms', { 'terms.tsv': '星槎三号\tPRODUCT' });
  await other.page.getByRole('textbox', { name: 'Term', exact: true }).fill('北京');
  await other.button('Never an entity').click();
  await app.expectHighlights(['PER 王建国', 'PRODUCT 星槎三号']);
  await expectAccessible(other.page);
  await page.reload();
  await app.expectHighlights(['PER 王建国', 'PRODUCT 星槎三号']);
});

test('cancelling ends a reader that hangs, and adds nothing', async ({ app, page }) => {
  await openLite(app);
  await page.route(/file-service-/, (route) =>
    route.fulfill({
      body: '',
      contentType: 'text/javascript',
      headers: { 'Cross-Origin-Embedder-Policy': 'require-corp' },
    }),
  );
  const started = page.waitForEvent('worker', (worker) => worker.url().includes('file-service'));
  await app.upload('Open files', { 'a.txt': '好' });
  const ended = (await started).waitForEvent('close');
  await expect(page.getByText('Reading a.txt')).toBeVisible();
  await app.press('Escape');
  await ended;
  await expect(page.getByRole('combobox', { name: 'My documents' })).toHaveCount(0);
});

hosted.describe(() => {
  hosted.use({ serviceWorkers: 'allow' });

  hosted('offline, every kind of file is previewed, added and exported', async ({ app, page, site }) => {
    await openLite(app);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.intercept = (_, response) => response.destroy();
    await page.reload();
    await app.upload('Open files', {
      'a.bmes': '谈 B-NAME\n疏 M-NAME\n影 E-NAME\n任 O\n总 B-TITLE\n监 E-ORG\n',
      'b.xlsx': fixture('people.xlsx'),
      'c.docx': fixture('report.docx'),
      'd.pdf': fixture('report.pdf'),
      'e.txt': Buffer.from('\ufeff王建国住在北京。', 'utf16le'),
      'f.wps': '',
    });
    await expect(page.getByText(/^a.bmes, line 6/)).toBeVisible();
    await expect(page.getByRole('alert')).toHaveText([/f.wps.*Save it as .docx/]);
    await page.getByLabel('Column').selectOption('简介');
    await expect(page.getByText('xlsx · 2 records')).toBeVisible();
    await expectAccessible(page);
    await app.button('Add').click();

    await app.go('Library');
    await app.button('Export entities').click();
    const csv = await exported(app, 'csv');
    expect(csv).toContain('a.bmes,1,NAME,谈疏影,0,3,\r\n');
    for (const file of ['b.xlsx', 'c.docx', 'd.pdf', 'e.txt']) expect(csv).toContain(`${file},1,LOC,北京`);
  });
});
