import { type EditorState, Facet, RangeSetBuilder } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view';
import { labelHue } from '../../text/label-hue.ts';
import type { LabelNames } from '../labels.ts';
import { entitiesIn, entityField, type ShownEntity } from './entity-field.ts';
import { reviewField } from './review-field.ts';

export interface HighlightStyle {
  names: LabelNames;
  hiddenLabels: ReadonlySet<string>;
}

export const highlightStyle = Facet.define<HighlightStyle, HighlightStyle>({ combine: ([style]) => style });

function highlight({ start, end, label, own }: ShownEntity, state: EditorState): Decoration {
  const { from, to } = state.selection.main;
  const classes = ['labelled'];
  if (from === start && to === end) classes.push('selected');
  if (own) classes.push('own');
  if (end - start === 1) classes.push('narrow');
  return Decoration.mark({
    tagName: 'mark',
    class: classes.join(' '),
    attributes: {
      'data-label': label,
      // CSS draws this, so it is never part of the text that is selected or copied.
      'data-caption': state.facet(highlightStyle).names.short(label),
      style: `--hue: ${labelHue(label)}`,
    },
  });
}

function visibleHighlights({ state, visibleRanges }: EditorView): DecorationSet {
  const { hiddenLabels } = state.facet(highlightStyle);
  const builder = new RangeSetBuilder<Decoration>();
  let drawnTo = 0;
  for (const entity of visibleRanges.flatMap(({ from, to }) => entitiesIn(state, { start: from, end: to }))) {
    // An entity can touch two visible ranges.
    if (entity.start < drawnTo || hiddenLabels.has(entity.label)) continue;
    builder.add(entity.start, entity.end, highlight(entity, state));
    drawnTo = entity.end;
  }
  return builder.finish();
}

class Highlights {
  decorations: DecorationSet;

  constructor(view: EditorView) {
    this.decorations = visibleHighlights(view);
  }

  update({ view, state, startState, viewportChanged, selectionSet }: ViewUpdate): void {
    if (
      viewportChanged ||
      selectionSet ||
      state.field(entityField) !== startState.field(entityField) ||
      state.field(reviewField) !== startState.field(reviewField) ||
      state.facet(highlightStyle) !== startState.facet(highlightStyle)
    ) {
      this.decorations = visibleHighlights(view);
    }
  }
}

/** Draws only the entities in view, so the cost does not grow with the text. */
export const highlights = ViewPlugin.fromClass(Highlights, { decorations: (plugin) => plugin.decorations });
