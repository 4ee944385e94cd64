import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { fruitJsonl } from '../support/fruit.ts';
import { test } from './app.ts';

async function expectNoViolationInEitherTheme(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations, colorScheme).toEqual([]);
  }
}

test.use({ locale: 'zh-CN' });

test('axe finds nothing in either language or theme, on a desktop or a phone', async ({ app, page }) => {
  await app.openEmpty();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-Hans');
  await app.button('简历').click();
  await page.getByRole('option', { name: /^顾清妍，姓名/ }).click();
  await app.button(/^RACE/).click();
  expect(await app.highlights()).toContain('姓名 顾清妍');
  await expectNoViolationInEitherTheme(page);

  await app.button('English').click();
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  expect(await app.highlights()).toContain('NAME 顾清妍');
  await page.setViewportSize({ width: 320, height: 640 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await expectNoViolationInEitherTheme(page);
});

test('axe finds nothing in the review, training and library views', async ({ app, page }) => {
  const inBothLanguages = async () => {
    for (const [language, width] of [
      ['English', 320],
      ['中文', 1280],
    ]) {
      await app.button(language).click();
      await page.setViewportSize({ width, height: 700 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      await expectNoViolationInEitherTheme(page);
    }
  };
  await page.goto('./#review');
  await expect(page.getByText('还剩 5 句')).toBeVisible();
  await app.press('Enter', 'j', '2');
  await inBothLanguages();

  await app.go('训练');
  await page.getByText('高级设置').click();
  await app.upload('添加文件', { 'bad.jsonl': '{', 'fruit.jsonl': fruitJsonl(30) });
  await expect(app.button('添加')).toBeEnabled();
  await expectNoViolationInEitherTheme(page);
  await app.button('添加').click();
  await page.getByLabel('轮数').fill('1000');
  await app.button('开始训练').click();
  await expect(page.locator('figure b').last()).toHaveText(/\d/);
  await expectNoViolationInEitherTheme(page);
  await app.button('停止').click();
  await expect(page.getByText('混淆矩阵')).toBeVisible();
  await inBothLanguages();

  await app.go('资料库');
  await expect(app.button('从文件添加')).toBeVisible();
  await inBothLanguages();
});

test('axe finds nothing while the model loads, or when it fails to', async ({ app, page, context }) => {
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await context.route('**/weights/**', (route) => answered.then(() => route.fulfill({ status: 404 })));
  await page.goto('./');
  await expect(page.locator('.notice')).toHaveCSS('opacity', '1');
  await expectNoViolationInEitherTheme(page);

  answer();
  await expect(app.button('重试')).toBeVisible();
  await expectNoViolationInEitherTheme(page);
});
