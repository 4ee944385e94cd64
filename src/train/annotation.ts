import type { Entry, ScoredSpan } from '../formats/types.ts';
import { sentencesOf } from '../text/sentences.ts';
import type { Document, Stretch } from '../text/span.ts';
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
  /** The line breaks that part the records of the file that it came from. */
  breaks: Stretch[];
  /** The labels made for this text or brought in with it. */
  labels: string[];
}

export function unannotated(text: string): Annotation {
  return { text, entities: [], rejected: [], checked: [], breaks: [], labels: [] };
}

/** Records as one text. Of those that no person has checked, only the text is taken. */
export function annotationOf(entries: Entry[]): Annotation {
  const texts = entries.map(({ text, checked }) => (checked ? text : text.replace(/\r\n?/g, '\n')));
  const labels = labelsOf(entries.filter(({ checked }) => checked));
  const annotation = { ...unannotated(texts.join('\n')), labels };
  let offset = 0;
  entries.forEach(({ text, entities, checked, complete = labels }, i) => {
    if (i) annotation.breaks.push({ start: offset - 1, end: offset });
    if (checked) {
      for (const { start, end, label } of entities)
        annotation.entities.push({ start: offset + start, end: offset + end, label });
      for (const { start, text: sentence } of sentencesOf(text))
        annotation.checked.push({ start: offset + start, end: offset + start + sentence.length, complete });
    }
    offset += texts[i].length + 1;
  });
  return annotation;
}

/** The records again, with `entities`. One is checked if all its sentences are, and it then has no scores. */
export function recordsOf({ text, breaks, checked }: Annotation, entities: ScoredSpan[]): Entry[] {
  const records = [0, ...breaks.map(({ end }) => end)].map((start, i) => ({
    start,
    text: text.slice(start, breaks.at(i)?.start),
  }));
  const checks = cutInto({ entities: checked }, records);
  return cutInto({ entities }, records).map(({ text, entities }, i) => {
    const sentences = checks[i].entities;
    const starts = new Set(sentences.map(({ start }) => start));
    const isChecked =
      starts.size > 0 && [...sentencesOf(text)].every(({ start, text }) => starts.has(start) || !text.trim());
    const isComplete = (label: string): boolean =>
      sentences.every(({ complete }) => complete.includes(label));
    return {
      text,
      entities: entities.map(({ start, end, label, score }) => ({
        start,
        end,
        label,
        score: isChecked ? undefined : score,
      })),
      checked: isChecked,
      complete: isChecked ? sentences[0].complete.filter(isComplete) : undefined,
    };
  });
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
