import type { Extension } from '@codemirror/state';
import { EditorView, layer, RectangleMarker } from '@codemirror/view';
import type { Stretch } from '../../text/span.ts';
import { canBeEntity, reshape, selectedEntity, selecting, targetOf } from './corrections.ts';
import { sameStretch } from '../editor/placed.ts';

function markerAt(view: EditorView, className: string, position: number, side: 1 | -1): RectangleMarker[] {
  const place = view.coordsAtPos(position, side);
  if (!place) return [];
  const { scrollDOM } = view;
  const { left, top } = scrollDOM.getBoundingClientRect();
  const [x, y] = [place.left - left + scrollDOM.scrollLeft, place.top - top + scrollDOM.scrollTop];
  return [new RectangleMarker(className, x, y, null, place.bottom - place.top)];
}

/** The selection shows the new edges while the pointer is down, and the entity takes them when it lifts. */
function drag(view: EditorView, down: PointerEvent): void {
  const handle = down.target as HTMLElement;
  const entity = selectedEntity(view.state);
  if (!entity) return;
  down.preventDefault();
  const edge = handle.classList.contains('start') ? 'start' : 'end';
  let edges: Stretch = entity;
  const lifted = new AbortController();
  const listen = (
    type: 'pointermove' | 'pointerup' | 'pointercancel',
    hear: (event: PointerEvent) => void,
  ): void => addEventListener(type, hear, { signal: lifted.signal });
  listen('pointermove', ({ clientX: x, clientY: y }) => {
    const moved = { start: entity.start, end: entity.end, [edge]: view.posAtCoords({ x, y }, false) };
    if (canBeEntity(view.state, moved)) view.dispatch(selecting((edges = moved)));
  });
  listen('pointercancel', () => lifted.abort());
  listen('pointerup', () => {
    lifted.abort();
    if (!sameStretch(edges, entity))
      view.dispatch(reshape(view.state, entity, targetOf(view.state) ?? edges));
    view.focus();
  });
}

/** A click selects an entity, whose edges can then be dragged. Text that cannot be typed in has no caret, so this draws one. */
export const handles: Extension = [
  layer({
    above: true,
    class: 'handles',
    update: ({ transactions }) => transactions.length > 0,
    mount: (element, view) => element.addEventListener('pointerdown', (event) => drag(view, event)),
    markers(view) {
      const { empty, head } = view.state.selection.main;
      if (empty) return markerAt(view, 'caret', head, 1);
      const entity = selectedEntity(view.state);
      if (!entity) return [];
      return [
        ...markerAt(view, 'handle start', entity.start, 1),
        ...markerAt(view, 'handle end', entity.end, -1),
      ];
    },
  }),
  EditorView.domEventHandlers({
    click({ target }, view) {
      const mark = (target as HTMLElement).closest('mark');
      if (!mark || !view.state.selection.main.empty) return;
      const clicked = view.state.update({ selection: { anchor: view.posAtDOM(mark) } }).state;
      const entity = targetOf(clicked);
      if (entity) view.dispatch(selecting(entity));
    },
  }),
];
