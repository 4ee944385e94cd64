import { strToU8, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { officeParts } from './archives.ts';
import { escapeMarkup } from './markup.ts';
import { type Cell, entityRows, readSheets } from './table.ts';
import type { Reading, ReadOptions, Report, Writer } from './types.ts';

const MOST_ROWS = 2 ** 20;
const SCHEMAS = 'http://schemas.openxmlformats.org';
const SHEET_SCHEMA = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINK_SCHEMA = `${SCHEMAS}/officeDocument/2006/relationships`;
const SHEET_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

export async function readXlsx(bytes: Uint8Array, options: ReadOptions, report: Report): Promise<Reading> {
  // The library would unpack with no limit, and in blob: workers, which the page's policy forbids.
  const stored = zipSync(officeParts(bytes, 'xlsx'), { level: 0 });
  const sheets = await readXlsxFile(stored.buffer, { trim: false });
  const tables = sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
  return readSheets('xlsx', tables, options, report);
}

function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(T00:00:00)?\.\d+Z$/, '');
  return `${(cell as string | number | boolean | null) ?? ''}`;
}

/** Written here because write-excel-file also needs blob: workers. An inline string is never a formula. */
export const writeXlsx: Writer = async function* (entries) {
  const rows: string[] = [];
  for await (const group of entityRows(entries)) {
    for (const row of group) {
      const number = rows.length + 1;
      const cells = row.map((cell, i) => cellOf(cell, String.fromCharCode(65 + i) + number));
      rows.push(`<row r="${number}">${cells.join('')}</row>`);
    }
    if (rows.length > MOST_ROWS) throw new Error('A sheet holds at most 1,048,576 rows. Use CSV.');
  }
  const link = (type: string, target: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r1" Type="${LINK_SCHEMA}/${type}" Target="${target}"/></Relationships>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${SHEET_TYPE}.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="${SHEET_TYPE}.worksheet+xml"/></Types>`,
    '_rels/.rels': link('officeDocument', 'xl/workbook.xml'),
    'xl/_rels/workbook.xml.rels': link('worksheet', 'worksheets/sheet1.xml'),
    'xl/workbook.xml': `<workbook xmlns="${SHEET_SCHEMA}" xmlns:r="${LINK_SCHEMA}"><sheets><sheet name="Entities" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${SHEET_SCHEMA}"><sheetData>${rows.join('')}</sheetData></worksheet>`,
  };
  yield zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
};

function cellOf(cell: Cell, address: string): string {
  if (cell === undefined) return '';
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  // What XML cannot hold is written as _xHHHH_, and so is a _ that would look like that.
  const text = escapeMarkup(cell).replace(
    /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`,
  );
  return `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}
