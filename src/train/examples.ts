import { sentencesOf, type Sentence } from '../text/sentences.ts';
import type { Document, Span, Stretch } from '../text/span.ts';
import { canEndAt, canStartAt, type TokenSpan } from '../text/tags.ts';
import type { Token, Tokenizer } from '../text/tokenizer.ts';

/** A sentence as the trainer sees it. */
export interface Example {
  tokens: Token[];
  spans: TokenSpan[];
  /** Labels that may or may not occur outside `spans`. */
  unknown?: number[];
  /** Scores (tokens, tags) to stay close to, for the first of the head's tags. Only the finite ones count. */
  anchor?: Float32Array;
}

/** A longer sentence is cut between entities, so that a step's memory has a bound. */
const LONGEST_EXAMPLE = 1024;

/** Cuts a document where the tagger would. An entity across a cut leaves a part on each side. */
export function labelledSentences(document: Document): Document[] {
  return cutInto(document, sentencesOf(document.text));
}

/** Gives each of `sentences`, which are in order, the entities that lie in it. */
export function cutInto<S extends Stretch>(
  { entities }: { entities: S[] },
  sentences: Iterable<Sentence>,
): { text: string; entities: S[] }[] {
  let first = 0;
  return Array.from(sentences, (sentence) => {
    while (first < entities.length && entities[first].end <= sentence.start) first++;
    const inside: S[] = [];
    for (
      let i = first;
      i < entities.length && entities[i].start < sentence.start + sentence.text.length;
      i++
    ) {
      const { start, end } = entities[i];
      inside.push({
        ...entities[i],
        start: Math.max(start - sentence.start, 0),
        end: Math.min(end - sentence.start, sentence.text.length),
      });
    }
    return { text: sentence.text, entities: inside };
  });
}

export function examplesOf({ text, entities }: Document, tokenizer: Tokenizer, labels: string[]): Example[] {
  const tokens = tokenizer.tokenize(text);
  const known = entities.filter(({ label }) => labels.includes(label));
  return cutToLength({ tokens, spans: alignSpans(known, tokens, labels) });
}

/** Moves each edge to where the decoder could put it: off blanks, and out to the end of a word. */
function alignSpans(entities: Span[], tokens: Token[], labels: string[]): TokenSpan[] {
  const spans: TokenSpan[] = [];
  let free = 0;
  for (const { start, end, label } of entities) {
    let from = free;
    while (from < tokens.length && (tokens[from].end <= start || tokens[from].kind === 'blank')) from++;
    let to = from;
    while (to < tokens.length && tokens[to].start < end) to++;
    if (to === from) continue;
    if (tokens[to - 1].kind === 'blank') to--;
    while (!canStartAt(tokens, from)) from--;
    while (!canEndAt(tokens, to - 1)) to++;
    spans.push({ from, to, label: labels.indexOf(label) });
    free = to;
  }
  return spans;
}

function cutToLength({ tokens, spans }: Example): Example[] {
  const pieces: Example[] = [];
  for (let from = 0, next = 0; from < tokens.length;) {
    let to = Math.min(from + LONGEST_EXAMPLE, tokens.length);
    while (!canEndAt(tokens, to - 1)) to++;
    const inside: TokenSpan[] = [];
    for (; next < spans.length && spans[next].from < to; next++) {
      const span = spans[next];
      inside.push({ from: span.from - from, to: span.to - from, label: span.label });
      to = Math.max(to, span.to);
    }
    pieces.push({ tokens: tokens.slice(from, to), spans: inside });
    from = to;
  }
  return pieces;
}
