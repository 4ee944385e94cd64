import { expect } from '@playwright/test';
import { SENTENCE, SENTENCE_HIGHLIGHTS, test } from './app.ts';

test.beforeEach(({ app }) => app.openEmpty());

test('the picker changes the model, and all types shows NAME as PER', async ({ app, page }) => {
  const choose = (name) => page.getByRole('radio', { name }).check();
  await choose('Resume');
  await app.paste('顾清妍女士，中国国籍，汉族，本科学历，高级工程师。');
  const facts = ['CONT 中国国籍', 'RACE 汉族', 'EDU 本科学历', 'TITLE 高级工程师'];
  await app.expectHighlights(['NAME 顾清妍', ...facts]);
  await expect(page.locator('zm-legend').getByRole('button')).toHaveCount(8);
  await expect(app.button(/LOC Native place/)).toBeVisible();

  await choose('All types');
  await app.expectHighlights(['PER 顾清妍', ...facts]);
  await expect(app.button(/NAME/)).toHaveCount(0);

  await choose('General');
  await app.expectHighlights(['PER 顾清妍', 'LOC 中国']);
});

test('the legend hides and shows a type, in the text and in the list', async ({ app }) => {
  await app.paste(SENTENCE);
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  const places = app.button('LOC Place 1');
  await places.click();
  await expect(places).toHaveAttribute('aria-pressed', 'false');
  await app.expectHighlights(['PER 商砚宁']);
  await expect(app.rows).toHaveText([/商砚宁/]);

  await places.press('Space');
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await expect(app.rows).toHaveText([/商砚宁/, /长沙/]);
});

test('the list jumps to each mention in turn, by pointer and by keyboard', async ({ app, page }) => {
  await app.paste(`${SENTENCE}${'\n'.repeat(300)}商砚宁明天回北京。`);
  const selected = page.locator('mark.selected');
  const line = page.locator('.cm-line', { has: selected });
  const person = page.getByRole('option', { name: /^商砚宁, Person, 2 mentions, \d+% confidence$/ });
  for (const [position, sentence] of [
    ['1/2', SENTENCE],
    ['2/2', '商砚宁明天回北京。'],
    ['1/2', SENTENCE],
  ]) {
    await person.click();
    await expect(person).toContainText(position);
    await expect(line).toHaveText(sentence);
    await expect(selected).toBeInViewport();
  }

  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await expect(selected).toHaveText('北京');
  await expect(selected).toBeInViewport();
});

test('of 2,000 entities only those in view are drawn', async ({ app }) => {
  await app.paste(`${SENTENCE}\n`.repeat(1000));
  await expect(app.button('PER Person 1,000')).toBeVisible();
  await expect(app.button('LOC Place 1,000')).toBeVisible();
  await expect(app.marks.last()).toBeInViewport();
  expect(await app.marks.count()).toBeLessThan(200);
});

test('a long text shows results as they come, and can be cancelled and continued', async ({ app, page }) => {
  // No two lines are alike, so none is answered from memory.
  await app.paste(Array.from({ length: 20_000 }, (_, day) => `第${day}天，${SENTENCE}`).join('\n'));
  await expect(app.rows.first()).toBeVisible();
  await app.button('Cancel').click();
  await expect(page.getByRole('progressbar', { name: 'Stopped' })).toBeVisible();
  await expect(app.copyButton).toBeDisabled();

  const people = app.button(/^PER Person [1-9]/);
  const found = await people.textContent();
  await page.waitForTimeout(1000);
  expect(await people.textContent()).toBe(found);

  await app.button('Continue').click();
  await expect(people).not.toHaveText(found);
  await app.paste(SENTENCE);
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await expect(page.getByRole('progressbar')).toHaveCount(0);
});
