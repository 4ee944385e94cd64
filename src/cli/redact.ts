import { Command } from 'commander';
import { chosen, type Choices } from '../extract/redact/choices.ts';
import type { DetailType } from '../extract/redact/details.ts';
import { findDetails } from '../extract/redact/find.ts';
import { openHeads } from '../extract/redact/heads.ts';
import { termOf } from '../extract/redact/plain.ts';
import { masked, pseudonymised, type Examined } from '../extract/redact/replace.ts';
import { nodePlatform } from '../node/platform.ts';
import { extendKeyFile, readKeyFile } from './key-file.ts';
import { backboneOption, dictionaryIn, engineOption, type BackboneFlags } from './options.ts';
import { withDownloadBar } from './progress.ts';
import { printTexts, readTexts } from './texts.ts';

interface RedactFlags extends BackboneFlags {
  key?: string;
  mask?: boolean;
  hide?: string[];
  show?: string[];
  dictionary?: string;
}

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const redactCommand = new Command('redact')
  .description('print text with pseudonyms in place of its private details')
  .argument('[files...]', 'documents, folders or zips (default: standard input)')
  .option('--key <file>', 'what the pseudonyms stand for; it is made, or extended')
  .option('--mask', 'print blocks instead, which cannot be restored')
  .option('--hide <text>', 'also hide this; may be repeated', repeated)
  .option('--show <text>', 'leave this in; may be repeated', repeated)
  .option('--dictionary <file>', 'also hide its PER, NAME and ORG terms')
  .addOption(backboneOption)
  .addOption(engineOption)
  .action(async (paths: string[], flags: RedactFlags) => {
    const { key: keyFile, mask } = flags;
    if (!keyFile && !mask)
      throw new Error('Give --key FILE to keep what the pseudonyms stand for, or --mask for no way back.');
    const documents = await examine(paths, flags);
    if (mask || !keyFile) return printTexts(documents.map(masked));
    const { texts } = await extendKeyFile(keyFile, (key) => pseudonymised(documents, key));
    await printTexts(texts);
  });

async function examine(paths: string[], flags: RedactFlags): Promise<Examined[]> {
  const { backbone, engine } = flags;
  const key = flags.key ? await readKeyFile(flags.key) : {};
  const dictionary = await dictionaryIn(flags.dictionary);
  const texts = await readTexts(paths);
  const tagger = await withDownloadBar((onProgress) =>
    openHeads(nodePlatform, { backbone, engine, onProgress }),
  );
  const found = await findDetails(tagger, texts, { key, dictionary }).finally(() => tagger.dispose());
  const choices = choicesOf(flags);
  return found.map(({ text, details }) => ({ text, details: chosen(text, details, choices).hidden }));
}

function choicesOf({ show = [], hide = [] }: RedactFlags): Choices {
  return new Map<string, DetailType | null>([
    ...show.map((text) => [termOf(text), null] as const),
    ...hide.map((text) => [termOf(text), 'other'] as const),
  ]);
}
