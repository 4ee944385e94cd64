// Trains through the built page, as a user does, and reports the time and the tab's memory.
import { basename } from 'node:path';
import type { Page } from '@playwright/test';
import { Command, Option } from 'commander';
import { memoryGauge, withBuiltPage } from './built-page.ts';
import { ENGINES, type EngineName } from './protocol.ts';

interface Options {
  out: string;
  dev?: string;
  epochs?: string;
  engine: EngineName;
}

async function setUp(page: Page, train: string, { dev, epochs }: Options): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Add files' }).click();
  await (await chooser).setFiles(dev ? [train, dev] : [train]);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await page.getByLabel(`Use of ${basename(train)}`).selectOption('train');
  if (dev) await page.getByLabel(`Use of ${basename(dev)}`).selectOption('dev');
  await page.getByLabel('Start from').selectOption('Scratch');
  await page.getByText('Advanced').click();
  await page.getByLabel('Epochs').fill(epochs ?? '');
}

async function measure(page: Page, train: string | undefined, options: Options): Promise<void> {
  await page.getByRole('link', { name: 'Train' }).click();
  if (train) await setUp(page, train, options);

  const gauge = await memoryGauge(page.context());
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, gauge())), 500);
  const began = performance.now();
  await page.getByRole('button', { name: train ? 'Train' : 'Run the demo', exact: true }).click();
  const failure = page.getByRole('alert');
  await page.getByRole('button', { name: 'Keep and use' }).or(failure).waitFor();
  const seconds = (performance.now() - began) / 1000;
  clearInterval(sampler);
  if (await failure.count()) throw new Error(await failure.innerText());
  const devF1 = await page.locator('zm-comparison table').first().locator('td b').last().innerText();
  console.log(`${seconds.toFixed(1)} s, at most ${Math.round(peak / 1e6)} MB, dev F1 ${devF1}`);

  await page.getByRole('link', { name: 'Library' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await (await download).saveAs(options.out);
}

await new Command('npx tsx bench/page-training.ts')
  .description(
    'Trains a new head in the built page, or with no file runs the demo. Score it with "zhuanming eval".',
  )
  .argument('[train]', 'labelled JSONL')
  .requiredOption('--out <head>', 'where to save the head')
  .option('--dev <file>', 'labelled JSONL to score on')
  .option('--epochs <n>', "in place of the page's choice")
  .addOption(new Option('--engine <name>', 'what computes').choices(ENGINES).default('wasm'))
  .action((train: string | undefined, options: Options) =>
    withBuiltPage(options.engine, (page) => measure(page, train, options)),
  )
  .parseAsync();
