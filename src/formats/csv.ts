import Papa from 'papaparse';
import { LINE_END } from '../text/sentences.ts';
import { Refusal } from './problems.ts';
import { type Cell, entityRows, readSheets, type RowGroups } from './table.ts';
import type { Reading, ReadOptions, Report, Writer } from './types.ts';

/** Excel's way to name the delimiter. */
const HINT = /^sep=(.)\n/i;
const FORMULA = /^[=+\-@\t\r]/;
/** As a number, it would lose its leading zero or be shown as 1.38E+10. */
const LONG_NUMBER = /^(0\d+|\d{8,})$/;

export function readCsv(saved: string, isTsv: boolean, options: ReadOptions, report: Report): Reading {
  // Papa takes one kind of line end for the whole file.
  const lines = saved.split(LINE_END).join('\n');
  const text = lines.replace(HINT, '\n');
  const delimiter = HINT.exec(lines)?.[1] ?? (isTsv ? '\t' : delimiterOf(text));
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  if (errors.length && !isTsv) {
    const line = text.slice(0, errors[0].index).split('\n').length;
    throw new Refusal(`line ${line}`, `${errors[0].message}. Write a quote inside a quoted cell twice`);
  }
  // Many programs write TSV with no quoting, so that a quote is just a character.
  const rows = errors.length ? text.split('\n').map((line) => line.split(delimiter)) : data;
  rows.forEach((row, i) => {
    if (delimiter === '\t' && row.some((cell) => cell.includes('\n') && cell.includes('\t')))
      report({
        place: `row ${i + 1}`,
        fault: 'A quoted cell spans lines and holds a tab',
        outcome: 'It is read as one cell. If those lines are rows, remove the quotes',
      });
  });
  return readSheets(isTsv ? 'TSV' : 'CSV', [{ name: '', rows }], options, report);
}

/** That which cuts the most rows. Papa's own guess fails on two columns under a title. */
function delimiterOf(text: string): string {
  const rowsCut = (delimiter: string): number =>
    Papa.parse<string[]>(text, { delimiter, preview: 50 }).data.filter(({ length }) => length > 1).length;
  return [',', ';', '\t'].reduce((best, other) => (rowsCut(other) > rowsCut(best) ? other : best));
}

export const writeCsv: Writer = (entries) => csvOf(entityRows(entries));

export async function* csvOf(groups: RowGroups): AsyncGenerator<string> {
  // Without it, Excel takes the file for the system's old encoding.
  yield '\ufeff';
  for await (const rows of groups) {
    const cells = rows.map((row) => row.map(keptAsText));
    if (rows.length) yield `${Papa.unparse(cells, { escapeFormulae: FORMULA, quotes: hasTab })}\r\n`;
  }
}

/** A tab after the digits does not show, and unlike ="…" it is no formula. */
function keptAsText(cell: Cell): Cell {
  return typeof cell === 'string' && LONG_NUMBER.test(cell) ? `${cell}\t` : cell;
}

function hasTab(cell: Cell): boolean {
  return String(cell).includes('\t');
}
