// Labels that a head on the base backbone gave, as far as they can be trusted.
import * as v from 'valibot';
import { readLines } from '../src/cli/input.ts';
import { fromJsonl } from '../src/formats/jsonl.ts';
import { isInside, overlap, type Document, type Span } from '../src/text/span.ts';

const SURE = 0.7;

const Scores = v.object({ entities: v.array(v.object({ score: v.number() })) });

/** A document with the entities that the tagger was not sure of. */
type Tagged = Document & { doubtful: Span[] };

/** What `zhuanming tag` wrote to `file`. */
export async function readTagged(file: string): Promise<Tagged[]> {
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

/**
 * People's Daily marks people well, but few organisations and no short forms, so only its people are taken as they
 * stand. Undefined where the tagger passes over one of its other marks, or has a doubt that it does not settle.
 */
export function reconcileDaily(gold: Document, tagged: Tagged): Document | undefined {
  const isMarked = (span: Span): boolean =>
    gold.entities.some((mark) => mark.label === span.label && isInside(span, mark) && isInside(mark, span));
  const isPartOfName = (person: Span): boolean =>
    tagged.entities.some((span) => span.label !== 'PER' && isInside(person, span) && !isInside(span, person));
  // Its shorter marks include the likes of 赵公, where MSRA has only the surname.
  const people = gold.entities.filter(
    (span) => span.label === 'PER' && !isPartOfName(span) && span.end - span.start > 2,
  );
  const found = tagged.entities.filter((span) => !people.some((person) => overlap(span, person)));
  const entities = [...people, ...found].sort((a, b) => a.start - b.start);
  if (found.some((span) => tagged.doubtful.includes(span) && !isMarked(span))) return undefined;
  if (gold.entities.some((mark) => !entities.some((span) => overlap(span, mark)))) return undefined;
  return { text: gold.text, entities };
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
export function reconcileCluener(gold: Document, tagged: Tagged): Document | undefined {
  const kept = gold.entities.flatMap((span) => {
    const label = CLUENER_LABELS[span.label];
    return label ? [{ ...span, label }] : [];
  });
  const works = gold.entities.filter(({ label }) => ['book', 'game', 'movie'].includes(label));
  const settled = [...kept, ...works];
  const added = tagged.entities.filter((span) => !settled.some((other) => isInside(span, other)));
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
