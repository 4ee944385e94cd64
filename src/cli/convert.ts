import { Command } from 'commander';
import type { Output } from '../formats/catalogue.ts';
import type { Entry, ReadOptions } from '../formats/types.ts';
import { nameOf, noteFailure, readDocuments, requireFiles } from './documents.ts';
import { columnOption, formatOption } from './options.ts';
import { print, requirePrintable } from './output.ts';

export const convertCommand = new Command('convert')
  .description('print labelled data, or the text of documents, in another format')
  .argument('<files...>', 'files, folders or zips; - is standard input')
  .addOption(formatOption().makeOptionMandatory())
  .addOption(columnOption)
  .action(async (paths: string[], { to, column }: ReadOptions & { to: Output }) => {
    requireFiles(paths);
    requirePrintable(to);
    async function* entries(): AsyncGenerator<Entry> {
      for await (const { file, entries } of readDocuments(paths, { column }, noteFailure)) {
        const isOnlyFile = paths.length === 1 && file === nameOf(paths[0]);
        for (const entry of entries) yield { checked: false, ...entry, ...(!isOnlyFile && { file }) };
      }
    }
    await print(to, entries());
  });
