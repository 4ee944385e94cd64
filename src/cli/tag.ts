import { Command } from 'commander';
import { inputOf, type Output } from '../formats/catalogue.ts';
import { LINE_END } from '../text/sentences.ts';
import { textFromJsonl } from '../formats/jsonl.ts';
import { requireLength } from '../formats/limits.ts';
import type { Entry, ReadOptions } from '../formats/types.ts';
import { isFolder, noteFailure, readDocuments, requireFiles, STANDARD_INPUT } from './documents.ts';
import { readLines, readRecords, readText } from './input.ts';
import {
  backboneOption,
  columnOption,
  dictionaryOption,
  engineOption,
  formatOption,
  modelOption,
  openTagger,
  type TaggerFlags,
} from './options.ts';
import { print, requirePrintable } from './output.ts';

const RECORDS_A_CALL = 512;

interface TagFlags extends TaggerFlags, ReadOptions {
  lines?: boolean;
  to: Output;
}

interface Group {
  file?: string;
  texts: string[];
}

export const tagCommand = new Command('tag')
  .description('find the entities in text, and print a record for each document')
  .argument('[files...]', 'documents, tables, JSONL, folders or zips (default: standard input)')
  .option('--lines', 'take each line as a document')
  .addOption(columnOption)
  .addOption(formatOption().default('jsonl'))
  .addOption(dictionaryOption)
  .addOption(modelOption)
  .addOption(backboneOption)
  .addOption(engineOption)
  .action(async (paths: string[], flags: TagFlags) => {
    requireFiles(paths);
    requirePrintable(flags.to);
    const tagger = await openTagger(flags);
    async function* entries(): AsyncGenerator<Entry> {
      for await (const { file, texts } of groupsIn(paths.length ? paths : [STANDARD_INPUT], flags))
        for (const document of await tagger.tagAll(texts)) yield { ...document, file };
    }
    await print(flags.to, entries());
    tagger.dispose();
  });

async function* groupsIn(paths: string[], flags: TagFlags): AsyncGenerator<Group> {
  // Files that are read whole go together, so that they share a thread and brat's pairs are seen.
  let waiting: string[] = [];
  for (const path of paths) {
    const stream = streamOf(path, flags);
    if (!stream) {
      waiting.push(path);
      continue;
    }
    yield* wholeGroups(waiting, flags);
    waiting = [];
    try {
      for await (const texts of stream) yield { file: path === STANDARD_INPUT ? undefined : path, texts };
    } catch (error) {
      noteFailure((error as Error).message);
    }
  }
  yield* wholeGroups(waiting, flags);
}

/** Lines and JSONL records are answered as they arrive, at any size. */
function streamOf(path: string, { lines }: TagFlags): AsyncIterable<string[]> | undefined {
  if (isFolder(path)) return undefined;
  const input = inputOf(path) ?? 'text';
  if (input === 'jsonl') return readRecords(path, textFromJsonl);
  if (input === 'text' && lines) return readLines(path);
  return path === STANDARD_INPUT ? standardInput() : undefined;
}

async function* standardInput(): AsyncGenerator<string[]> {
  yield [await readText(STANDARD_INPUT, requireLength)];
}

async function* wholeGroups(paths: string[], { lines, column }: TagFlags): AsyncGenerator<Group> {
  for await (const { file, format, entries } of readDocuments(paths, { column }, noteFailure)) {
    const isNamedPlain = ['text', 'csv'].includes(inputOf(file) ?? 'text');
    // A brat text is the whole of its file, so there is nothing to say.
    if (isNamedPlain && format !== 'brat' && entries.some(({ checked }) => checked !== undefined))
      console.error(`${file} is read as labelled data (${format}). Only the text of its records is tagged.`);
    const texts = entries.flatMap(({ text }) => (lines ? text.replace(/\r?\n$/, '').split(LINE_END) : text));
    for (let first = 0; first < texts.length; first += RECORDS_A_CALL)
      yield { file, texts: texts.slice(first, first + RECORDS_A_CALL) };
  }
}
