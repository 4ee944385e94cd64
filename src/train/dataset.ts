import type { Document, Marked, Span } from '../text/span.ts';
import { labelledSentences } from './examples.ts';

export type Labelled = Required<Marked>;

export interface Dataset {
  /** Those that can be learnt: they occur in `train`, and some sentence marks them completely. */
  labels: string[];
  train: Labelled[];
  /** Empty if there is too little data to spare any. */
  dev: Labelled[];
}

/** Sentences are held out in runs, because neighbours share names and would flatter the score. */
const RUN = 128;
const FEWEST_TO_HOLD_OUT = 20;

/** Gives `labels` as the complete ones to each document that names none. */
export function marking(documents: Marked[], labels: readonly string[] = labelsOf(documents)): Labelled[] {
  return documents.map(({ text, entities, complete = labels }) => ({ text, entities, complete }));
}

/** Cuts documents into sentences and, unless `dev` is given, holds some out. No dev sentence is trained on. */
export function datasetOf(documents: Labelled[], devDocuments?: Labelled[]): Dataset {
  const sentences = distinct(sentencesIn(documents));
  const dev = devDocuments ? sentencesIn(devDocuments) : holdOut(sentences);
  const devTexts = new Set(dev.map(({ text }) => text));
  const train = sentences.filter(({ text }) => !devTexts.has(text));
  if (!train.length)
    throw new Error('There are no sentences outside the dev set, so there is nothing to learn.');
  const complete = completeLabels(train);
  return { labels: labelsOf(train).filter((label) => complete.includes(label)), train, dev };
}

export function labelsOf(documents: Document[]): string[] {
  return [...countLabels(documents).keys()].sort();
}

/** The labels that any of `sentences` marks completely. */
export function completeLabels(sentences: Pick<Labelled, 'complete'>[]): string[] {
  return [...new Set([...new Set(sentences.map(({ complete }) => complete))].flat())];
}

export function countLabels(sentences: Document[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { label } of sentences.flatMap(({ entities }) => entities))
    counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

function sentencesIn(documents: Labelled[]): Labelled[] {
  return documents.flatMap((document) => marking(labelledSentences(document), document.complete));
}

function distinct(sentences: Labelled[]): Labelled[] {
  return [...new Map(sentences.map((sentence) => [JSON.stringify(sentence), sentence])).values()];
}

/** A tenth of a small set, and a twentieth of a large one. */
function holdOut(sentences: Labelled[]): Labelled[] {
  if (sentences.length < FEWEST_TO_HOLD_OUT) return [];
  const every = sentences.length > 20_000 ? 20 : 10;
  const run = Math.min(RUN, Math.ceil(sentences.length / 100));
  const held = sentences.filter((_, i) => Math.floor(i / run) % every === every - 1);
  // A label's examples often stand together, and must not be lost to training.
  const [inAll, inHeld] = [sentences, held].map(countLabels);
  const canSpare = ({ label }: Span): boolean => 3 * (inHeld.get(label) ?? 0) <= (inAll.get(label) ?? 0);
  return held.filter(({ entities }) => entities.every(canSpare));
}
