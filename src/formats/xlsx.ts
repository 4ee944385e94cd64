import { strToU8, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { officeParts } from './archives.ts';
import { escapeMarkup } from './markup.ts';
import { type Cell, entityRows, readSheets, type RowGroups } from './table.ts';
import type { Reading, ReadOptions, Report, Writer } from './types.ts';

const MOST_ROWS = 2 ** 20;
const SCHEMAS = 'http://schemas.openxmlformats.org';
const SHEET_SCHEMA = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINK_SCHEMA = `${SCHEMAS}/officeDocument/2006/relationships`;
const SHEET_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const WIDEST_COLUMN = 50;
const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
/** Style 1 has the Text format (49), so that a cell stays text even when it is edited. */
const STYLES = `<styleSheet xmlns="${SHEET_SCHEMA}"><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf numFmtId="0" xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/></cellXfs></styleSheet>`;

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

export const writeXlsx: Writer = (entries) => xlsxOf('Entities', entityRows(entries));

/** Written here because write-excel-file also needs blob: workers. An inline string is never a formula. */
export async function* xlsxOf(sheetName: string, groups: RowGroups): AsyncGenerator<Uint8Array> {
  const rows: string[] = [];
  const widths: number[] = [];
  for await (const group of groups) {
    for (const row of group) {
      const number = rows.length + 1;
      const cells = row.map((cell, i) => cellOf(cell, String.fromCharCode(65 + i) + number));
      row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, widthOf(cell))));
      rows.push(`<row r="${number}">${cells.join('')}</row>`);
    }
    if (rows.length > MOST_ROWS) throw new Error('A sheet holds at most 1,048,576 rows. Use CSV.');
  }
  const columns = widths.map(
    (width, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`,
  );
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${SHEET_TYPE}.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="${SHEET_TYPE}.worksheet+xml"/><Override PartName="/xl/styles.xml" ContentType="${SHEET_TYPE}.styles+xml"/></Types>`,
    '_rels/.rels': linksTo({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': linksTo({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/styles.xml': STYLES,
    'xl/workbook.xml': `<workbook xmlns="${SHEET_SCHEMA}" xmlns:r="${LINK_SCHEMA}"><sheets><sheet name="${escapeMarkup(sheetName)}" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${SHEET_SCHEMA}">${FROZEN_HEADER}<cols>${columns.join('')}</cols><sheetData>${rows.join('')}</sheetData></worksheet>`,
  };
  yield zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

function linksTo(targets: Record<string, string>): string {
  const links = Object.entries(targets).map(
    ([type, target], i) => `<Relationship Id="r${i + 1}" Type="${LINK_SCHEMA}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join('')}</Relationships>`;
}

/** In digits' widths, of which a Han character takes two. */
function widthOf(cell: Cell = ''): number {
  const shown = String(cell).slice(0, WIDEST_COLUMN);
  return Math.min(WIDEST_COLUMN, shown.replace(/[^ -~]/g, '00').length + 2);
}

function cellOf(cell: Cell, address: string): string {
  if (cell === undefined) return '';
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  // What XML cannot hold is written as _xHHHH_, and so is a _ that would look like that.
  const text = escapeMarkup(cell).replace(
    /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`,
  );
  return `<c r="${address}" s="1" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}
