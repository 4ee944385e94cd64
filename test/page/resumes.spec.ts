import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './app.ts';

test('resumes become a table whose cells lead to the text, and are corrected and exported', async ({
  app,
  page,
}) => {
  // The picker's choice must not matter.
  await page.addInitScript(() => (localStorage['zhuanming.model'] = 'lite'));
  await page.goto('./#resumes');
  await app.button('Try an example').click();
  await page.getByRole('gridcell').getByText('南京澄川电子有限公司').click();
  await expect(page.locator('zm-resumes mark[aria-current=true]')).toHaveText('南京澄川电子有限公司');

  const isGuarded = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await app.press('ArrowRight', 'Enter', 'ControlOrMeta+a');
  await page.keyboard.insertText('总监\n顾问');
  await app.press('Escape');
  await expect(page.getByRole('gridcell', { name: '总监 顾问' })).toBeFocused();
  expect(await isGuarded()).toBe(true);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], 'empty.txt'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await expect(page.getByRole('gridcell', { name: 'Failed: empty.txt is empty.' })).toBeAttached();
  const csv = readFileSync(await app.download(app.button('CSV')), 'utf8');
  expect(csv).toMatch(/顾清妍,"13805712046\t".*,总监；顾问,OK/);
  expect(csv.trim().split('\n')).toHaveLength(5);
  await expect.poll(isGuarded).toBe(false);

  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    expect((await new AxeBuilder({ page }).analyze()).violations, colorScheme).toEqual([]);
  }
});
