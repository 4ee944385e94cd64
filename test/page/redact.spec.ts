import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './app.ts';

const pane = (page, name) => page.getByRole('textbox', { name, exact: true });
const copyButton = (page) => page.locator('zm-release zm-copy-button button');

test('a text is checked, redacted and, after a reload, restored', async ({ app, page }) => {
  await page.addInitScript(() => (localStorage['zhuanming.model'] = 'lite'));
  await page.goto('./#redact');
  await app.button('Example').click();
  await page.locator('zm-redact mark', { hasText: '王振铎' }).click();
  await page.getByRole('checkbox', { name: /^北京/ }).check();
  await pane(page, 'Your text').press('ControlOrMeta+Home');
  await app.press('Shift+ArrowRight', 'Shift+ArrowRight', 'ControlOrMeta+Enter');
  await expect(copyButton(page)).toBeDisabled();
  await app.button('Save key and redact').click();
  await copyButton(page).click();
  const sent = await app.clipboard();
  expect(sent).toMatch(/^\[隐去1\]我.*王振铎先生上周来\[地名1\]/s);
  expect(sent).not.toMatch(/晓梅|澄屿|文三路|2946|8841|example/);

  await page.setViewportSize({ width: 320, height: 640 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await pane(page, 'Your text').pressSequentially('a');
  await expect(copyButton(page)).toBeDisabled();
  await expect(pane(page, 'Redacted text')).not.toContainText('[人名');

  await page.reload();
  await pane(page, 'Reply').fill('【人名２】在\\[机构1\\]，不是人名20。');
  await expect(pane(page, 'Restored text')).toHaveText('林晓梅在杭州澄屿科技有限公司，不是人名20。');
  await expect(page.getByText('Not in this key: [人名20]')).toBeVisible();
  await expect(pane(page, 'Your text')).not.toContainText('晓梅');

  await app.go('Library');
  await expect(pane(page, 'Name of Key 1')).toBeVisible();
  page.on('dialog', (dialog) => dialog.accept());
  await app.button('Delete everything').click();
  await expect(pane(page, 'Name of Key 1')).toBeHidden();
  await app.go('Redact');
  await expect(pane(page, 'Restored text')).not.toContainText('晓梅');
});

test('a dropped file is opened as it stands, and the dictionary adds to what is hidden', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => (localStorage['zhuanming.model'] = 'lite'));
  await page.goto('./#redact');
  await expect(pane(page, 'Your text')).toBeVisible();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['{"电话":"13805712946","备注":"很好"}'], 'a.json'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await expect(page.locator('zm-redact mark')).toHaveText(['13805712946']);
  await app.go('Library');
  await app.upload('Import terms', { 'terms.tsv': '很好\tORG' });
  await app.go('Redact');
  await expect(page.locator('zm-redact mark')).toHaveText(['13805712946', '很好']);
});

test('where storage is refused, the text waits until its key is downloaded', async ({ app, page }) => {
  await page.addInitScript(() => {
    localStorage['zhuanming.model'] = 'lite';
    indexedDB.open = () => {
      throw new DOMException('Refused.', 'SecurityError');
    };
  });
  await page.goto('./#redact');
  await pane(page, 'Your text').fill('林晓梅到了。');
  await app.button('Save key and redact').click();
  await expect(app.button('Download key')).toBeVisible();
  await expect(copyButton(page)).toBeDisabled();
  await expect(pane(page, 'Redacted text')).not.toContainText('到了');
  const file = await app.download(app.button('Download key'));
  expect(JSON.parse(readFileSync(file, 'utf8')).entries).toEqual({ '[人名1]': '林晓梅' });
  await expect(pane(page, 'Redacted text')).toHaveText('[人名1]到了。');
});
