import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import { readBackbone } from '../model/backbone.ts';
import { ensureBase } from '../node/base-weights.ts';
import { pathOf } from '../text/tags.ts';
import { Tokenizer } from '../text/tokenizer.ts';
import { keptRows, windowsOf } from '../text/windows.ts';
import { labelsOf } from '../train/dataset.ts';
import { examplesOf, labelledSentences } from '../train/examples.ts';
import { readLabelled } from './input.ts';
import { withDownloadBar } from './progress.ts';

/** For [CLS], [SEP], and tokens that another window keeps. */
const NO_TAG = -1;

export const tokensCommand = new Command('tokens')
  .description("print each window's bert-base-chinese token ids and its tags, to distil a backbone from")
  .argument('<data>', 'labelled data; if it has no entities at all, no tags are printed')
  .action(async (file: string) => {
    const documents = await readLabelled(file, true);
    const labels = labelsOf(documents);
    const base = await withDownloadBar((onProgress) => ensureBase({ onProgress }));
    const tokenizer = new Tokenizer(readBackbone(await readFile(base), base).vocabulary);

    for (const sentence of documents.flatMap(labelledSentences)) {
      for (const { tokens, spans } of examplesOf(sentence, tokenizer, labels)) {
        const path = pathOf(spans, tokens.length);
        for (const window of windowsOf(tokens.length)) {
          const { from, to, keepFrom, keepTo } = window;
          const ids = tokenizer.frame(tokens.slice(from, to));
          const tags = ids.map(() => NO_TAG);
          tags.splice(keptRows(window, 0)[0], keepTo - keepFrom, ...path.subarray(keepFrom, keepTo));
          console.log(JSON.stringify(labels.length ? { ids, tags } : { ids }));
        }
      }
    }
  });
