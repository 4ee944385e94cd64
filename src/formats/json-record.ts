// What the JSON formats share.
import * as v from 'valibot';
import { toCodePoints } from '../text/offsets.ts';
import type { GivenSpan } from './spans.ts';
import type { Entry, Report, Writer } from './types.ts';

export const Offset = v.pipe(v.number(), v.integer(), v.minValue(0));
export const Label = v.pipe(v.string(), v.nonEmpty());
export const JsonSpan = v.object({
  start: Offset,
  end: Offset,
  label: Label,
  text: v.optional(v.string()),
  score: v.optional(v.number()),
});
export const Complete = v.optional(v.array(v.string()));

/** One tool's form of a record. */
export interface Dialect {
  name: string;
  recognises(record: Record<string, unknown>): boolean;
  read(record: unknown, report: Report): Entry;
}

/** `json` is a value, or a function that parses one. */
export function check<Shape>(schema: v.GenericSchema<unknown, Shape>, json: unknown, example: string): Shape {
  try {
    return v.parse(schema, typeof json === 'function' ? (json as () => unknown)() : json);
  } catch (cause) {
    const path = v.isValiError(cause) && v.getDotPath(cause.issues[0]);
    const fault = `${path ? `"${path}": ` : ''}${(cause as Error).message}`;
    throw new Error(`${fault}. Each record should look like ${example}.`, { cause });
  }
}

/** The entities as most tools want them: in code points, each with its text. */
export function quotedSpans({ text, entities }: Entry): (GivenSpan & { text: string })[] {
  return toCodePoints(text, entities).map(({ start, end, label, score }, i) => ({
    start,
    end,
    label,
    text: text.slice(entities[i].start, entities[i].end),
    score: score && Number(score.toFixed(4)),
  }));
}

export function hasScores({ entities }: Entry): boolean {
  return entities.some(({ score }) => score !== undefined);
}

/** With no score to show that a record is unchecked, an empty `complete` says that it marks nothing for certain. */
export function uncheckedMark(entry: Entry): [] | undefined {
  return entry.checked === false && !hasScores(entry) ? [] : undefined;
}

export function lineWriter(toLine: (entry: Entry) => string): Writer {
  return async function* (entries) {
    for await (const entry of entries) yield `${toLine(entry)}\n`;
  };
}
