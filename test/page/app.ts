import { test as base, expect } from '@playwright/test';

/** The page as a user handles it, in English. */
class App {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole('textbox');
    this.marks = page.locator('mark');
    this.rows = page.getByRole('option');
    this.status = page.locator('zm-status');
    this.copyButton = page.locator('zm-copy-button').getByRole('button');
  }

  /** Opens with an empty text, which spares tagging the example. */
  async openEmpty(address = '') {
    await this.page.addInitScript(() => (sessionStorage['zhuanming.text'] ??= ''));
    await this.page.goto(`./${address}`);
    await this.tagged();
  }

  async tagged(options?) {
    await expect(this.copyButton).toBeEnabled(options);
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

  /** Each highlight as the label drawn over it and its text. */
  highlights() {
    return this.marks.evaluateAll((marks) =>
      marks.map((mark) => `${JSON.parse(getComputedStyle(mark, '::after').content)} ${mark.textContent}`),
    );
  }

  async expectHighlights(expected, options?) {
    await expect.poll(() => this.highlights(), options).toEqual(expected);
  }
}

/** Every test also holds that the page throws nothing, and asks nothing of another origin. */
export const test = base.extend({
  app: async ({ page, context, baseURL }, use) => {
    const origins = new Set();
    const errors = [];
    context.on('request', (request) => origins.add(new URL(request.url()).origin));
    page.on('pageerror', (error) => errors.push(error));
    await use(new App(page));
    expect([...origins]).toEqual([new URL(baseURL).origin]);
    expect(errors).toEqual([]);
  },
});

export const SENTENCE = '商砚宁今天上午从长沙出发去参加年度会议。';
export const SENTENCE_HIGHLIGHTS = ['PER 商砚宁', 'LOC 长沙'];
