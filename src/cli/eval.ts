import { Command } from 'commander';
import type { Span } from '../text/span.ts';
import { labelsOf } from '../train/dataset.ts';
import { Scoreboard, type Report, type Score } from '../train/score.ts';
import { readLabelled } from './input.ts';
import {
  backboneOption,
  commaList,
  dictionaryOption,
  engineOption,
  modelOption,
  openTagger,
  predictionsOption,
  type TaggerFlags,
} from './options.ts';
import { ProgressBar } from './progress.ts';
import { tableOf } from './table.ts';

const DOCUMENTS_A_CALL = 64;

export const evalCommand = new Command('eval')
  .description('score a model against labelled data: strict precision, recall and F1')
  .argument('<gold>', 'labelled data: a file, a folder or a zip')
  .option('--labels <A,B>', 'score only these, if the data marks no others (default: all)', commaList)
  .option('--json', 'print the scores as JSON')
  .addOption(predictionsOption)
  .addOption(dictionaryOption)
  .addOption(modelOption)
  .addOption(backboneOption)
  .addOption(engineOption)
  .action(
    async (
      file: string,
      flags: TaggerFlags & { labels?: string[]; json?: boolean; acceptPredictions?: boolean },
    ) => {
      const gold = await readLabelled(file, flags.acceptPredictions);
      const tagger = await openTagger(flags);
      const unknown = flags.labels?.filter((label) => ![...tagger.labels, ...labelsOf(gold)].includes(label));
      if (unknown?.length)
        throw new Error(`--labels names ${unknown.join(', ')}, which neither the data nor the model has.`);
      const scoreboard = new Scoreboard();

      const bar = new ProgressBar('Tagging', 'documents');
      for (let first = 0; first < gold.length; first += DOCUMENTS_A_CALL) {
        bar.update(first, gold.length);
        const group = gold.slice(first, first + DOCUMENTS_A_CALL);
        const tagged = await tagger.tagAll(group.map(({ text }) => text));
        group.forEach(({ entities, complete = flags.labels }, i) => {
          const scored = (spans: Span[]): Span[] =>
            spans.filter(({ label }) => complete?.includes(label) ?? true);
          scoreboard.add(scored(entities), scored(tagged[i].entities));
        });
      }
      bar.hide();

      const report = scoreboard.report();
      const foreign = Object.keys(report.labels).filter((label) => !tagger.labels.includes(label));
      if (foreign.length)
        console.error(
          `The model has no label ${foreign.join(', ')}; those count as missed. Is --model right?`,
        );
      console.log(flags.json ? JSON.stringify(report) : describe(report));
      tagger.dispose();
    },
  );

function describe({ overall, labels }: Report): string {
  const row = (label: string, { precision, recall, f1, gold, predicted }: Score): string[] => [
    ...[precision, recall, f1].map((percent) => percent.toFixed(2)),
    String(gold),
    String(predicted),
    label,
  ];
  const rows = [
    ['precision', 'recall', 'F1', 'gold', 'predicted', 'label'],
    ...Object.entries(labels).map(([label, score]) => row(label, score)),
    row('overall', overall),
  ];
  return tableOf(rows);
}
