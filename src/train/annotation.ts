import { sentencesOf } from '../text/sentences.ts';
import type { Document, Span, Stretch } from '../text/span.ts';
import { labelsOf, type Labelled } from './dataset.ts';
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
export function annotationOf(documents: Document[]): Annotation {
  const labels = labelsOf(documents);
  const entities: Span[] = [];
  let offset = 0;
  for (const document of documents) {
    for (const { start, end, label } of document.entities)
      entities.push({ start: offset + start, end: offset + end, label });
    offset += document.text.length + 1;
  }
  const text = documents.map((document) => document.text).join('\n');
  const checked = Array.from(sentencesOf(text), ({ start, text }) => ({
    start,
    end: start + text.length,
    complete: labels,
  }));
  return { text, entities, rejected: [], checked, labels };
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
