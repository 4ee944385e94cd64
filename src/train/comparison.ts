// What training changed, on sentences that it did not see.
import { remember } from '../remember.ts';
import { overlap, type Span } from '../text/span.ts';
import type { Labelled } from './dataset.ts';
import { Scoreboard, spanKey, type Report } from './score.ts';

export interface ChangedSentence {
  text: string;
  gold: Span[];
  before: Span[];
  after: Span[];
  /** How many more spans are wrong or missed than before. */
  addedErrors: number;
}

/** A span counts in the row of its true label and the column of the label found at the same offsets. */
export interface Confusion {
  labels: string[];
  /** The last row and column stand for no entity. */
  counts: number[][];
}

export interface Comparison {
  sentences: number;
  /** Missing if training started from nothing. */
  before?: Report;
  after: Report;
  /** The new head against the old one's predictions, for the labels that the data does not mark. */
  unmarked: Report;
  confusion: Confusion;
  /** The worst changes first. */
  changed: ChangedSentence[];
}

/** Each sentence is scored only on the labels that it marks completely. */
export function scoreOn(sentences: Labelled[], predictions: Span[][]): Report {
  const scoreboard = new Scoreboard();
  sentences.forEach((sentence, i) => scoreboard.add(marked(sentence), marked(sentence, predictions[i])));
  return scoreboard.report();
}

export function compare(sentences: Labelled[], before: Span[][] | undefined, after: Span[][]): Comparison {
  const unmarked = new Scoreboard();
  const changed: ChangedSentence[] = [];
  sentences.forEach((sentence, i) => {
    const { text, entities: gold, complete } = sentence;
    const [old, now] = [before?.[i] ?? [], after[i]];
    // Where the data has another answer, as for 北京 in the dish 北京烤鸭, the old one is rightly gone.
    const isHeld = (span: Span): boolean =>
      !complete.includes(span.label) && !gold.some((mark) => overlap(mark, span));
    if (before) unmarked.add(old.filter(isHeld), now.filter(isHeld));
    if (!differences(old, now)) return;
    const errors = (spans: Span[]): number => differences(marked(sentence), marked(sentence, spans));
    changed.push({ text, gold, before: old, after: now, addedErrors: errors(now) - errors(old) });
  });
  return {
    sentences: sentences.length,
    before: before && scoreOn(sentences, before),
    after: scoreOn(sentences, after),
    unmarked: unmarked.report(),
    confusion: confusionOf(sentences, after),
    changed: changed.sort((a, b) => b.addedErrors - a.addedErrors),
  };
}

function marked({ entities, complete }: Labelled, spans = entities): Span[] {
  return spans.filter(({ label }) => complete.includes(label));
}

/** How many spans are in only one of the lists. */
function differences(a: Span[], b: Span[]): number {
  return 2 * new Set([...a, ...b].map(spanKey)).size - a.length - b.length;
}

function confusionOf(sentences: Labelled[], predictions: Span[][]): Confusion {
  const pairs = sentences.flatMap((sentence, i) => {
    const byPlace = new Map<string, (string | undefined)[]>();
    [marked(sentence), marked(sentence, predictions[i])].forEach((spans, side) => {
      for (const { start, end, label } of spans) remember(byPlace, `${start} ${end}`, () => [])[side] = label;
    });
    return [...byPlace.values()];
  });
  const labels = [...new Set(pairs.flat())].filter((label) => label !== undefined).sort();
  const counts = Array.from({ length: labels.length + 1 }, () => Array<number>(labels.length + 1).fill(0));
  const indexOf = (label?: string): number => (label === undefined ? labels.length : labels.indexOf(label));
  for (const [gold, found] of pairs) counts[indexOf(gold)][indexOf(found)]++;
  return { labels, counts };
}
