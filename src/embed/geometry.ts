import { boundsOf, type Piece } from './passages.ts';

/** One for all measuring: every live range slows the page's own changes until it is collected. */
let probe: Range | undefined;

/** A range to measure at once. It is cut to fit, since the nodes may have changed since they were read. */
export function measurable(pieces: Piece[]): Range {
  const { startContainer, startOffset, endContainer, endOffset } = boundsOf(pieces);
  probe ??= new Range();
  probe.setStart(startContainer, Math.min(startOffset, (startContainer as Text).length));
  probe.setEnd(endContainer, Math.min(endOffset, (endContainer as Text).length));
  return probe;
}

/** In pixels; 0 for text that is in view. */
export function distanceFromView(pieces: Piece[]): number {
  const { top, bottom, left, right } = measurable(pieces).getBoundingClientRect();
  return Math.max(0, top - innerHeight, -bottom, left - innerWidth, -right);
}
