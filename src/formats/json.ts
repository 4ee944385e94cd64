// A file of JSON records, one a line or in a list. Each record shows which tool it is from.
import * as v from 'valibot';
import { cluener } from './cluener.ts';
import { doccano } from './doccano.ts';
import { LINE_END } from '../text/sentences.ts';
import { check } from './json-record.ts';
import { jsonl, textOfRecord } from './jsonl.ts';
import { labelStudio } from './label-studio.ts';
import { at } from './problems.ts';
import { spacy } from './spacy.ts';
import type { Entry, Reading, Report } from './types.ts';

const DIALECTS = [labelStudio, doccano, jsonl, spacy, cluener];

export function looksLikeJson(text: string): boolean {
  const opening = text.slice(0, 10_000);
  return (
    /^\s*(\[\s*)?\{\s*"/.test(opening) && /"(text|annotations|completions|predictions)"\s*:/.test(opening)
  );
}

export function readJson(text: string, report: Report): Reading {
  let format: string | undefined;
  const entries = recordsIn(text).map(([place, json]) =>
    at(place, report, (report): Entry => {
      const record = check(v.looseObject({}), json, '{"text":"…"}');
      const dialect = DIALECTS.find((candidate) => candidate.recognises(record));
      if (!dialect) return { text: textOfRecord(record), entities: [], checked: false };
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

function hasScores({ entities }: Entry): boolean {
  return entities.some(({ score }) => score !== undefined);
}

function recordsIn(text: string): [place: string, json: unknown][] {
  if (/^\s*(\[|\{\s*[\r\n])/.test(text))
    return [JSON.parse(text) as unknown].flat().map((record, i) => [`record ${i + 1}`, record]);
  return text
    .split(LINE_END)
    .flatMap((line, i): [string, unknown][] =>
      line.trim() ? [[`line ${i + 1}`, () => JSON.parse(line) as unknown]] : [],
    );
}
