import type { Page } from '@playwright/test';

/** What `highlight()` has drawn, as each range's label and text. */
export function painted(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...CSS.highlights]
      .flatMap(([name, ranges]) =>
        [...ranges].map(
          ({ startContainer, startOffset, endOffset }) =>
            `${name.replace('zhuanming-', '')} ${startContainer.textContent.slice(startOffset, endOffset)}`,
        ),
      )
      .sort(),
  );
}

/** The same for every `<zhuanming-text>`, in order. */
export function marked(page: Page): Promise<string[]> {
  return page
    .locator('zhuanming-text mark')
    .evaluateAll((marks) => marks.map((mark) => `${mark.dataset.label} ${mark.textContent}`));
}

/** The first value that the page logs from now on. */
export async function logged(page: Page): Promise<unknown> {
  const message = await page.waitForEvent('console', { predicate: (each) => each.type() === 'log' });
  return message.args()[0].jsonValue();
}
