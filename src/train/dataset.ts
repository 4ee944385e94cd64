import { MAX_LABELS } from '../model/head.ts';
import type { Document, Span } from '../text/span.ts';
import { labelledSentences } from './examples.ts';

export interface Dataset {
  labels: string[];
  train: Document[];
  /** Empty if there is too little data to spare any. */
  dev: Document[];
}

/** Sentences are held out in runs, because neighbours share names and would flatter the score. */
const RUN = 128;
const FEWEST_TO_HOLD_OUT = 50;

/** Cuts documents into sentences and, unless `dev` is given, holds some out. No dev sentence is trained on. */
export function datasetOf(documents: Document[], devDocuments?: Document[]): Dataset {
  const sentences = distinct(documents.flatMap(labelledSentences));
  const dev = devDocuments?.flatMap(labelledSentences) ?? holdOut(sentences);
  const devTexts = new Set(dev.map(({ text }) => text));
  const train = sentences.filter(({ text }) => !devTexts.has(text));

  const labels = labelsOf(train);
  if (!labels.length)
    throw new Error('The training data has no entities outside the dev set, so there is nothing to learn.');
  if (labels.length > MAX_LABELS)
    throw new Error(`The data has ${labels.length} labels; a head holds at most ${MAX_LABELS}.`);
  return { labels, train, dev };
}

export function labelsOf(documents: Document[]): string[] {
  return [...countLabels(documents).keys()].sort();
}

function distinct(sentences: Document[]): Document[] {
  return [...new Map(sentences.map((sentence) => [JSON.stringify(sentence), sentence])).values()];
}

/** A tenth of a small set, and a twentieth of a large one. */
function holdOut(sentences: Document[]): Document[] {
  if (sentences.length < FEWEST_TO_HOLD_OUT) return [];
  const every = sentences.length > 20_000 ? 20 : 10;
  const run = Math.min(RUN, Math.ceil(sentences.length / 100));
  const held = sentences.filter((_, i) => Math.floor(i / run) % every === every - 1);
  // A label's examples often stand together, and must not be lost to training.
  const [inAll, inHeld] = [sentences, held].map(countLabels);
  const canSpare = ({ label }: Span): boolean => 3 * (inHeld.get(label) ?? 0) <= (inAll.get(label) ?? 0);
  return held.filter(({ entities }) => entities.every(canSpare));
}

function countLabels(sentences: Document[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { label } of sentences.flatMap(({ entities }) => entities))
    counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}
