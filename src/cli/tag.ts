import { once } from 'node:events';
import { Command, Option } from 'commander';
import { isJsonl, textFromJsonl, toJsonl } from '../formats/jsonl.ts';
import { readLines, readRecords, readText, requireFiles, STANDARD_INPUT } from './input.ts';
import { backboneOption, engineOption, modelOption, openTagger, type TaggerFlags } from './options.ts';

export const tagCommand = new Command('tag')
  .description('find the entities in text, and print a JSON record for each document')
  .argument('[files...]', 'UTF-8 text or JSONL, gzipped or not (default: standard input)')
  .option('--lines', 'take each line as a document')
  .addOption(new Option('--to <format>', 'the output format').choices(['jsonl']).default('jsonl'))
  .addOption(modelOption)
  .addOption(backboneOption)
  .addOption(engineOption)
  .action(async (files: string[], flags: TaggerFlags & { lines?: boolean }) => {
    requireFiles(files);
    const tagger = await openTagger(flags);
    for (const file of files.length ? files : [STANDARD_INPUT]) {
      const groups = isJsonl(file)
        ? readRecords(file, textFromJsonl)
        : flags.lines
          ? readLines(file)
          : [[await readText(file)]];
      for await (const texts of groups) {
        const records = (await tagger.tagAll(texts)).map((document) => `${toJsonl(document)}\n`);
        if (!process.stdout.write(records.join(''))) await once(process.stdout, 'drain');
      }
    }
    tagger.dispose();
  });
