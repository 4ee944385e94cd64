// The JSONL of spaCy and Prodigy. displaCy calls the list `ents`.
import * as v from 'valibot';
import { check, Complete, type Dialect, JsonSpan, quotedSpans, uncheckedMark } from './json-record.ts';
import { settleSpans } from './spans.ts';
import type { Entry } from './types.ts';

const EXAMPLE = '{"text":"…","spans":[{"start":0,"end":2,"label":"PER"}]}';

const Spans = v.optional(v.array(JsonSpan));
const Spacy = v.object({
  text: v.string(),
  spans: Spans,
  ents: Spans,
  complete: Complete,
  answer: v.optional(v.string(), 'accept'),
});

export const spacy: Dialect = {
  name: 'spaCy',
  recognises: ({ spans, ents }) => Array.isArray(spans ?? ents),
  read(record, report) {
    const { text, spans, ents, complete, answer } = check(Spacy, record, EXAMPLE);
    if (answer === 'accept')
      return {
        text,
        ...(complete && { complete }),
        entities: settleSpans(text, spans ?? ents ?? [], report),
      };
    report({ fault: `Its answer is "${answer}"`, outcome: 'Only its text is taken' });
    return { text, entities: [], checked: false };
  },
};

export function toSpacy(entry: Entry): string {
  return JSON.stringify({ text: entry.text, spans: quotedSpans(entry), complete: uncheckedMark(entry) });
}
