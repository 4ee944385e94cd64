// What CSV and xlsx share: rows in, and a row for each entity out.
import { quotedSpans } from './json-record.ts';
import type { Entries, Reading, ReadOptions, Report } from './types.ts';

export interface Sheet {
  name: string;
  rows: string[][];
}

export type Cell = string | number | undefined;

const filledCells = (row: string[]): string[] => row.filter((cell) => cell.trim());

export function readSheets(format: string, all: Sheet[], { column }: ReadOptions, report: Report): Reading {
  const sheets = all
    .map(({ name, rows }) => ({ name, rows: rows.filter((row) => filledCells(row).length) }))
    .filter(({ rows }) => rows.length);
  const headings = [...new Set(sheets.flatMap(({ rows }) => headingsOf(rows)))];
  const texts = sheets.map(({ rows }) =>
    column === undefined ? rows.map((row) => filledCells(row).join('\t')) : cellsUnder(rows, column.trim()),
  );
  if (sheets.length && !texts.some(Boolean))
    throw new Error(`it has no column "${column}". Its columns are: ${headings.join(', ')}`);
  for (const { name } of sheets.filter((_, i) => !texts[i]))
    report({ place: `sheet ${name}`, fault: `It has no column "${column}"`, outcome: 'It is left out' });
  const entries = texts.flatMap((cells = []) => cells.map((text) => ({ text, entities: [] })));
  return { format, entries, columns: headings.length > 1 ? headings : undefined };
}

/** A title above the header fills fewer cells than it does. */
function headingsOf(rows: string[][]): string[] {
  const top = rows.slice(0, 20).map(filledCells);
  return top.reduce((widest, row) => (row.length > widest.length ? row : widest)).map((cell) => cell.trim());
}

/** A heading's cells are those below it. A number takes the whole column, for a table with no header. */
function cellsUnder(rows: string[][], column: string): string[] | undefined {
  const isHeading = (cell: string): boolean => cell.trim().toLowerCase() === column.toLowerCase();
  const isNumber = /^[1-9]\d{0,2}$/.test(column);
  const header = isNumber ? -1 : rows.findIndex((row) => row.some(isHeading));
  const index = isNumber ? Number(column) - 1 : (rows[header]?.findIndex(isHeading) ?? Infinity);
  if (!rows.some(({ length }) => index < length)) return undefined;
  return rows.slice(header + 1).map((row) => row[index]?.trim() ?? '');
}

/** The header, and then each record's rows. Records are numbered from 1 within their file. */
export async function* entityRows(entries: Entries): AsyncGenerator<Cell[][]> {
  yield [['file', 'record', 'label', 'text', 'start', 'end', 'score']];
  let file: string | undefined;
  let record = 0;
  for await (const entry of entries) {
    record = entry.file === file ? record + 1 : 1;
    file = entry.file;
    yield quotedSpans(entry).map(({ label, text, start, end, score }) => [
      file,
      record,
      label,
      text,
      start,
      end,
      score,
    ]);
  }
}
