import { invertedEffects } from '@codemirror/commands';
import {
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
  type Transaction,
} from '@codemirror/state';
import { sentencesOf } from '../../text/sentences.ts';
import type { Span, Stretch } from '../../text/span.ts';
import type { Annotation, CheckedSentence } from '../../train/annotation.ts';
import { overlapping, placed, sameStretch, type Stretches, without } from './placed.ts';

/** An `Annotation` without its text. It is kept apart from the model's entities, which therefore never touch it. */
export interface Review {
  entities: Stretches<Span>;
  rejected: Stretches<Stretch>;
  checked: Stretches<CheckedSentence>;
  labels: string[];
}

export const setReview = StateEffect.define<Review>();

export const reviewField = StateField.define<Review>({
  create: () => ({ entities: placed([]), rejected: placed([]), checked: placed([]), labels: [] }),
  update: (review, transaction) =>
    (transaction.effects.findLast((effect) => effect.is(setReview))?.value as Review | undefined) ??
    (transaction.docChanged ? follow(review, transaction) : review),
});

/** The field with an annotation in it. Undo brings back each earlier value, which shares nearly all with the next. */
export function reviewOf({ entities, rejected, checked, labels }: Annotation): Extension {
  return [
    reviewField.init(() => ({
      entities: placed(entities),
      rejected: placed(rejected),
      checked: placed(checked),
      labels,
    })),
    invertedEffects.of(({ startState, docChanged, effects }) =>
      docChanged || effects.some((effect) => effect.is(setReview))
        ? [setReview.of(startState.field(reviewField))]
        : [],
    ),
  ];
}

export function annotationIn(state: EditorState): Annotation {
  const { entities, rejected, checked, labels } = state.field(reviewField);
  return {
    text: textOf(state.doc),
    entities: overlapping(entities),
    rejected: overlapping(rejected),
    checked: overlapping(checked),
    labels,
  };
}

const texts = new WeakMap<Text, string>();

/** Joins each version of a text once, however many ask for it. */
export function textOf(doc: Text): string {
  if (!texts.has(doc)) texts.set(doc, doc.toString());
  return texts.get(doc) as string;
}

/** The sentence that holds `position`, or else ends there. */
export function sentenceAt(doc: Text, position: number): Stretch | undefined {
  const line = doc.lineAt(position);
  let found: Stretch | undefined;
  for (const { start, text } of sentencesOf(line.text)) {
    if (line.from + start > position) break;
    found = { start: line.from + start, end: line.from + start + text.length };
  }
  return found;
}

/** A sentence stays checked only while it is the same sentence. */
function follow(review: Review, { changes, newDoc }: Transaction): Review {
  let { checked } = review;
  changes.iterChangedRanges((start, end) => (checked = without(checked, { start, end })));
  checked = checked.map(changes);
  changes.iterChangedRanges((_start, _end, filterFrom, filterTo) => {
    const isSentence = (start: number, end: number): boolean => {
      const sentence = sentenceAt(newDoc, start);
      return sentence !== undefined && sameStretch(sentence, { start, end });
    };
    checked = checked.update({ filterFrom, filterTo, filter: isSentence });
  });
  return {
    ...review,
    entities: review.entities.map(changes),
    rejected: review.rejected.map(changes),
    checked,
  };
}
