import { invertedEffects } from '@codemirror/commands';
import {
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
  type Transaction,
} from '@codemirror/state';
import { type Sentence, sentencesOf } from '../../text/sentences.ts';
import { isInside, overlap, type Span, type Stretch } from '../../text/span.ts';
import type { Annotation, CheckedSentence } from '../../train/annotation.ts';
import { overlapping, placed, sameStretch, type Stretches, without } from './placed.ts';

/** An `Annotation` without its text. It is kept apart from the model's entities, which therefore never touch it. */
export interface Review {
  entities: Stretches<Span>;
  rejected: Stretches<Stretch>;
  checked: Stretches<CheckedSentence>;
  breaks: Stretches<Stretch>;
  labels: string[];
}

export const setReview = StateEffect.define<Review>();

export const reviewField = StateField.define<Review>({
  create: () => ({
    entities: placed([]),
    rejected: placed([]),
    checked: placed([]),
    breaks: placed([]),
    labels: [],
  }),
  update: (review, transaction) =>
    transaction.effects.findLast((effect) => effect.is(setReview))?.value ??
    (transaction.docChanged ? follow(review, transaction) : review),
});

/** The field with an annotation in it. Undo brings back each earlier value, which shares nearly all with the next. */
export function reviewOf({ entities, rejected, checked, breaks, labels }: Annotation): Extension {
  return [
    reviewField.init(() => ({
      entities: placed(entities),
      rejected: placed(rejected),
      checked: placed(checked),
      breaks: placed(breaks),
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
  const { entities, rejected, checked, breaks, labels } = state.field(reviewField);
  return {
    text: textOf(state.doc),
    entities: overlapping(entities),
    rejected: overlapping(rejected),
    checked: overlapping(checked),
    breaks: overlapping(breaks),
    labels,
  };
}

/** Checked sentences need no model, so they are blanked, which keeps every offset. */
export function uncheckedText(state: EditorState): string {
  const text = textOf(state.doc);
  let [blanked, position] = ['', 0];
  for (const { start, end } of overlapping(state.field(reviewField).checked)) {
    blanked += text.slice(position, start) + '\n'.repeat(end - start);
    position = end;
  }
  return blanked + text.slice(position);
}

const texts = new WeakMap<Text, string>();

/** Joins each version of a text once, however many ask for it. */
export function textOf(doc: Text): string {
  if (!texts.has(doc)) texts.set(doc, doc.toString());
  return texts.get(doc) as string;
}

/** The last line asked about, which may be a whole novel. */
let known: { line: string; sentences: Sentence[] } | undefined;

/** The sentence that holds `position`, or else ends there. */
export function sentenceAt(doc: Text, position: number): Stretch | undefined {
  const { from, text: line } = doc.lineAt(position);
  if (known?.line !== line) known = { line, sentences: [...sentencesOf(line)] };
  const sentence = known.sentences.findLast(({ start }) => from + start <= position);
  return sentence && { start: from + sentence.start, end: from + sentence.start + sentence.text.length };
}

/** A sentence stays checked while it is the same sentence. A span outlives a small edit inside it, and no other. */
function follow(review: Review, { changes, newDoc }: Transaction): Review {
  const moved = <S extends Stretch>(
    set: Stretches<S>,
    isSpoilt: (stretch: Stretch, change: Stretch) => boolean,
    fits: (stretch: Stretch, sentence: Stretch) => boolean,
  ): Stretches<S> => {
    changes.iterChangedRanges((filterFrom, filterTo) => {
      const filter = (start: number, end: number): boolean =>
        !isSpoilt({ start, end }, { start: filterFrom, end: filterTo });
      set = set.update({ filterFrom, filterTo, filter });
    });
    set = set.map(changes);
    changes.iterChangedRanges((_start, _end, filterFrom, filterTo) => {
      const filter = (start: number, end: number): boolean => {
        const sentence = sentenceAt(newDoc, start);
        return sentence !== undefined && fits({ start, end }, sentence);
      };
      set = set.update({ filterFrom, filterTo, filter });
    });
    return set;
  };
  let { breaks } = review;
  changes.iterChangedRanges((start, end) => (breaks = without(breaks, { start, end })));
  return {
    ...review,
    breaks: breaks.map(changes),
    entities: moved(review.entities, isInside, isInside),
    rejected: moved(review.rejected, overlap, isInside),
    checked: moved(review.checked, overlap, sameStretch),
  };
}
