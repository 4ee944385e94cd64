// CLUENER's JSONL, whose ends are inclusive.
import * as v from 'valibot';
import { check, type Dialect, Offset } from './json-record.ts';
import { settleSpans } from './spans.ts';

const EXAMPLE = '{"text":"张三…","label":{"name":{"张三":[[0,1]]}}}';

const Cluener = v.object({
  text: v.string(),
  label: v.record(v.string(), v.record(v.string(), v.array(v.tuple([Offset, Offset])))),
});

export const cluener: Dialect = {
  name: 'CLUENER',
  recognises: ({ label }) => label instanceof Object && !Array.isArray(label),
  read(record, report) {
    const { text, label: labels } = check(Cluener, record, EXAMPLE);
    const spans = Object.entries(labels).flatMap(([label, mentions]) =>
      Object.entries(mentions).flatMap(([text, places]) =>
        places.map(([start, last]) => ({ start, end: last + 1, label, text })),
      ),
    );
    return { text, entities: settleSpans(text, spans, report) };
  },
};
