// What a reviewer can do. Each function returns the change, as one step of the undo history.
import { isolateHistory } from '@codemirror/commands';
import type { EditorState, TransactionSpec } from '@codemirror/state';
import { isInside, type Span, type Stretch } from '../../text/span.ts';
import { entitiesIn, entityField, type ShownEntity } from '../editor/entity-field.ts';
import { adding, overlapping, placed, sameStretch, without } from '../editor/placed.ts';
import { type Review, reviewField, sentenceAt, setReview, textOf } from '../editor/review-field.ts';

const WORD_CHARACTERS = /^[\p{Script=Latin}\p{Nd}]{2}$/u;

/** The selection without its outer blanks, or else the entity at the caret. */
export function targetOf(state: EditorState): Stretch | undefined {
  const { from, to, empty } = state.selection.main;
  if (empty) return entitiesIn(state, { start: from, end: from + 1 }).at(0);
  const text = state.sliceDoc(from, to);
  const [start, end] = [to - text.trimStart().length, from + text.trimEnd().length];
  return start < end ? { start, end } : undefined;
}

/** The entity that is exactly the target. */
export function selectedEntity(state: EditorState): ShownEntity | undefined {
  const target = targetOf(state);
  return target && entitiesIn(state, target).find((entity) => sameStretch(entity, target));
}

/** The model reads a sentence at a time, so it could learn no other. */
export function canBeEntity(state: EditorState, { start, end }: Stretch): boolean {
  return start < end && end <= (sentenceAt(state.doc, start)?.end ?? 0);
}

export function selecting({ start, end }: Stretch): TransactionSpec {
  return { selection: { anchor: start, head: end }, scrollIntoView: true };
}

/** Marks a span, in place of whatever it overlaps. */
export function mark(state: EditorState, span: Span): TransactionSpec {
  const review = marked(state.field(reviewField), [span]);
  let { checked } = review;
  // Using a newer label in a checked sentence shows that the user has looked for it there.
  for (const sentence of overlapping(checked, span)) {
    const complete = [...new Set([...sentence.complete, span.label])];
    checked = adding(without(checked, sentence), [{ ...sentence, complete }]);
  }
  return step({ ...review, checked });
}

/** The same for spans in sentences that the user is not looking at. */
export function markUnseen(state: EditorState, spans: Span[]): TransactionSpec {
  return step(marked(state.field(reviewField), spans));
}

export function unmark(state: EditorState, stretch: Stretch): TransactionSpec {
  return step(cleared(state, stretch));
}

/** Gives an entity other edges. */
export function reshape(state: EditorState, entity: Span, { start, end }: Stretch): TransactionSpec {
  const span = { start, end, label: entity.label };
  return { ...step(marked(cleared(state, entity), [span])), ...selecting(span) };
}

export function addLabel(state: EditorState, label: string): TransactionSpec {
  const review = state.field(reviewField);
  return step({ ...review, labels: [...new Set([...review.labels, label])] });
}

export function isChecked(state: EditorState, sentence: Stretch): boolean {
  return overlapping(state.field(reviewField).checked, sentence).length > 0;
}

/** Accepts the entities that a sentence shows as all that it has of the `complete` labels. */
export function check(state: EditorState, { start, end }: Stretch, complete: string[]): TransactionSpec {
  const shown = entitiesIn(state, { start, end }).map(({ start, end, label }) => ({ start, end, label }));
  const review = marked(state.field(reviewField), shown);
  const sentence = { start, end, complete: [...new Set([...complete, ...shown.map(({ label }) => label)])] };
  return step({ ...review, checked: adding(without(review.checked, sentence), [sentence]) });
}

export function uncheck(state: EditorState, sentence: Stretch): TransactionSpec {
  const review = state.field(reviewField);
  return step({ ...review, checked: without(review.checked, sentence) });
}

/** The other places where an entity's text stands and could take its label. */
export function otherMentions(state: EditorState, { text: mention, label }: ShownEntity): Span[] {
  const text = textOf(state.doc);
  const { rejected, checked } = state.field(reviewField);
  const cutsWord = (edge: number): boolean =>
    WORD_CHARACTERS.test(text.slice(Math.max(edge - 1, 0), edge + 1));
  const spans: Span[] = [];
  for (let start = text.indexOf(mention); start >= 0; start = text.indexOf(mention, start + mention.length)) {
    const span = { start, end: start + mention.length, label };
    // Leaves alone what the user has settled, what is right already, and parts of longer names.
    const isSettled = (entity: ShownEntity): boolean =>
      entity.own ?? (sameStretch(entity, span) ? entity.label === label : isInside(span, entity));
    if (cutsWord(start) || cutsWord(span.end) || entitiesIn(state, span).some(isSettled)) continue;
    if (overlapping(checked, span).some(({ complete }) => complete.includes(label))) continue;
    if (!overlapping(rejected, span).some((other) => sameStretch(other, span))) spans.push(span);
  }
  return spans;
}

/** `spans` are in order. */
function marked(review: Review, spans: Span[]): Review {
  const taken = placed(spans);
  // In one pass, since each rebuilds the set.
  const entities = review.entities.update({
    filterFrom: spans.at(0)?.start,
    filterTo: spans.at(-1)?.end,
    filter: (start, end) => !overlapping(taken, { start, end }).length,
  });
  const labels = [...new Set([...review.labels, ...spans.map(({ label }) => label)])];
  return { ...review, entities: adding(entities, spans), labels };
}

/** Also rejects the model's entities that the user's were covering, or they would show in their place. */
function cleared(state: EditorState, stretch: Stretch): Review {
  const review = state.field(reviewField);
  const gone = entitiesIn(state, stretch).flatMap((entity) => [
    entity,
    ...overlapping(state.field(entityField), entity),
  ]);
  const distinct = new Map(gone.map(({ start, end }) => [`${start} ${end}`, { start, end }]));
  return {
    ...review,
    entities: without(review.entities, stretch),
    rejected: adding(review.rejected, [...distinct.values()]),
  };
}

function step(review: Review): TransactionSpec {
  return { effects: setReview.of(review), annotations: isolateHistory.of('full') };
}
