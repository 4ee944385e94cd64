// A novel in the built page, and the memory of a tagger over many runs.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { Command } from 'commander';
import { median } from './figures.ts';
import { memoryGauge, paste, timed, withBuiltPage } from './built-page.ts';

const NOVEL_LENGTH = 1_000_000;
/** The second novel repeats this much text, so that it is tagged in seconds and can then be edited. */
const REPEATED_LENGTH = 10_000;
const RUNS = 5000;

/** The times between frames while `act` goes on. */
async function frames(page: Page, act: () => Promise<void>): Promise<string> {
  const gaps = await page.evaluateHandle(() => {
    const gaps: number[] = [];
    void (async () => {
      for (let last = performance.now(); ; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        gaps.push(performance.now() - last);
      }
    })();
    return gaps;
  });
  await act();
  const times = await gaps.jsonValue();
  return `frames of ${Math.round(median(times))} ms, at worst ${Math.round(Math.max(...times))}`;
}

async function measureNovel(page: Page, text: string): Promise<void> {
  const marks = page.locator('zm-editor mark');
  const tagged = (): Promise<void> => page.locator('zm-copy-button button:enabled').waitFor();
  const type = (): Promise<void> => page.keyboard.type('abcdefghijklmnopqrst', { delay: 150 });
  const scroll = async (): Promise<void> => {
    await page.mouse.move(400, 400);
    for (let turn = 0; turn < 30; turn++) await page.mouse.wheel(0, -200).then(() => page.waitForTimeout(50));
  };

  // A paste leaves the view at the text's end, which the run reaches last.
  const first = await timed(() =>
    paste(page, text.slice(0, NOVEL_LENGTH)).then(() => marks.first().waitFor()),
  );
  console.log(`From the paste to highlights in view: ${first} ms`);
  console.log(`Scrolling while it is tagged: ${await frames(page, scroll)}`);
  console.log(`Typing while it is tagged: ${await frames(page, type)}`);

  await paste(page, `${text.slice(0, REPEATED_LENGTH - 1)}\n`.repeat(NOVEL_LENGTH / REPEATED_LENGTH));
  await page.waitForTimeout(1000).then(tagged);
  console.log(`Typing once it is tagged: ${await frames(page, type)}`);
  await tagged();
  const added = marks.filter({ hasText: '商砚宁' });
  const edit = await timed(() => page.keyboard.insertText('。商砚宁到了。').then(() => added.waitFor()));
  console.log(`From an edit to its highlight: ${edit} ms`);
}

async function measureRuns(page: Page): Promise<void> {
  const gauge = await memoryGauge(page.context());
  const tagger = await page.evaluateHandle(
    `import('./zhuanming.js').then(({ createTagger }) => createTagger())`,
  );
  for (let done = 0; done < RUNS; done += RUNS / 5) {
    await page.evaluate(
      async ([tagger, from, to]) => {
        // No two are alike, so each reaches the engine.
        for (let run = from; run < to; run++)
          await (tagger as { tag(text: string): Promise<unknown> }).tag(`张三${run}`);
      },
      [tagger, done, done + RUNS / 5] as const,
    );
    console.log(`After ${done + RUNS / 5} runs: ${Math.round(gauge() / 1e6)} MB`);
  }
}

await new Command('npx tsx bench/page-stress.ts')
  .description('Pastes a million characters into the built page, and watches its memory over 5,000 runs.')
  .argument('<text>', 'a gzipped text of that length or more')
  .action((file: string) =>
    withBuiltPage('wasm', async (page) => {
      await measureRuns(page);
      await measureNovel(page, gunzipSync(readFileSync(file)).toString());
    }),
  )
  .parseAsync();
