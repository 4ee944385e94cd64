import { sentencesOf } from '../text/sentences.ts';
import type { Document, Marked, Stretch } from '../text/span.ts';
import { labelsOf, marking, type Labelled } from './dataset.ts';
import { cutInto } from './examples.ts';

export interface CheckedSentence extends Stretch {
  /** The labels that were on offer when it was checked. It says nothing of one made later. */
  complete: readonly string[];
}

/** A text and what a person has said about it. No model's output is in here unless they accepted it. */
export interface Annotation extends Document {
  /** Stretches that are not entities, whatever a model says. */
  rejected: Stretch[];
  checked: CheckedSentence[];
  /** The labels made for this text or brought in with it. */
  labels: string[];
}

export function unannotated(text: string): Annotation {
  return { text, entities: [], rejected: [], checked: [], labels: [] };
}

/** Labelled records as one text, a line each, with every sentence checked. */
export function annotationOf(documents: Marked[]): Annotation {
  const text = documents.map((document) => document.text).join('\n');
  const annotation = { ...unannotated(text), labels: labelsOf(documents) };
  let offset = 0;
  for (const { text, entities, complete } of marking(documents)) {
    for (const { start, end, label } of entities)
      annotation.entities.push({ start: offset + start, end: offset + end, label });
    for (const { start, text: sentence } of sentencesOf(text))
      annotation.checked.push({ start: offset + start, end: offset + start + sentence.length, complete });
    offset += text.length + 1;
  }
  return annotation;
}

/** The checked sentences, which are all that may be trained on. */
export function goldOf(annotation: Annotation): Labelled[] {
  const { text, checked } = annotation;
  const sentences = checked.map(({ start, end }) => ({ start, text: text.slice(start, end) }));
  return cutInto(annotation, sentences).map((sentence, i) => ({
    ...sentence,
    complete: checked[i].complete,
  }));
}

/** How many corrections lie in sentences that are not checked, and so teach nothing yet. */
export function uncheckedCorrections({ entities, rejected, checked }: Annotation): number {
  const outside = (stretches: Stretch[]): number => {
    let next = 0;
    return stretches.filter(({ start, end }) => {
      while (next < checked.length && checked[next].end <= start) next++;
      return next === checked.length || end <= checked[next].start;
    }).length;
  };
  return outside(entities) + outside(rejected);
}
