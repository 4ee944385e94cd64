import { type EditorState, type Extension, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Span, Stretch } from '../../text/span.ts';
import { otherMentions, selectedEntity } from './corrections.ts';
import { overlapping } from '../editor/placed.ts';
import { reviewField, sentenceAt } from '../editor/review-field.ts';

function offerFor(state: EditorState): Span[] {
  const entity = selectedEntity(state);
  return entity?.own ? otherMentions(state, entity) : [];
}

/** The other mentions of the selected entity, if the user marked it. */
export const offerField = StateField.define<Span[]>({
  create: offerFor,
  update: (offer, { state, selection, effects, docChanged }) =>
    selection || effects.length || docChanged ? offerFor(state) : offer,
});

export function currentSentence({ doc, selection }: EditorState): Stretch | undefined {
  return sentenceAt(doc, selection.main.from);
}

function marks(
  className: string,
  stretches: (view: EditorView) => Stretch[],
): (view: EditorView) => DecorationSet {
  const decoration = Decoration.mark({ class: className });
  return (view) => Decoration.set(stretches(view).map(({ start, end }) => decoration.range(start, end)));
}

const inView = ({ viewport }: EditorView): Stretch => ({ start: viewport.from, end: viewport.to });

/** Shows the sentence under review, those that are checked, and the mentions on offer. */
export const reviewMarks: Extension = [
  offerField,
  EditorView.outerDecorations.of(marks('current', ({ state }) => [currentSentence(state) ?? []].flat())),
  EditorView.outerDecorations.of(
    marks('checked', (view) => overlapping(view.state.field(reviewField).checked, inView(view))),
  ),
  EditorView.decorations.of(
    marks('offered', (view) => {
      const { start, end } = inView(view);
      return view.state.field(offerField).filter((span) => span.end > start && span.start < end);
    }),
  ),
];
