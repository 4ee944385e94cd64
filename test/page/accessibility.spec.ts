import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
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
