// Scores the fields that are taken from resumes: npx tsx bench/resumes.ts dev|report|FILE.jsonl [--errors] [--from DIR]
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { inputFile } from '../src/cli/documents.ts';
import { tableOf } from '../src/cli/table.ts';
import { type Field, FIELDS, isList } from '../src/extract/resume/fields.ts';
import type { Resume } from '../src/extract/resume/sheet.ts';
import { withoutExtension } from '../src/formats/catalogue.ts';
import { readSource, unpackSource } from '../src/formats/read.ts';
import { createTagger } from '../src/node/index.ts';
import type { InputFile } from '../src/worker/read-files.ts';
import { readResumes, RESUME_MODELS } from '../src/worker/read-resumes.ts';

type Labelled = { file: string; text: string } & Record<Field, string | string[] | null>;

const { positionals, values: flags } = parseArgs({
  allowPositionals: true,
  options: {
    errors: { type: 'boolean' },
    // A folder of the same resumes in another format, such as PDF, under the same names.
    from: { type: 'string' },
  },
});

function readHalf(half = 'dev'): Labelled[] {
  const path = half.endsWith('.jsonl') ? half : new URL(`documents/resumes-${half}.jsonl`, import.meta.url);
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Labelled);
}

function fileOf({ file, text }: Labelled): InputFile | undefined {
  if (!flags.from) return { name: file, size: text.length, bytes: () => Promise.resolve(Buffer.from(text)) };
  const copy = readdirSync(flags.from).find((name) => withoutExtension(name) === withoutExtension(file));
  return copy ? inputFile(join(flags.from, copy)) : undefined;
}

async function extract(files: InputFile[]): Promise<Resume[]> {
  const tagger = await createTagger({ model: RESUME_MODELS });
  const reader = { read: readSource, unpack: unpackSource, end: () => undefined };
  const all: Resume[] = [];
  for await (const { resumes } of readResumes(files, reader, tagger)) all.push(...resumes);
  tagger.dispose();
  return all;
}

function score(field: Field, labelled: Labelled[], resumes: Resume[]): string[] {
  let [exact, correct, found, wanted] = [0, 0, 0, 0];
  labelled.forEach((gold, i) => {
    const expected = [gold[field] || []].flat();
    const given = resumes[i].fields[field].map(({ text }) => text);
    const missed = expected.filter((text) => !given.includes(text));
    const wrong = given.filter((text) => !expected.includes(text));
    if (!missed.length && !wrong.length) exact++;
    else if (flags.errors)
      console.log(`${gold.file} ${field}: missed [${missed.join()}], wrong [${wrong.join()}]`);
    correct += given.length - wrong.length;
    found += given.length;
    wanted += expected.length;
  });
  const percent = (part: number, whole: number): string => (whole ? ((100 * part) / whole).toFixed(1) : '-');
  return isList(field)
    ? ['', percent(correct, found), percent(correct, wanted), String(wanted), field]
    : [percent(exact, labelled.length), '', '', String(labelled.length), field];
}

const labelled = readHalf(positionals[0]).filter(fileOf);
const resumes = await extract(labelled.flatMap((gold) => fileOf(gold) ?? []));
const rows = FIELDS.map((field) => score(field, labelled, resumes));
console.log(tableOf([['accuracy', 'precision', 'recall', 'count', 'field'], ...rows]));
