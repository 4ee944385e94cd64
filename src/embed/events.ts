// What `<zhuanming-text>` and `highlight()` both tell their page.
import type { Span } from '../text/span.ts';

/** Its offsets count UTF-16 units in the element's `textContent`. */
export interface MarkedEntity extends Span {
  text: string;
  /** Absent if it was computed elsewhere, and came with none. */
  score?: number;
}

export interface EntityDetail {
  entity: MarkedEntity;
  /** Its place in the viewport, on the line under the pointer. */
  rect: DOMRect;
}

interface Details {
  /** Null when the pointer leaves an entity for other text. */
  'zhuanming-hover': EntityDetail | null;
  'zhuanming-click': EntityDetail;
  /** All the current text is marked. */
  'zhuanming-tagged': MarkedEntity[];
  'zhuanming-error': Error;
}

type Events = { [Type in keyof Details]: CustomEvent<Details[Type]> };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It merges into the DOM's own.
  interface GlobalEventHandlersEventMap extends Events {}
}

/** False if a listener called `preventDefault()`. */
export function emit<Type extends keyof Details>(
  element: Element,
  type: Type,
  detail: Details[Type],
): boolean {
  return element.dispatchEvent(
    new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }),
  );
}

export function emitError(element: Element, error: unknown): void {
  if (emit(element, 'zhuanming-error', error as Error)) console.error(error);
}

export function rectUnder({ clientX: x, clientY: y }: MouseEvent, rects: DOMRectList): DOMRect | undefined {
  return [...rects].find(({ left, right, top, bottom }) => left <= x && x < right && top <= y && y < bottom);
}

/** Turns the pointer's events on `element` into those of the entity that `find` sees under it. */
export function reportPointer(
  element: HTMLElement,
  find: (event: MouseEvent) => EntityDetail | undefined,
  signal?: AbortSignal,
): void {
  let hovered: MarkedEntity | undefined;
  const hover = (found?: EntityDetail): void => {
    // By place, since a change to the page marks the same entity anew.
    if (found?.entity.start === hovered?.start) return;
    hovered = found?.entity;
    emit(element, 'zhuanming-hover', found ?? null);
  };
  const click = (found?: EntityDetail): void => void (found && emit(element, 'zhuanming-click', found));
  element.addEventListener('pointermove', (event) => hover(find(event)), { signal });
  element.addEventListener('pointerleave', () => hover(), { signal });
  element.addEventListener('click', (event) => click(find(event)), { signal });
  signal?.addEventListener('abort', () => hover());
}
