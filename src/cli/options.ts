import { InvalidArgumentError, Option } from 'commander';
import { OUTPUT_NAMES } from '../formats/catalogue.ts';
import { readDictionary } from '../formats/read.ts';
import { createTagger, type EngineChoice, type Tagger } from '../node/index.ts';
import {
  BACKBONE_NAMES,
  DEFAULT_BACKBONE,
  ENGINE_CHOICES,
  BUILT_IN_NAMES,
  type BackboneName,
} from '../tagger/catalogue.ts';
import type { Term } from '../text/span.ts';
import { sourceOf } from '../worker/read-files.ts';
import { inputFile } from './documents.ts';
import { withDownloadBar } from './progress.ts';

export interface BackboneFlags {
  backbone: BackboneName;
  engine: EngineChoice;
}

export interface TaggerFlags extends BackboneFlags {
  model?: string[];
  dictionary?: string;
}

export const modelOption = new Option(
  '--model <name|path>',
  `${BUILT_IN_NAMES.join(', ')} or a head file; repeat it to run several (default: general)`,
).argParser((model, earlier: string[] = []) => [...earlier, model]);

export const backboneOption = new Option('--backbone <name>', 'the frozen BERT')
  .choices(BACKBONE_NAMES)
  .default(DEFAULT_BACKBONE);

export const engineOption = new Option('--engine <name>', 'what computes')
  .choices(ENGINE_CHOICES)
  .default('auto');

export const dictionaryOption = new Option(
  '--dictionary <file>',
  'a term, a tab and its label on each line; the label O means never an entity',
);

export const columnOption = new Option(
  '--column <heading|number>',
  'the column of a table to read (default: whole rows)',
);

export const predictionsOption = new Option('--accept-predictions', "take a model's output as labelled data");

export const formatOption = (): Option =>
  new Option('--to <format>', 'the output format').choices(OUTPUT_NAMES);

export async function openTagger({
  model,
  backbone,
  engine,
  dictionary: file,
}: TaggerFlags): Promise<Tagger> {
  const dictionary = await dictionaryIn(file);
  return withDownloadBar((onProgress) => createTagger({ model, backbone, engine, dictionary, onProgress }));
}

export async function dictionaryIn(file: string | undefined): Promise<Term[]> {
  return file ? readDictionary(await sourceOf(inputFile(file))) : [];
}

export function wholeNumber(least: number, most = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function commaList(text: string): string[] {
  const items = text.split(/[,，]/).map((item) => item.trim());
  if (items.every(Boolean)) return items;
  throw new InvalidArgumentError('Give names with commas between them, such as PER,ORG.');
}

export function fraction(text: string): number {
  if (text.trim() && Number(text) >= 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Give a number that is at least 0 and below 1.');
}
