// Our own format: a document on each line, with offsets in code points.
import * as v from 'valibot';
import { codePointLength, fromCodePoints, toCodePoints } from '../text/offsets.ts';
import type { Entity, Marked, Span } from '../text/span.ts';

const LABELLED_EXAMPLE = '{"text":"…","entities":[{"start":0,"end":2,"label":"PER"}]}';

const Offset = v.pipe(v.number(), v.integer(), v.minValue(0));
const Text = v.object({ text: v.string() });
const Labelled = v.object({
  text: v.string(),
  complete: v.optional(v.array(v.string())),
  entities: v.array(
    v.object({
      start: Offset,
      end: Offset,
      label: v.pipe(v.string(), v.nonEmpty()),
      text: v.optional(v.string()),
    }),
  ),
});

const Scored = v.object({ entities: v.optional(v.array(v.object({ score: v.optional(v.unknown()) }))) });

export function isJsonl(file: string): boolean {
  return /\.(jsonl|ndjson)(\.gz)?$/i.test(file);
}

/** One record, without a line break. */
export function toJsonl({ text, entities, complete }: Marked<Span & Partial<Entity>>): string {
  const records = toCodePoints(text, entities).map(({ start, end, label, score }, i) => ({
    start,
    end,
    label,
    text: text.slice(entities[i].start, entities[i].end),
    score: score && Number(score.toFixed(4)),
  }));
  return JSON.stringify({ text, entities: records, complete });
}

/** The text of a record, whatever else it holds. */
export function textFromJsonl(line: string): string {
  return parse(Text, line, '{"text":"…"}').text;
}

/** Who gave a record its entities, if it has any. Only a model's carry a score. */
export function labellerOf(line: string): 'person' | 'model' | undefined {
  const { entities = [] } = parse(Scored, line, LABELLED_EXAMPLE);
  if (!entities.length) return undefined;
  return entities.some(({ score }) => score !== undefined) ? 'model' : 'person';
}

export function fromJsonl(line: string): Marked {
  const { text, entities, complete } = parse(Labelled, line, LABELLED_EXAMPLE);
  const length = codePointLength(text);
  entities.sort((a, b) => a.start - b.start);
  entities.forEach((span, i) => {
    if (span.end <= span.start)
      throw new Error(`${describe(span)} is empty. "end" is exclusive: make it larger than "start".`);
    if (span.end > length) {
      throw new Error(
        `${describe(span)} ends past the text's ${length} characters. Count offsets in code points.`,
      );
    }
    if (i && span.start < entities[i - 1].end) {
      throw new Error(`${describe(span)} overlaps ${describe(entities[i - 1])}. Keep one of them.`);
    }
  });
  return {
    text,
    ...(complete && { complete }),
    entities: fromCodePoints(text, entities).map(({ start, end, label, text: quoted }, i) => {
      const found = text.slice(start, end);
      if (quoted !== undefined && quoted !== found) {
        throw new Error(
          `${describe(entities[i])} covers "${found}" but quotes "${quoted}". Count offsets in code points, with "end" exclusive.`,
        );
      }
      return { start, end, label };
    }),
  };
}

function describe({ label, start, end }: Span): string {
  return `${label} [${start},${end})`;
}

function parse<Record>(schema: v.GenericSchema<Record>, line: string, example: string): Record {
  try {
    return v.parse(schema, JSON.parse(line));
  } catch (cause) {
    const path = v.isValiError(cause) && v.getDotPath(cause.issues[0]);
    const fault = `${path ? `"${path}": ` : ''}${(cause as Error).message}`;
    throw new Error(`${fault}. Each line should look like ${example}.`, { cause });
  }
}
