// The built page, the element, `highlight()` and the library on large and awkward inputs, with the lite model.
import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { JSHandle, Page } from '@playwright/test';
import { Command } from 'commander';
import { OUTPUT_NAMES } from '../src/formats/catalogue.ts';
import type * as Library from '../src/index.ts';
import { paste, timed, withBuiltPage } from './built-page.ts';
import { inputsFrom, times } from './wide-inputs.ts';

type Row = (name: string, work: () => Promise<unknown>) => Promise<void>;
type Case = (row: Row) => Promise<void>;

const PROSE = '1,000,000 characters of prose';

declare const pulse: { last: number; longestGap: number };

/** Long-task reports leave out layout and a test's own scripts. A timer misses its turn for those too. */
const PULSE = `pulse = { last: performance.now(), longestGap: 0 };
  setInterval(() => {
    pulse.longestGap = Math.max(pulse.longestGap, performance.now() - pulse.last);
    pulse.last = performance.now();
  }, 10);`;

/** Prints how long `work` takes to reach the screen, and the longest that the main thread is held meanwhile. */
async function rowsOf(page: Page, profiles?: string): Promise<Row> {
  await page.addInitScript(PULSE);
  const session = await page.context().newCDPSession(page);
  await session.send('Profiler.enable');
  const drawn = (): Promise<unknown> =>
    page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  return async (name, work) => {
    if (profiles) await session.send('Profiler.start');
    await drawn();
    await page.evaluate(() => Object.assign(pulse, { last: performance.now(), longestGap: 0 }));
    const took = await timed(() => work().then(drawn));
    await drawn();
    console.log(`| ${name} | ${took} | ${Math.round(await page.evaluate(() => pulse.longestGap))} |`);
    if (!profiles) return;
    const { profile } = await session.send('Profiler.stop');
    writeFileSync(`${profiles}/${name.replace(/\W+/g, '-')}.cpuprofile`, JSON.stringify(profile));
  };
}

