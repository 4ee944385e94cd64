import { expect } from '@playwright/test';
import { SENTENCE, SENTENCE_HIGHLIGHTS, test } from './app.ts';

test.beforeEach(({ app }) => app.openEmpty());

test('an IME composition is neither tagged nor broken, and its keys fire no shortcut', async ({
  app,
  page,
}) => {
  await app.paste('请联系，她在西宁。');
  await app.expectHighlights(['LOC 西宁']);
  await app.editor.press('Home');
  for (let step = 0; step < 3; step++) await app.editor.press('ArrowRight');
  await app.editor.evaluate((editor) => {
    window.compositions = [];
    for (const type of ['compositionstart', 'compositionend']) {
      editor.addEventListener(type, () => window.compositions.push(type));
    }
  });

  const ime = await page.context().newCDPSession(page);
  const press = (key) =>
    ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });
  for (const [key, text] of [
    ['i', 'chi'],
    ['n', 'chi yan'],
    ['g', 'chi yan sheng'],
    ['1', '迟雁声'],
  ]) {
    await press(key);
    await ime.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
    // Long enough for a run to start, if one wrongly did.
    await page.waitForTimeout(400);
    await expect(app.editor).toHaveText(`请联系${text}，她在西宁。`);
    expect(await app.highlights()).toEqual(['LOC 西宁']);
    expect(await app.copyButton.isDisabled()).toBe(true);
  }
  await press('Enter');
  await ime.send('Input.insertText', { text: '迟雁声' });

  await app.expectHighlights(['PER 迟雁声', 'LOC 西宁']);
  expect(await page.evaluate(() => window.compositions)).toEqual(['compositionstart', 'compositionend']);
  expect((await app.copyJson()).text).toBe('请联系迟雁声，她在西宁。');
});

test('markup shows as typed, and is copied without the labels', async ({ app, page }) => {
  const text = '<b>乔予墨</b>&amp;同事在珠海';
  await app.paste(text);
  await app.expectHighlights(['PER 乔予墨', 'LOC 珠海']);
  await expect(app.editor).toHaveText(text);
  await expect(app.editor.locator('b')).toHaveCount(0);

  await page.evaluate(() => navigator.clipboard.writeText(''));
  await app.editor.press('ControlOrMeta+a');
  await app.editor.press('ControlOrMeta+c');
  expect(await app.clipboard()).toBe(text);
});

test('CRLF becomes LF, and the copied offsets match the copied text', async ({ app }) => {
  await app.paste('会议纪要\r\n\r\n主持人：裴知屿\r\n地点：厦门');
  await app.expectHighlights(['PER 裴知屿', 'LOC 厦门']);
  expect(await app.copyJson()).toEqual({
    text: '会议纪要\n\n主持人：裴知屿\n地点：厦门',
    spans: [
      ['PER', '裴知屿', 10, 13],
      ['LOC', '厦门', 17, 19],
    ],
  });
});

test('highlights sit right after emoji, and the copied offsets count code points', async ({ app }) => {
  await app.paste('🎉🎉岑书遥调到了成都。');
  await app.expectHighlights(['PER 岑书遥', 'LOC 成都']);
  expect((await app.copyJson()).spans).toEqual([
    ['PER', '岑书遥', 2, 5],
    ['LOC', '成都', 8, 10],
  ]);
});

test('an empty or blank text has no entities and no error', async ({ app, page }) => {
  expect(await app.copyJson()).toEqual({ text: '', spans: [] });
  await app.paste(SENTENCE);
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
  await app.paste('\n\n 　\n');
  await expect(app.rows).toHaveCount(0);
  await expect.poll(() => app.copyJson()).toEqual({ text: '\n\n 　\n', spans: [] });
  await expect(page.getByRole('alert')).toHaveCount(0);
});
