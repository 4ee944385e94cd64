// What `train` says of the labels before it begins, and of the scores when it ends.
import type { Comparison } from '../train/comparison.ts';
import { completeLabels, labelsOf, type Dataset } from '../train/dataset.ts';
import { tableOf } from './table.ts';

/** Says what becomes of each label that the data does not mark completely. */
export function explainLabels({ train }: Dataset, known: string[], asked: string[] = []): void {
  const [complete, present] = [completeLabels(train), labelsOf(train)];
  const missing = asked.filter((label) => !present.includes(label) && !known.includes(label));
  if (missing.length)
    throw new Error(
      `--labels names ${missing.join(', ')}, which the data lacks. It has ${present.join(', ')}.`,
    );
  const held = known.filter((label) => !complete.includes(label));
  if (held.length)
    console.error(
      `The data does not mark ${held.join(', ')} completely, so the head keeps to what the old one finds.`,
    );
  const skipped = present.filter((label) => !complete.includes(label) && !known.includes(label));
  if (skipped.length) console.error(`${skipped.join(', ')} will not be learnt, as --labels leaves them out.`);
}

export function describeComparison({ sentences, before, after, unmarked }: Comparison): string {
  const rows = [
    ['before', 'after', 'entities', 'label'],
    ...Object.entries(after.labels).map(([label, { f1, gold }]) => [
      before ? (before.labels[label]?.f1 ?? 0).toFixed(2) : '-',
      f1.toFixed(2),
      String(gold),
      label,
    ]),
  ];
  const { gold, correct } = unmarked.overall;
  const kept = gold
    ? `\nOf the old head's ${gold} entities of other labels, the new one finds ${correct}.`
    : '';
  return `F1 on the ${sentences} dev sentences:\n${tableOf(rows)}${kept}`;
}