function pageCases(page: Page, text: string, texts: Record<string, string>): Record<string, Case> {
  const inputs = inputsFrom(text);
  const button = (name: string): Promise<void> => page.locator(`button:text-is("${name}"):visible`).click();
  const go = (view: string): Promise<void> => page.locator(`nav a[href="#${view}"]`).click();
  const keystroke = async (row: Row, where: string): Promise<void> => {
    await page.locator('.cm-content').focus();
    await row(`page: a keystroke ${where}`, () => page.keyboard.insertText('京').then(tagged));
  };
  const reload = (row: Row, state: string): Promise<void> =>
    row(`page: a reload with ${state}`, () => page.reload().then(tagged));
  const dropping = async (
    row: Row,
    what: string,
    files: (string | Uint8Array)[],
    extension: string,
  ): Promise<void> => {
    const dataTransfer = await page.evaluateHandle(
      ([files, extension]) => {
        const transfer = new DataTransfer();
        files.forEach((bytes, i) => transfer.items.add(new File([bytes], `${i}.${extension}`)));
        return transfer;
      },
      [files.map((file) => new Uint8Array(Buffer.from(file))), extension] as const,
    );
    await row(`page: dropping ${what}`, async () => {
      await page.dispatchEvent('body', 'drop', { dataTransfer });
      // Labelled files are previewed first.
      if (extension === 'jsonl') await button('Add');
      await until('zm-text-toolbar', 'select').then(tagged);
    });
  };
  /** Asks at each frame, since a locator's own waits grow to half a second. */
  const until = async (host: string, selector: string): Promise<unknown> =>
    page.waitForFunction(([host, selector]) => host?.shadowRoot?.querySelector(selector), [
      await page.locator(host).elementHandle(),
      selector,
    ] as const);
  const tagged = (): Promise<unknown> => until('zm-copy-button', 'button:enabled');
  const closed = (): Promise<void> => page.locator('dialog').waitFor({ state: 'detached' });
  const save = async (format: string): Promise<void> => {
    await page.locator('dialog select').last().selectOption(format);
    await Promise.all([page.waitForEvent('download'), page.locator('dialog .primary').click()]);
  };
  const exporting = async (row: Row, what: string, format: string): Promise<void> => {
    await button('Export entities');
    await row(`page: ${what} to ${format}`, () => save(format));
    await page.keyboard.press('Escape').then(closed);
  };
  return {
    'page, empty': (row) => reload(row, 'an empty library'),
    ...Object.fromEntries(
      Object.entries(texts).map(([name, text]): [string, Case] => [
        `page, ${name}`,
        async (row) => {
          await row(`page: ${name}`, () => paste(page, text).then(tagged));
          await keystroke(row, 'in it');
        },
      ]),
    ),
    'page, docx': async (row) => {
      await dropping(row, '500 docx files', inputs.docxFiles(500), 'docx');
      await go('library');
      await exporting(row, 'all 500', 'jsonl');
    },
    'page, library': async (row) => {
      await dropping(row, '5,000 text files', inputs.lines(5000).split('\n'), 'txt');
      await reload(row, '5,000 documents');
      await row('page: listing them', () => go('library').then(() => until('zm-library', 'li')));
      await go('tag');
      await keystroke(row, 'in one of them');
    },
    'page, dictionary': async (row) => {
      await paste(page, texts[PROSE]).then(tagged);
      await go('library');
      const file = { name: 'terms.tsv', mimeType: 'text/plain', buffer: Buffer.from(inputs.terms(100_000)) };
      await row('page: importing 100,000 terms', async () => {
        const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Import terms')]);
        await chooser.setFiles(file);
        await until('zm-dictionary', 'li').then(tagged);
      });
      await go('tag');
      await keystroke(row, 'in 1,000,000 characters, with them');
      await reload(row, 'them');
    },
    'page, entities': async (row) => {
      await dropping(row, '50,000 checked entities', [inputs.labelled(25_000, 3)], 'jsonl');
      await keystroke(row, 'among them');
      await row('page: reviewing them', () => go('review').then(() => until('zm-review', 'ol')));
      await row('page: relabelling one', () => page.keyboard.type('j1'));
      await go('tag');
      for (const format of OUTPUT_NAMES) await exporting(row, '50,000 entities', format);
      await reload(row, '50,000 entities');
    },
    'page, predictions': async (row) => {
      const lines = times(25_000, (i) => `第${i % 500}天，王建国到了北京。`).join('\n');
      await row('page: 50,000 predicted entities into the list', () => paste(page, lines).then(tagged));
      await row('page: reviewing those', () => go('review').then(() => until('zm-review', 'ol')));
      await row('page: checking a sentence', () => page.keyboard.type('k\n'));
      await row('page: relabelling one of 25,000 mentions', () => page.keyboard.type('j3'));
      await row('page: relabelling the rest', () => page.keyboard.type('a'));
      await row('page: the same for the other 25,000', () => page.keyboard.type('j3a'));
    },
  };
}

