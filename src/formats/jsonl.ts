// Our own format: a document on each line, with offsets in code points.
import * as v from 'valibot';
import type { Marked } from '../text/span.ts';
import { check, Complete, type Dialect, JsonSpan, quotedSpans, uncheckedMark } from './json-record.ts';
import { settleSpans } from './spans.ts';
import type { Entry } from './types.ts';

const EXAMPLE = '{"text":"…","entities":[{"start":0,"end":2,"label":"PER"}]}';

const Text = v.object({ text: v.string() });
const Labelled = v.object({
  text: v.string(),
  complete: Complete,
  entities: v.array(JsonSpan),
});

export const jsonl: Dialect = {
  name: 'JSONL',
  recognises: (record) => 'entities' in record,
  read(record, report) {
    const { text, entities, complete } = check(Labelled, record, EXAMPLE);
    return { text, ...(complete && { complete }), entities: settleSpans(text, entities, report) };
  },
};

/** One record, without a line break. */
export function toJsonl(entry: Entry): string {
  const { file, text, complete } = entry;
  return JSON.stringify({
    file,
    text,
    entities: quotedSpans(entry),
    complete: uncheckedMark(entry) ?? complete,
  });
}

/** The text of a record, whatever else it holds. */
export function textOfRecord(record: unknown): string {
  return check(Text, record, '{"text":"…"}').text;
}

export function textFromJsonl(line: string): string {
  return textOfRecord(() => JSON.parse(line) as unknown);
}

/** For data that must be right: it refuses what a file's reader would settle, and drops scores. */
export function fromJsonl(line: string): Marked {
  const entry = jsonl.read(
    () => JSON.parse(line) as unknown,
    ({ fault }) => {
      throw new Error(`${fault}.`);
    },
  );
  return { ...entry, entities: entry.entities.map(({ start, end, label }) => ({ start, end, label })) };
}
