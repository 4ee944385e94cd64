// Resumes as the rows of a spreadsheet, each with its status.
import type { Table } from '../../formats/write-table.ts';
import { byField, type Field, FIELDS, type Fields, isList } from './fields.ts';

export interface Resume {
  file: string;
  text: string;
  fields: Fields;
  /** Why the file could not be read. */
  failure?: string;
  /** What was wrong with a file that was read all the same. */
  problems: string[];
}

export const COLUMNS = ['file', ...FIELDS, 'status'] as const;

export type Column = (typeof COLUMNS)[number];

export interface SheetWords {
  sheet: string;
  columns: Record<Column, string>;
  ok: string;
  failed: (cause: string) => string;
  missing: (columns: string[]) => string;
  duplicate: (file: string) => string;
}

export function statusesOf(resumes: Resume[], words: SheetWords): string[] {
  const firstFiles = new Map<string, string>();
  return resumes.map((resume) => {
    const { file, fields, failure, problems } = resume;
    if (failure) return words.failed(failure);
    const marks = identifyingMarks(resume);
    const original = marks.map((mark) => firstFiles.get(mark)).find(Boolean);
    for (const mark of marks) if (!firstFiles.has(mark)) firstFiles.set(mark, original ?? file);
    const missing = FIELDS.filter((field) => !fields[field].length).map((field) => words.columns[field]);
    const notes = [
      original && words.duplicate(original),
      missing.length && words.missing(missing),
      ...problems,
    ];
    return notes.filter(Boolean).join('; ') || words.ok;
  });
}

/** A name alone is shared by strangers, and a phone or an address alone by an agency's candidates. */
function identifyingMarks({ text, fields: { name, phone, email } }: Resume): string[] {
  return [text, ...[...phone, ...email].map((contact) => `${name[0]?.text} ${contact.text.toLowerCase()}`)];
}

export function tableOfResumes(resumes: Resume[], words: SheetWords): Table {
  const statuses = statusesOf(resumes, words);
  return {
    name: words.sheet,
    headings: Object.fromEntries(COLUMNS.map((column) => [column, words.columns[column]])),
    records: resumes.map(({ file, fields }, i) => ({
      file,
      ...byField((field) => cellOf(fields, field)),
      status: statuses[i],
    })),
  };
}

function cellOf(fields: Fields, field: Field): string | string[] {
  const texts = fields[field].map(({ text }) => text);
  return isList(field) ? texts : (texts[0] ?? '');
}

/** For scripts: the headings are the JSONL keys, and a status begins with a fixed word. */
export const PLAIN_WORDS: SheetWords = {
  sheet: 'Resumes',
  columns: { file: 'file', ...byField((field) => field), status: 'status' },
  ok: 'ok',
  failed: (cause) => `failed: ${cause}`,
  missing: (columns) => `missing: ${columns.join(', ')}`,
  duplicate: (file) => `duplicate of ${file}`,
};
