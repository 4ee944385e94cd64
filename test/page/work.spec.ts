import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { App, SENTENCE, SENTENCE_HIGHLIGHTS, test } from './app.ts';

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
  await page.keyboard.type('123');
  await page.reload();
  await expect(app.editor).toHaveText(`${SENTENCE}123`);

  await app.button('Resume').click();
  await page.reload();
  await expect(app.editor).toContainText('顾清妍');
  await expect(page.getByRole('radio', { name: 'Resume' })).toBeChecked();
  await page.getByRole('combobox', { name: 'My documents' }).selectOption({ index: 1 });
  await expect(app.editor).toHaveText(`${SENTENCE}123`);
});

test('two tabs follow each other', async ({ app, context }) => {
  await app.openEmpty();
  await app.paste(SENTENCE);
  const other = new App(await context.newPage());
  await other.page.goto('./');
  await expect(other.editor).toHaveText(SENTENCE);
  await other.paste('林嘉树到了昆明。');
  await app.expectHighlights(['PER 林嘉树', 'LOC 昆明']);

  await other.go('Library');
  await expect(other.page.getByRole('listitem')).toHaveCount(1);
  other.page.once('dialog', (dialog) => dialog.accept());
  await other.button('Delete everything').click();
  await expect(app.editor).not.toContainText('林嘉树');
  expect(await stored(app.page)).toEqual([]);
});

test('a document kept in memory only leaves nothing in the store', async ({ app, page }) => {
  await app.openEmpty();
  await app.paste(SENTENCE);
  await expect.poll(() => stored(page)).toEqual([SENTENCE]);
  await page.getByRole('checkbox', { name: 'Save on this device' }).uncheck();
  await app.paste('林嘉树到了昆明。');
  await app.expectHighlights(['PER 林嘉树', 'LOC 昆明']);
  expect(await stored(page)).toEqual([]);

  const dialogs = [];
  page.on('dialog', (dialog) => dialogs.push(dialog.type()) && dialog.accept());
  await page.reload();
  await app.tagged();
  expect(dialogs).toEqual(['beforeunload']);
  await expect(app.editor).not.toContainText('林嘉树');
});

for (const [fault, message, sabotage] of [
  [
    'refused',
    /refuses storage/,
    () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
    },
  ],
  [
    'full',
    /storage is full/,
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('No room.', 'QuotaExceededError');
      };
    },
  ],
]) {
  test(`a ${fault} store is named, and a backup saves the work`, async ({ app, page, context }) => {
    await page.addInitScript(sabotage);
    await app.openEmpty();
    await app.paste(SENTENCE);
    await app.expectHighlights(SENTENCE_HIGHLIGHTS);
    await expect(page.getByRole('alert')).toContainText(message);
    const backup = readFileSync(await app.download(app.button('Back up everything')));

    const other = new App(await context.newPage());
    await other.page.goto('./#library');
    await other.upload('Restore a backup', { 'work.zip': backup });
    await expect.poll(() => stored(other.page)).toEqual([SENTENCE]);
  });
}

function stored(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('zhuanming'));
    const records = await result(database.transaction('documents').objectStore('documents').getAll());
    database.close();
    return records.map(({ annotation }) => annotation.text);
  });
}
