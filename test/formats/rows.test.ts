import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { joinLines } from '../../src/formats/pdf-layout.ts';
import { rowsOf } from '../../src/formats/pdf-rows.ts';
import { writeTable } from '../../src/formats/write-table.ts';
import { read, textsOf } from './support.ts';

async function written(format, value) {
  const parts = [];
  for await (const part of writeTable(format, {
    name: 'A',
    headings: { a: 'A', b: 'B' },
    records: [{ a: value, b: ['甲', '乙'] }],
  }))
    parts.push(Buffer.from(part));
  return Buffer.concat(parts);
}

test.each(['docx', 'pdf'])("a table's row in a %s is one line, if asked", async (kind) => {
  const contents = await read(`a.${kind}`, readFileSync(`test/fixtures/documents/report.${kind}`), {
    keepRows: true,
  });
  expect(textsOf(contents)[0].split('\n')).toContain('穆清嘉\t郑州');
});

test('a row keeps its empty cells, and a cell of several lines stays apart', async () => {
  const html = '<table><tr><td>甲<td><td>乙<td>第一行<br>第二行</table><span>丙</span><span>丁</span>';
  expect(textsOf(await read('a.html', html, { keepRows: true }))).toEqual([
    '甲\t\t乙\n第一行\n第二行\n丙 丁',
  ]);
});

test("in a PDF, a name that wraps in its cell is whole, and the next row's is apart", () => {
  const at = (text, left, height) => ({
    text,
    left,
    right: left + 10 * text.length,
    room: 300,
    height,
    size: 10,
  });
  const fragments = [
    at('杭州栖木信息技', 50, 700),
    at('术有限公司', 50, 688),
    at('经理', 130, 700),
    at('腾讯', 50, 674),
    at('助理', 130, 674),
  ];
  expect(joinLines([rowsOf(fragments)])).toBe('杭州栖木信息技术有限公司\t经理\n腾讯\t助理');
});

test('a long number is text in CSV and xlsx', async () => {
  expect(String(await written('csv', '02164253321'))).toBe('\ufeffA,B\r\n"02164253321\t",甲；乙\r\n');
  const sheet = strFromU8(unzipSync(await written('xlsx', '02164253321'))['xl/worksheets/sheet1.xml']);
  expect(sheet).toContain('t="inlineStr"><is><t xml:space="preserve">02164253321<');
});

test('no cell of a CSV opens as a formula, and none spills into the next', async () => {
  const holds = async (value) => {
    const [, row] = Papa.parse(String(await written('csv', value)), { delimiter: ',', newline: '\r\n' }).data;
    expect(row).toEqual([expect.not.stringMatching(/^[=+\-@\t\r]/), '甲；乙']);
    expect(row[0]).toContain(value);
  };
  await fc.assert(fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'=+-@\t\n",10王') }), holds), {
    seed: 9,
  });
});
