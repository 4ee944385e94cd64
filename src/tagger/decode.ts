import type { Crf } from '../model/networks/crf.ts';
import type { Span } from '../text/span.ts';
import { forbidBadEdges, spansOf, tagsOf } from '../text/tags.ts';
import type { Token } from '../text/tokenizer.ts';

export interface ScoredSpan extends Span {
  score: number;
}

export interface Decoder {
  crf: Crf;
  labels: string[];
}

export interface Decoded {
  spans: ScoredSpan[];
  /** The probability that these are all the sentence's entities, and that each is right. */
  score: number;
}

/** One sentence's entities from one head's `scores` (tokens, tags), which it overwrites. */
export function decode({ crf, labels }: Decoder, scores: Float32Array, tokens: Token[]): Decoded {
  forbidBadEdges(scores, tokens);
  const path = crf.bestPath(scores);
  const spans = spansOf(path);
  const [score, ...probabilities] = crf.probabilities(scores, path, [{ from: 0, to: path.length }, ...spans]);
  return {
    score,
    spans: spans.map(({ from, to, label }, i) => ({
      start: tokens[from].start,
      end: tokens[to - 1].end,
      label: labels[label],
      score: probabilities[i],
    })),
  };
}

/** For each label that is wanted of a head, the probabilities from which a token counts as bearing it. */
export type Thresholds = Record<string, number[]>;

/**
 * For a caller to whom a miss costs more than a false alarm: the runs of tokens that pass each threshold, whether
 * or not the best path has them. Runs may overlap or repeat. A run's score is its least likely token's.
 */
export function possibleSpans(
  { crf, labels }: Decoder,
  scores: Float32Array,
  tokens: Token[],
  thresholds: Thresholds,
): ScoredSpan[] {
  forbidBadEdges(scores, tokens);
  const marginals = crf.marginals(scores);
  const spans: ScoredSpan[] = [];
  const wanted = labels.flatMap((label, index) =>
    (thresholds[label] ?? []).map((threshold) => ({ label, threshold, ...tagsOf(index) })),
  );
  for (const { label, threshold, opening, continuing } of wanted) {
    let run: ScoredSpan | undefined;
    tokens.forEach(({ start, end, kind }, i) => {
      const sum = (tags: number[]): number =>
        tags.reduce((all, tag) => all + marginals[i * crf.tags + tag], 0);
      const [opens, continues] = [sum(opening), sum(continuing)];
      const score = opens + continues;
      if (score < threshold) run = undefined;
      else if (kind === 'blank') return;
      else if (run && continues >= opens) Object.assign(run, { end, score: Math.min(run.score, score) });
      else spans.push((run = { start, end, label, score }));
    });
  }
  return spans;
}

/** Joins several heads' spans for one sentence. Where they overlap, the likelier wins. */
export function mergeHeads(byHead: Decoded[], length: number): Decoded {
  if (byHead.length === 1) return byHead[0];
  const taken = new Uint8Array(length);
  const kept: ScoredSpan[] = [];
  for (const span of byHead.flatMap(({ spans }) => spans).sort((a, b) => b.score - a.score)) {
    if (taken.subarray(span.start, span.end).includes(1)) continue;
    taken.fill(1, span.start, span.end);
    kept.push(span);
  }
  return {
    spans: kept.sort((a, b) => a.start - b.start),
    score: Math.min(...byHead.map(({ score }) => score)),
  };
}
