// BIOES tags. Tag 0 is outside; then each label has four: begin, inside, end and single.
import type { Token } from './tokenizer.ts';

/** An entity as a range of tokens, with its label's index. */
export interface TokenSpan {
  from: number;
  to: number;
  label: number;
}

const [BEGIN, INSIDE, END, SINGLE] = [0, 1, 2, 3];

const tagOf = (label: number, part: number): number => 1 + 4 * label + part;
const labelOf = (tag: number): number => (tag - 1) >> 2;
const partOf = (tag: number): number => (tag - 1) % 4;
const continues = (tag: number): boolean => partOf(tag) === INSIDE || partOf(tag) === END;
const leavesOpen = (tag: number): boolean => partOf(tag) === BEGIN || partOf(tag) === INSIDE;

export function tagCount(labels: number): number {
  return 1 + 4 * labels;
}

/** A label's tags that begin an entity, and those that go on with one. */
export function tagsOf(label: number): { opening: number[]; continuing: number[] } {
  return {
    opening: [tagOf(label, BEGIN), tagOf(label, SINGLE)],
    continuing: [tagOf(label, INSIDE), tagOf(label, END)],
  };
}

export function canFollow(previous: number, next: number): boolean {
  return leavesOpen(previous) ? continues(next) && labelOf(previous) === labelOf(next) : !continues(next);
}

export function canStartAt(tokens: readonly Token[], index: number): boolean {
  return tokens[index].kind === 'plain';
}

export function canEndAt(tokens: readonly Token[], index: number): boolean {
  return tokens[index].kind !== 'blank' && tokens[index + 1]?.kind !== 'joined';
}

/** Rules out, in `scores` (tokens, tags), each tag that would cut a word, rest on a blank or run off an end. */
export function forbidBadEdges(scores: Float32Array, tokens: readonly Token[]): void {
  const tags = scores.length / tokens.length;
  const last = tokens.length - 1;
  for (let i = 0; i <= last; i++) {
    const [mayStart, mayEnd] = [canStartAt(tokens, i), canEndAt(tokens, i)];
    if (mayStart && mayEnd && i > 0 && i < last) continue;
    for (let tag = 1; tag < tags; tag++) {
      const fitsLeft = continues(tag) ? i > 0 : mayStart;
      const fitsRight = leavesOpen(tag) ? i < last : mayEnd;
      if (!fitsLeft || !fitsRight) scores[i * tags + tag] = -Infinity;
    }
  }
}

/** A copy of `scores` that allows only `path`, except that an entity of an `unknown` label may stand wherever it has none. */
export function allowOnly(scores: Float32Array, path: Uint16Array, unknown: readonly number[]): Float32Array {
  const tags = scores.length / path.length;
  return scores.map((score, at) => {
    const [wanted, tag] = [path[Math.floor(at / tags)], at % tags];
    return tag === wanted || (!wanted && unknown.includes(labelOf(tag))) ? score : -Infinity;
  });
}

export function pathOf(spans: readonly TokenSpan[], length: number): Uint16Array {
  const path = new Uint16Array(length);
  for (const { from, to, label } of spans) {
    path.fill(tagOf(label, INSIDE), from, to);
    path[from] = tagOf(label, BEGIN);
    path[to - 1] = tagOf(label, to - from === 1 ? SINGLE : END);
  }
  return path;
}

/** The entities of a legal path. */
export function spansOf(path: Uint16Array): TokenSpan[] {
  const spans: TokenSpan[] = [];
  let from = 0;
  path.forEach((tag, i) => {
    if (!continues(tag)) from = i;
    if (tag && !leavesOpen(tag)) spans.push({ from, to: i + 1, label: labelOf(tag) });
  });
  return spans;
}
