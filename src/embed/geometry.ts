import { boundsOf, type Passage, type Piece } from './passages.ts';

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

export interface PlacedPassage extends Passage {
  /** From the viewport, in pixels; 0 in it. Far ones are put somewhat too near. */
  distance: number;
}

/** Each measurement may cost as much as its whole block, so passages that are far away share one. */
export function nearestFirst(passages: Passage[]): PlacedPassage[] {
  const place = (run: Passage[]): PlacedPassage[] => {
    const box = measurable([run[0].pieces[0], ...run[run.length - 1].pieces]).getBoundingClientRect();
    const distance = Math.max(0, box.top - innerHeight, -box.bottom, box.left - innerWidth, -box.right);
    if (run.length === 1 || distance > Math.max(box.width, box.height))
      return run.map((passage) => ({ ...passage, distance }));
    const half = run.length >> 1;
    return place(run.slice(0, half)).concat(place(run.slice(half)));
  };
  const inOrder = passages.toSorted((a, b) => a.pieces[0].start - b.pieces[0].start);
  return inOrder.length ? place(inOrder).sort((a, b) => a.distance - b.distance) : [];
}
