/** A stretch of a text, in UTF-16 units. `end` is exclusive. */
export interface Stretch {
  start: number;
  end: number;
}

export interface Span extends Stretch {
  label: string;
}

export interface Entity extends Span {
  /** Always `text.slice(start, end)` of the text that was tagged. */
  text: string;
  /** The model's probability, from 0 to 1, of exactly this span with this label. */
  score: number;
}

/** A text and its spans, which are in order and do not overlap. */
export interface Document<S extends Span = Span> {
  text: string;
  entities: S[];
}

export interface Marked<S extends Span = Span> extends Document<S> {
  /** The labels of which it marks every mention, if it says. About any other it then says nothing. */
  complete?: readonly string[];
}

/** An entry of a dictionary: a text and its label, or `null` if it is never an entity. */
export type Term = readonly [text: string, label: string | null];

export function overlap(a: Stretch, b: Stretch): boolean {
  return a.start < b.end && b.start < a.end;
}

export function isInside(inner: Stretch, outer: Stretch): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
