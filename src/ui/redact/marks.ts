// The details, drawn in the editor.
import { type EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Chosen } from '../../extract/redact/choices.ts';
import { DETAIL_TYPES, type DetailType } from '../../extract/redact/details.ts';
import { labelHue } from '../../text/label-hue.ts';

/** A text, and the type to hide it as or `null` to show it. */
export interface Choice {
  text: string;
  type: DetailType | null;
}

/** Names keep the colours that they have in the other views. All numbers and codes share one. */
const LABELS: Partial<Record<DetailType, string>> = {
  person: 'PER',
  org: 'ORG',
  address: 'LOC',
  place: 'LOC',
  birth: 'TITLE',
  other: 'PRO',
};

export function hueOf(type: DetailType): number {
  return labelHue(LABELS[type] ?? 'EDU');
}

export const setMarks = StateEffect.define<DecorationSet>();

/** They move with each edit, so that they stay in place until the next result. */
export const marksField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function marksOf({ hidden, shown }: Chosen, captions: Record<DetailType, string>): DecorationSet {
  const ranges = [hidden, shown].flatMap((details) => {
    const isHidden = details === hidden;
    const marks = DETAIL_TYPES.map((type) =>
      Decoration.mark({
        tagName: 'mark',
        class: isHidden ? 'labelled' : 'labelled shown',
        attributes: { 'data-caption': isHidden ? captions[type] : '', style: `--hue: ${hueOf(type)}` },
        opposite: isHidden ? null : type,
      }),
    );
    return details.map(({ start, end, type }) => marks[DETAIL_TYPES.indexOf(type)].range(start, end));
  });
  return Decoration.set(ranges, true);
}

/** The choice that undoes the shortest mark around a range. */
export function oppositeOf(state: EditorState, start: number, end = start): Choice | undefined {
  const choices: Choice[] = [];
  state.field(marksField).between(start, end, (from, to, { spec }) => {
    if (from > start || to < end) return;
    choices.push({ text: state.sliceDoc(from, to), type: (spec as { opposite: Choice['type'] }).opposite });
  });
  return choices.sort((a, b) => a.text.length - b.text.length).at(0);
}
