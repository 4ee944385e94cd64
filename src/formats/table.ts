// What CSV and xlsx share: rows in, and a row for each entity out.
import { quotedSpans } from './json-record.ts';
import type { Entries, Reading, ReadOptions, Report } from './types.ts';

export interface Sheet {
  name: string;
  rows: string[][];
}

export type Cell = string | number | undefined;

/** A table's rows, header first, in the groups in which they arrive. */
export type RowGroups = AsyncIterable<Cell[][]> | Iterable<Cell[][]>;

const filledCells = (row: string[]): string[] => row.filter((cell) => cell.trim());

export function readSheets(
  format: string,
  all: Sheet[],
  { column, verbatim }: ReadOptions,
  report: Report,
): Reading {
  const sheets = all
    .map(({ name, rows }) => ({ name, rows: rows.filter((row) => filledCells(row).length) }))
    .filter(({ rows }) => rows.length);
  const headings = [
    ...new Set(sheets.flatMap(({ rows }) => filledCells(rows[headerOf(rows)]).map((cell) => cell.trim()))),
  ];
  const texts = sheets.map(({ name, rows }) =>
    column === undefined
      ? rows.map((row) => (verbatim ? row : filledCells(row)).join('\t'))
      : cellsUnder(rows, column.trim(), (problem) => report({ place: name && `sheet ${name}`, ...problem })),
  );
  if (sheets.length && !texts.some(Boolean))
    throw new Error(`it has no column "${column}". Its columns are: ${headings.join(', ')}`);
  for (const { name } of sheets.filter((_, i) => !texts[i]))
    report({ place: `sheet ${name}`, fault: `It has no column "${column}"`, outcome: 'It is left out' });
  const entries = texts.flatMap((cells = []) => cells.map((text) => ({ text, entities: [] })));
  return { format, entries, columns: headings.length > 1 && !verbatim ? headings : undefined };
}

/** A title above the header fills fewer cells than it does. */
function headerOf(rows: string[][]): number {
  const widths = rows.slice(0, 20).map((row) => filledCells(row).length);
  return widths.indexOf(Math.max(...widths));
}

/** A heading's cells are those below it. A number that heads nothing takes the whole column. */
function cellsUnder(rows: string[][], column: string, report: Report): string[] | undefined {
  const isHeading = (cell: string): boolean => cell.trim().toLowerCase() === column.toLowerCase();
  const hasHeading = (row: string[] = []): boolean => row.some(isHeading);
  const isNumber = /^[1-9]\d{0,2}$/.test(column);
  let header = headerOf(rows);
  // In any other row, a number is data, such as an id.
  if (!hasHeading(rows[header])) header = isNumber ? -1 : rows.findIndex((row) => hasHeading(row));
  // A title may repeat the heading below it.
  if (header >= 0 && filledCells(rows[header]).length === 1 && hasHeading(rows[header + 1])) header++;
  const headed = header < 0 ? [] : rows[header].flatMap((cell, i) => (isHeading(cell) ? i : []));
  const index = headed.at(0) ?? (isNumber ? Number(column) - 1 : Infinity);
  const outcome = `The cells below it in column ${index + 1} are taken`;
  if (headed.length > 1) report({ fault: `The heading "${column}" stands ${headed.length} times`, outcome });
  else if (headed.length && isNumber)
    report({ fault: `"${column}" is a heading as well as a number`, outcome });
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
