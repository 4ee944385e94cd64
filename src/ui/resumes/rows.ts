// The page's resumes, which the user may correct. A row is never changed, so that the table redraws only new ones.
import { type Field, FIELDS, type Fields, isList, type Value } from '../../extract/resume/fields.ts';
import type { Resume } from '../../extract/resume/sheet.ts';

export interface Row extends Resume {
  /** The fields as they were extracted. */
  found: Fields;
}

export function isCorrected({ fields, found }: Row, among: Field[] = FIELDS): boolean {
  return among.some((field) => typedForm(fields[field]) !== typedForm(found[field]));
}

export function typedForm(values: Value[]): string {
  return values.map(({ text }) => text).join('\n');
}

/** `typed` has a value on each line. */
export function corrected(row: Row, field: Field, typed: string): Row {
  const lines = typed.split('\n').flatMap((line) => line.trim() || []);
  const texts = isList(field) || !lines.length ? new Set(lines) : [lines.join(' ')];
  const values = Array.from(texts, (text): Value => {
    const start = row.text.indexOf(text);
    const place = start < 0 ? undefined : { start, end: start + text.length };
    return row.found[field].find((value) => value.text === text) ?? { text, place };
  });
  return { ...row, fields: { ...row.fields, [field]: values } };
}

/** A file that was among the `earlier` ones keeps its row and its corrections. */
export function newRows(resumes: Resume[], earlier: Resume[]): Row[] {
  const isKnown = ({ file, text }: Resume): boolean =>
    earlier.some((row) => row.file === file && row.text === text);
  return resumes.filter((resume) => !isKnown(resume)).map((resume) => ({ ...resume, found: resume.fields }));
}