function embeddedCases(page: Page, text: string, texts: Record<string, string>): Record<string, Case> {
  /** A blank page with the library, whose shared tagger has started. */
  const blank = async (): Promise<JSHandle<typeof Library>> => {
    await page.route('**/blank', async (route) => {
      const response = await route.fetch({ url: new URL('.', page.url()).href });
      await route.fulfill({ response, body: '<!doctype html><html lang="zh">好' });
    });
    await page.goto(new URL('blank', page.url()).href);
    const library = await page.evaluateHandle<typeof Library>(`import('./zhuanming.js')`);
    await library.evaluate(async ({ configureHighlights, highlight }) => {
      configureHighlights({ model: 'lite' });
      const marks = highlight(document.body);
      await marks.ready.then(() => marks.stop());
    });
    return library;
  };
  /** Makes a change, and waits for `count` texts to be marked. */
  const marked = async (count: number, change: () => Promise<unknown>): Promise<void> => {
    const wait = await page.evaluateHandle(
      (count) => ({
        over: new Promise((resolve) => addEventListener('zhuanming-tagged', () => --count || resolve(0))),
      }),
      count,
    );
    await change();
    await wait.evaluate(({ over }) => over);
  };
  const fill = (tag: string, texts: string[]): Promise<void> =>
    page.evaluate(
      ([tag, texts]) => {
        const main = document.createElement('main');
        main.style.whiteSpace = 'pre-wrap';
        document.body.replaceChildren(main);
        main.append(
          ...texts.map((textContent) => Object.assign(document.createElement(tag), { textContent })),
        );
      },
      [tag, texts] as const,
    );
  const highlighting = (row: Row, library: JSHandle<typeof Library>, name: string): Promise<void> =>
    row(`highlight(): ${name}`, () =>
      library.evaluate(({ highlight }) => highlight(document.querySelector('main') as HTMLElement).ready),
    );
  const type = (): Promise<void> =>
    marked(1, () =>
      page.evaluate(() => (document.querySelector('main > *')?.firstChild as Text).appendData('京')),
    );
  const paragraphs = (count: number): string[] => times(count, (i) => text.slice(50 * i, 50 * i + 50));
  return {
    ...Object.fromEntries(
      Object.entries(texts).map(([name, text]): [string, Case] => [
        `embedded, ${name}`,
        async (row) => {
          const library = await blank();
          const tagger = await library.evaluateHandle(({ createTagger }) => createTagger({ model: 'lite' }));
          await row(`library: ${name}`, () =>
            tagger.evaluate(async (tagger, text) => void (await tagger.tag(text)), text),
          );
          await row('no library: laying it out', () => fill('p', [text]));
          await highlighting(row, library, name);
          await row('highlight(): a change in it', type);
          await row(`element: ${name}, from the cache`, () =>
            marked(1, () => fill('zhuanming-text', [text])),
          );
        },
      ]),
    ),
    'embedded, dictionary': async (row) => {
      const library = await blank();
      await row('library: starting with 100,000 terms, and 20,000 characters', () =>
        library.evaluate(
          async ({ createTagger }, [terms, text]) => {
            const dictionary = terms.split('\n').map((line) => line.split('\t') as [string, string]);
            await (await createTagger({ model: 'lite', dictionary })).tag(text);
          },
          [inputsFrom(text).terms(100_000), text.slice(0, 20_000)],
        ),
      );
    },
    'embedded, elements': async (row) => {
      await blank();
      await row('element: 2,000 of 50 characters', () =>
        marked(2000, () => fill('zhuanming-text', paragraphs(2000))),
      );
      await row('element: a change to one', type);
    },
    'embedded, paragraphs': async (row) => {
      const library = await blank();
      await row('no library: 10,000 paragraphs of 50 characters', () => fill('p', paragraphs(10_000)));
      await highlighting(row, library, 'the 10,000 paragraphs');
      await row('highlight(): a change to one', type);
    },
  };
}

await new Command('npx tsx bench/page-wide.ts')
  .description('Times the built page and library on many kinds of input.')
  .argument('<text>', 'a gzipped text with a million Han characters or more')
  .argument('[pattern]', 'only the cases whose names match', '')
  .option('--port <n>', 'where to serve the page', Number, 0)
  .option('--profiles <folder>', "where to write each row's CPU profile")
  .action((source: string, pattern: string, { port, profiles }: { port: number; profiles?: string }) =>
    withBuiltPage(
      'wasm',
      async (page) => {
        const text = gunzipSync(readFileSync(source)).toString();
        const inputs = inputsFrom(text);
        // The first two repeat themselves, so that the engine hides no other cost.
        const texts = {
          [PROSE]: `${text.slice(0, 9999)}\n`.repeat(100),
          '100,000 short lines': `${inputs.lines(5000)}\n`.repeat(20),
          '1,000,000 characters with no punctuation': inputs.unpunctuated(1_000_000),
          '30,000 characters of English and digits': inputs.english(500),
        };
        const [home, row] = [page.url(), await rowsOf(page, profiles)];
        await page.evaluate(() => localStorage.setItem('zhuanming.model', 'lite'));
        const session = await page.context().newCDPSession(page);
        console.log('| case | ms | longest task, ms |\n|---|---|---|');
        for (const [name, run] of Object.entries({
          ...pageCases(page, text, texts),
          ...embeddedCases(page, text, texts),
        })) {
          if (!new RegExp(pattern).test(name)) continue;
          await page.goto('about:blank');
          await session.send('Storage.clearDataForOrigin', {
            origin: new URL(home).origin,
            storageTypes: 'indexeddb',
          });
          await page.goto(home);
          await page.locator('zm-copy-button button:enabled').waitFor();
          await run(row);
        }
      },
      port,
    ),
  )
  .parseAsync();
