// A file of JSON records, one a line or in a list. Each record shows which tool it is from.
import * as v from 'valibot';
import { cluener } from './cluener.ts';
import { doccano } from './doccano.ts';
import { LINE_END } from '../text/sentences.ts';
import { check, hasScores } from './json-record.ts';
import { jsonl, textOfRecord } from './jsonl.ts';
import { labelStudio } from './label-studio.ts';
import { at } from './problems.ts';
import { spacy } from './spacy.ts';
import type { Entry, Reading, Report } from './types.ts';

const DIALECTS = [labelStudio, doccano, jsonl, spacy, cluener];

/** A list, or a record set out over several lines. */
const ONE_VALUE = /^\s*(\[|\{\s*[\r\n])/;
const Spanlike = v.union([
  v.tuple([v.number(), v.number(), v.string()]),
  ...['start', 'start_offset', 'startOffset', 'start_idx', 'begin', 'offset'].map((key) =>
    v.object({ [key]: v.nonOptional(v.unknown()) }),
  ),
]);
const JsonMinRegion = v.object({ start: v.number(), labels: v.array(v.string()) });

/** All of it must be JSON, since prose may open with an example. */
export function looksLikeJson(text: string): boolean {
  const opening = text.slice(0, 10_000);
  if (
    !/^\s*(\[\s*)?\{\s*"/.test(opening) ||
    !/"(text|annotations|completions|predictions)"\s*:/.test(opening)
  )
    return false;
  return ONE_VALUE.test(text)
    ? v.safeParse(v.pipe(v.string(), v.parseJson()), text).success
    : text.split(LINE_END).every((line) => /^(\{.*\})?$/s.test(line.trim()));
}

export function readJson(text: string, report: Report): Reading {
  let format: string | undefined;
  const entries = recordsIn(text).map(([place, json]) =>
    at(place, report, (report): Entry => {
      const record = check(v.looseObject({}), json, '{"text":"…"}');
      if (fieldListing(JsonMinRegion, record))
        throw new Error("This is Label Studio's JSON-MIN. In Label Studio, export as JSON");
      const dialect = DIALECTS.find((candidate) => candidate.recognises(record));
      if (!dialect) {
        const field = fieldListing(Spanlike, record);
        if (field)
          report({ fault: `Its "${field}" are of no known format`, outcome: 'Only its text is taken' });
        return { text: textOfRecord(record), entities: [], checked: false };
      }
      const entry = dialect.read(record, report);
      if (!format || entry.entities.length) format = dialect.name;
      return entry;
    }),
  );
  // Where a model has been at work, a record with no scores may only be one in which it found nothing.
  const isModels = entries.some(hasScores);
  for (const entry of entries)
    entry.checked ??= !hasScores(entry) && (entry.complete ? entry.complete.length > 0 : !isModels);
  return { format: format ?? jsonl.name, entries };
}

function fieldListing(item: v.GenericSchema, record: Record<string, unknown>): string | undefined {
  return Object.entries(record).find(([, list]) => Array.isArray(list) && v.is(item, list[0]))?.[0];
}

function recordsIn(text: string): [place: string, json: unknown][] {
  if (ONE_VALUE.test(text))
    return [JSON.parse(text) as unknown].flat().map((record, i) => [`record ${i + 1}`, record]);
  return text
    .split(LINE_END)
    .flatMap((line, i): [string, unknown][] =>
      line.trim() ? [[`line ${i + 1}`, () => JSON.parse(line) as unknown]] : [],
    );
}
