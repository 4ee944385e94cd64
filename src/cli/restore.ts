import { Command } from 'commander';
import { restored } from '../extract/redact/replace.ts';
import { requireFiles } from './documents.ts';
import { readKeyFile } from './key-file.ts';
import { printTexts, readTexts } from './texts.ts';

export const restoreCommand = new Command('restore')
  .description('print text with the private details back in place of their pseudonyms')
  .argument('[files...]', 'redacted texts, or replies to them (default: standard input)')
  .requiredOption('--key <file>', 'the key that redact wrote')
  .action(async (paths: string[], flags: { key: string }) => {
    requireFiles([flags.key]);
    const key = await readKeyFile(flags.key);
    const results = (await readTexts(paths)).map((text) => restored(text, key));
    await printTexts(results.map(({ text }) => text));
    const unknown = new Set(results.flatMap((result) => result.unknown));
    if (unknown.size) console.error(`Not in ${flags.key}, and left as they are: ${[...unknown].join(' ')}`);
  });
