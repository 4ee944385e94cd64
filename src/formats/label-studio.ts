// Label Studio's JSON: a list of tasks, with people's annotations apart from models' predictions.
import * as v from 'valibot';
import { check, type Dialect, Label, Offset, quotedSpans } from './json-record.ts';
import { settleSpans } from './spans.ts';
import type { Writer } from './types.ts';

const EXAMPLE =
  '{"data":{"text":"…"},"annotations":[{"result":[{"type":"labels","value":{"start":0,"end":2,"labels":["PER"]}}]}]}';

const Region = v.object({
  type: v.literal('labels'),
  score: v.nullish(v.number()),
  value: v.object({
    start: Offset,
    end: Offset,
    text: v.optional(v.string()),
    labels: v.pipe(v.array(Label), v.nonEmpty()),
  }),
});
const Other = v.object({ type: v.pipe(v.string(), v.notValue('labels')) });
const Attempt = v.object({
  was_cancelled: v.optional(v.boolean()),
  score: v.nullish(v.number()),
  result: v.array(v.variant('type', [Region, Other])),
});
/** An export may name an attempt by its id alone. */
const Attempts = v.optional(v.array(v.union([Attempt, v.number()])), []);
const Task = v.object({
  data: v.record(v.string(), v.unknown()),
  annotations: Attempts,
  completions: Attempts,
  predictions: Attempts,
});

export const labelStudio: Dialect = {
  name: 'Label Studio',
  recognises: ({ data, text }) => data instanceof Object && text === undefined,
  read(record, report) {
    const { data, annotations, completions, predictions } = check(Task, record, EXAMPLE);
    const [people, models] = [[...annotations, ...completions], predictions].map((attempts) =>
      attempts.filter((attempt) => typeof attempt !== 'number').filter((attempt) => !attempt.was_cancelled),
    );
    if (people.length > 1)
      report({ fault: `It has ${people.length} annotations`, outcome: 'The last is taken' });
    const checked = people.length > 0;
    const taken = people.at(-1) ?? models.at(-1);
    const spans = (taken?.result ?? [])
      .filter((result) => 'value' in result)
      .flatMap(({ value: { labels, ...span }, score }) =>
        // A region that a person accepted keeps the score of the prediction that it came from.
        labels.map((label) => ({
          ...span,
          label,
          score: checked ? undefined : (score ?? taken?.score ?? undefined),
        })),
      );
    const text = textIn(data);
    return { text, entities: settleSpans(text, spans, report), checked };
  },
};

/** A project names its own field. */
function textIn(data: Record<string, unknown>): string {
  if (typeof data.text === 'string') return data.text;
  const texts = Object.values(data).filter((value) => typeof value === 'string');
  if (texts.length === 1) return texts[0];
  throw new Error(
    `Its "data" has no "text", but ${Object.keys(data).join(', ')}. Rename the labelled field.`,
  );
}

export const writeLabelStudio: Writer = async function* (entries) {
  let separator = '';
  yield '[';
  for await (const entry of entries) {
    const result = quotedSpans(entry).map(({ label, score, ...span }, i) => ({
      id: `r${i}`,
      from_name: 'label',
      to_name: 'text',
      type: 'labels',
      value: { ...span, labels: [label] },
      score,
    }));
    const { text, file, checked } = entry;
    const task = { data: { text, file }, [checked ? 'annotations' : 'predictions']: [{ result }] };
    yield `${separator}\n${JSON.stringify(task)}`;
    separator = ',';
  }
  yield '\n]\n';
};
