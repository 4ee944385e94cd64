// Reads an element's text as a reader sees it, and keeps the way back to its nodes.
import { sentencesOf } from '../text/sentences.ts';

/** A stretch of one text node. */
export interface Piece {
  node: Text;
  /** Where it begins in its node, */
  offset: number;
  /** and in the element's `textContent`. */
  start: number;
  text: string;
}

/** Whole sentences of one block, which may run across inline tags. */
export interface Passage {
  text: string;
  pieces: Piece[];
}

/** Short enough that the part of a long block which is in view can go first. */
const PASSAGE_LENGTH = 300;

/** Their text is not prose on the page, or they mark it themselves. */
const SKIPPED = 'script, style, noscript, textarea, select, rt, rp, zhuanming-text';

export function passagesOf(element: Element): Passage[] {
  return blocksOf(element).flatMap((pieces) => {
    const passages: Passage[] = [];
    const text = pieces.map((piece) => piece.text).join('');
    const slice = slicer(pieces);
    let from = 0;
    const cut = (to: number): void => {
      const part = text.slice(from, to);
      if (part.trim()) passages.push({ text: part, pieces: slice(from, to) });
      from = to;
    };
    for (const { start } of sentencesOf(text)) if (start - from >= PASSAGE_LENGTH) cut(start);
    cut(text.length);
    return passages;
  });
}

/** Gives the pieces that hold a stretch of the text that `pieces` make together. Stretches must come in order. */
export function slicer(pieces: Piece[]): (from: number, to: number) => Piece[] {
  let [first, passed] = [0, 0];
  return (from, to) => {
    while (first < pieces.length && passed + pieces[first].text.length <= from)
      passed += pieces[first++].text.length;
    const sliced: Piece[] = [];
    for (let next = first, reached = passed; next < pieces.length && reached < to; next++) {
      const { node, offset, start, text } = pieces[next];
      const skipped = Math.max(from - reached, 0);
      const kept = text.slice(skipped, to - reached);
      if (kept) sliced.push({ node, offset: offset + skipped, start: start + skipped, text: kept });
      reached += text.length;
    }
    return sliced;
  };
}

/** All of an element's `textContent`, hidden or not. */
export function allPieces(element: Element): Piece[] {
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const pieces: Piece[] = [];
  for (let start = 0, node; (node = walker.nextNode() as Text | null); start += node.length)
    pieces.push({ node, offset: 0, start, text: node.data });
  return pieces;
}

/** Between the start of the first piece and the end of the last. */
export function boundsOf(pieces: Piece[]): StaticRangeInit {
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  return {
    startContainer: first.node,
    startOffset: first.offset,
    endContainer: last.node,
    endOffset: last.offset + last.text.length,
  };
}

/** A line break that is only in the source would end a sentence that the reader sees whole. */
export function asShown(text: string, { whiteSpace }: CSSStyleDeclaration): string {
  return ['normal', 'nowrap'].includes(whiteSpace) ? text.replace(/[\r\n]/g, ' ') : text;
}

function blocksOf(root: Element): Piece[][] {
  const blocks: Piece[][] = [[]];
  let start = 0;
  const visit = (element: Element): void => {
    const style = getComputedStyle(element);
    const { display, visibility } = style;
    // `display: contents` has no box of its own, which counts as invisible.
    if (element.matches(SKIPPED) || (display !== 'contents' && !element.checkVisibility())) {
      start += element.textContent.length;
      return;
    }
    const breaks = element.matches('br, img') || !['inline', 'contents', 'ruby'].includes(display);
    const shown = visibility === 'visible' && !element.matches('details:not([open])');
    if (breaks) blocks.push([]);
    for (const child of element.childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element);
      if (child.nodeType !== Node.TEXT_NODE) continue;
      const node = child as Text;
      if (shown) blocks[blocks.length - 1].push({ node, offset: 0, start, text: asShown(node.data, style) });
      start += node.length;
    }
    if (breaks) blocks.push([]);
  };
  visit(root);
  return blocks;
}
