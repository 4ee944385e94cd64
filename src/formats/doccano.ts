// doccano's JSONL. Its editor counts UTF-16 units.
import * as v from 'valibot';
import { check, type Dialect, Label, Offset } from './json-record.ts';
import { settleSpans } from './spans.ts';
import type { Entry } from './types.ts';

const EXAMPLE = '{"text":"…","label":[[0,2,"PER"]]}';

const Triples = v.optional(v.array(v.tuple([Offset, Offset, Label])), []);
const Doccano = v.object({
  text: v.string(),
  label: Triples,
  labels: Triples,
  entities: v.optional(v.array(v.object({ start_offset: Offset, end_offset: Offset, label: Label })), []),
});

/** A list of strings under `label` is a class of the whole text. */
const holdsSpans = (list: unknown): boolean => Array.isArray(list) && typeof list[0] !== 'string';

export const doccano: Dialect = {
  name: 'doccano',
  recognises: ({ label, labels, entities }) =>
    Array.isArray(entities) ? 'start_offset' in Object(entities[0]) : holdsSpans(label ?? labels),
  read(record, report) {
    const { text, label, labels, entities } = check(Doccano, record, EXAMPLE);
    const spans = [
      ...[...label, ...labels].map(([start, end, label]) => ({ start, end, label })),
      ...entities.map(({ start_offset: start, end_offset: end, label }) => ({ start, end, label })),
    ];
    return { text, entities: settleSpans(text, spans, report, 'UTF-16 units') };
  },
};

export function toDoccano({ text, entities }: Entry): string {
  return JSON.stringify({ text, label: entities.map(({ start, end, label }) => [start, end, label]) });
}
