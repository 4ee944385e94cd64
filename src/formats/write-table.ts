// Records with the same keys, as a spreadsheet or as JSONL.
import type { TableOutput } from './catalogue.ts';

export interface Table {
  name: string;
  /** Each key's heading, in the order of the columns. JSONL has the keys themselves. */
  headings: Record<string, string>;
  records: Record<string, string | string[]>[];
}

/** Between the items of a list in one cell. */
export const LIST_SEPARATOR = '；';

export async function* writeTable(
  format: TableOutput,
  { name, headings, records }: Table,
): AsyncGenerator<string | Uint8Array> {
  if (format === 'jsonl') return yield* records.map((record) => `${JSON.stringify(record)}\n`);
  const rows = [
    Object.values(headings),
    ...records.map((record) => Object.keys(headings).map((key) => [record[key]].flat().join(LIST_SEPARATOR))),
  ];
  yield* format === 'csv'
    ? (await import('./csv.ts')).csvOf([rows])
    : (await import('./xlsx.ts')).xlsxOf(name, [rows]);
}
