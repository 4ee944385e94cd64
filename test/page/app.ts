import { expect } from '@playwright/test';
import { test as base } from '../support/site.ts';

/** The page as a user handles it, in English. */
export class App {
  constructor(page) {
    this.page = page;
    this.editor = page.locator('.cm-content');
    this.marks = page.locator('zm-editor mark');
    this.rows = page.locator('zm-entity-list').getByRole('option');
    this.status = page.locator('zm-status');
    this.copyButton = page.locator('zm-copy-button').getByRole('button');
  }

  /** Opens with an empty text, which spares tagging the example. */
  async openEmpty(address = '') {
    await this.page.addInitScript(() => (sessionStorage['zhuanming.document'] ??= 'blank'));
    await this.page.goto(`./${address}`);
    await this.tagged();
  }

  async tagged(options?) {
    await expect(this.page.locator('zm-copy-button button')).toBeEnabled(options);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  /** Replaces the text, through the real clipboard. */
  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.editor.press('ControlOrMeta+a');
    await this.editor.press('ControlOrMeta+v');
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async copyJson() {
    await this.copyButton.click();
    await expect(this.copyButton).toHaveText('Copied');
    const { text, entities } = JSON.parse(await this.clipboard());
    return { text, spans: entities.map(({ label, text, start, end }) => [label, text, start, end]) };
  }

  async go(view) {
    await this.page.getByRole('navigation').getByRole('link', { name: view }).click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Puts the caret after `offset` characters of a line, and selects `length` more. */
  async select(line, offset, length) {
    await this.editor.focus();
    await this.press('ControlOrMeta+Home', ...Array(line).fill(['End', 'ArrowRight']).flat());
    await this.press(...Array(offset).fill('ArrowRight'), ...Array(length).fill('Shift+ArrowRight'));
  }

  /** `files` maps names to contents. */
  async upload(button, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button(button).click()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, contents]) => ({
        name,
        mimeType: 'application/octet-stream',
        buffer: Buffer.from(contents),
      })),
    );
  }

  /** Labelled files are previewed first. */
  async addLabelled(files) {
    await this.upload('Add files', files);
    await this.button('Add').click();
  }

  /** Resolves to the downloaded file's path. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    return download.path();
  }

  /** Each highlight as the label drawn over it, with a dot if it is the user's, and its text. */
  highlights() {
    return this.marks.evaluateAll((marks) =>
      marks.map(
        (mark) => `${getComputedStyle(mark, '::after').content.replace(/" "|"/g, '')} ${mark.textContent}`,
      ),
    );
  }

  async expectHighlights(expected, options?) {
    await expect.poll(() => this.highlights(), options).toEqual(expected);
  }
}

/** Every test also holds that the page throws nothing, keeps to its policy, and asks nothing of another origin. */
export const test = base.extend({
  app: async ({ page, context, baseURL }, use) => {
    const origins = new Set();
    const errors = [];
    context.on('request', (request) => origins.add(new URL(request.url()).origin));
    page.on('pageerror', (error) => errors.push(error));
    page.on(
      'console',
      (message) => message.text().includes('Content Security') && errors.push(message.text()),
    );
    await use(new App(page));
    expect([...origins]).toEqual([new URL(baseURL).origin]);
    expect(errors).toEqual([]);
  },
});

/** The same, with the page on a plain static host of the test's own, under a sub-path. */
export const hosted = test.extend({
  site: async ({ serve }, use) => use(await serve('dist/page')),
  baseURL: ({ site }, use) => use(`${site.url}v1/`),
});

export const SENTENCE = '商砚宁今天上午从长沙出发去参加年度会议。';
export const SENTENCE_HIGHLIGHTS = ['PER 商砚宁', 'LOC 长沙'];
