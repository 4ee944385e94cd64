// Labels that a head on the base backbone gave, as far as they can be trusted.
import * as v from 'valibot';
import { readLines } from '../src/cli/input.ts';
import { fromJsonl } from '../src/formats/jsonl.ts';
import type { Document, Span } from '../src/text/span.ts';
import { overlap } from './corpora.ts';

const SURE = 0.7;

const Scores = v.object({ entities: v.array(v.object({ score: v.number() })) });

/** What `zhuanming tag` wrote to `file`, each document with the entities that it was not sure of. */
export async function readTagged(file: string): Promise<(Document & { doubtful: Span[] })[]> {
  const documents = [];
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      const document = fromJsonl(line);
      const { entities } = v.parse(Scores, JSON.parse(line));
      documents.push({ ...document, doubtful: document.entities.filter((_, i) => entities[i].score < SURE) });
    }
  }
  return documents;
}

const CLUENER_LABELS: Partial<Record<string, string>> = {
  name: 'PER',
  company: 'ORG',
  government: 'ORG',
  organization: 'ORG',
};

const CONTEST = /^.[超甲乙冠]$|[杯赛]$/;

/**
 * CLUENER marks few places and draws them differently, so those come from the tagger, as do names that it
 * passes over. Undefined where the two cannot be reconciled.
 */
export function reconcileCluener(
  gold: Document,
  tagged: Document & { doubtful: Span[] },
): Document | undefined {
  const kept = gold.entities.flatMap((span) => {
    const label = CLUENER_LABELS[span.label];
    return label ? [{ ...span, label }] : [];
  });
  const works = gold.entities.filter(({ label }) => ['book', 'game', 'movie'].includes(label));
  const settled = [...kept, ...works];
  const added = tagged.entities.filter(
    (span) => !settled.some(({ start, end }) => start <= span.start && span.end <= end),
  );
  const isUnsafe = (span: Span): boolean =>
    tagged.doubtful.includes(span) || settled.some((other) => overlap(span, other));
  const isSeenAs = (span: Span, label: string): boolean =>
    tagged.entities.some((other) => other.label === label && overlap(span, other));
  // These labels also cover contests, common nouns and players' handles, which the tagger rightly passes over.
  const isDisputed = (span: Span): boolean => {
    const mention = gold.text.slice(span.start, span.end);
    if (span.label === 'address' || span.label === 'scene') return !isSeenAs(span, 'LOC');
    if (span.label === 'government' || span.label === 'organization')
      return !isSeenAs(span, 'ORG') || CONTEST.test(mention);
    if (span.label === 'company') return /(公司|银行)$/.test(mention) && !isSeenAs(span, 'ORG');
    return span.label === 'name' && /\w/.test(mention) && !isSeenAs(span, 'PER');
  };
  if (added.some(isUnsafe) || gold.entities.some(isDisputed)) return undefined;
  return { text: gold.text, entities: [...kept, ...added].sort((a, b) => a.start - b.start) };
}
