import type { Crf } from '../model/networks/crf.ts';
import type { Span } from '../text/span.ts';
import { forbidBadEdges, spansOf } from '../text/tags.ts';
import type { Token } from '../text/tokenizer.ts';

export interface ScoredSpan extends Span {
  score: number;
}

export interface Decoder {
  crf: Crf;
  labels: string[];
}

/** One sentence's entities from one head's `scores` (tokens, tags), which it overwrites. */
export function decode({ crf, labels }: Decoder, scores: Float32Array, tokens: Token[]): ScoredSpan[] {
  forbidBadEdges(scores, tokens);
  const path = crf.bestPath(scores);
  const spans = spansOf(path);
  const probabilities = crf.probabilities(scores, path, spans);
  return spans.map(({ from, to, label }, i) => ({
    start: tokens[from].start,
    end: tokens[to - 1].end,
    label: labels[label],
    score: probabilities[i],
  }));
}

/** Joins several heads' spans for one sentence. Where they overlap, the likelier wins. */
export function mergeHeads(spansByHead: ScoredSpan[][], length: number): ScoredSpan[] {
  if (spansByHead.length === 1) return spansByHead[0];
  const taken = new Uint8Array(length);
  const kept: ScoredSpan[] = [];
  for (const span of spansByHead.flat().sort((a, b) => b.score - a.score)) {
    if (taken.subarray(span.start, span.end).includes(1)) continue;
    taken.fill(1, span.start, span.end);
    kept.push(span);
  }
  return kept.sort((a, b) => a.start - b.start);
}
