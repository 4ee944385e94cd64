import type { Span } from './span.ts';

const SURROGATE = /[\ud800-\udfff]/;

/** Where each code point starts, in UTF-16 units, and then the text's length. */
function boundariesOf(text: string): number[] {
  const boundaries = [0];
  for (const character of text) boundaries.push(boundaries[boundaries.length - 1] + character.length);
  return boundaries;
}

export function codePointLength(text: string): number {
  return SURROGATE.test(text) ? boundariesOf(text).length - 1 : text.length;
}

export function toCodePoints<S extends Span>(text: string, spans: S[]): S[] {
  if (!SURROGATE.test(text)) return spans;
  const points = new Uint32Array(text.length + 1);
  boundariesOf(text).forEach((unit, point) => (points[unit] = point));
  return spans.map((span) => ({ ...span, start: points[span.start], end: points[span.end] }));
}

export function fromCodePoints<S extends Span>(text: string, spans: S[]): S[] {
  if (!SURROGATE.test(text)) return spans;
  const units = boundariesOf(text);
  return spans.map((span) => ({ ...span, start: units[span.start], end: units[span.end] }));
}
