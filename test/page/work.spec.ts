import { expect } from '@playwright/test';
import { SENTENCE, SENTENCE_HIGHLIGHTS, test } from './app.ts';

test('highlights stay on their words while the user types', async ({ app }) => {
  await app.openEmpty();
  await app.paste(SENTENCE);
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await app.editor.press('Home');
  for (const character of '听说，') {
    await app.page.keyboard.insertText(character);
    expect(await app.highlights()).toEqual(SENTENCE_HIGHLIGHTS);
  }
  expect((await app.copyJson()).spans[0]).toEqual(['PER', '商砚宁', 3, 6]);
});

test('neither an example nor a reload loses the text', async ({ app, page }) => {
  await app.openEmpty();
  await app.paste(SENTENCE);
  await app.button('Travel').click();
  await expect(app.editor).toContainText('许知遥');
  await app.editor.press('ControlOrMeta+z');
  await expect(app.editor).toHaveText(SENTENCE);

  await page.reload();
  await expect(app.editor).toHaveText(SENTENCE);
  await app.button('Traditional').click();
  await app.button('Resume').click();
  await page.reload();
  await expect(page.getByRole('radio', { name: 'Resume' })).toBeChecked();
  await app.button('Back to my text').click();
  await expect(app.editor).toHaveText(SENTENCE);
});
