import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { termsIn } from '../../src/formats/dictionary.ts';
import { decodePieces } from '../../src/formats/encoding.ts';
import { joinLines } from '../../src/formats/pdf-layout.ts';
import { encode, read, readAll, reader, textsOf, write } from './support.ts';

const fixture = (name) => readFileSync(`test/fixtures/documents/${name}`);
const PARAGRAPH = `${'商砚宁在哈尔滨工业大学读书，'.repeat(20)}后来去了长沙。`;
const TABLE = '姓名,城市\n穆清嘉,郑州\n';
const ASCII = 'id,name\n'.repeat(32_000);
const TRADITIONAL = '他連續三年在廣州任職。\r\n';

test.each([
  ['GBK', TABLE, encode(TABLE, 'gb18030')],
  ['GBK after much ASCII', ASCII + PARAGRAPH, encode(ASCII + PARAGRAPH, 'gb18030')],
  ['Big5', TRADITIONAL, encode(TRADITIONAL, 'big5')],
  ['UTF-16LE', TABLE, Buffer.from(`\ufeff${TABLE}`, 'utf16le')],
  ['UTF-16BE', TABLE, Buffer.from(`\ufeff${TABLE}`, 'utf16le').swap16()],
  ['UTF-8 with a BOM and CRLF', TRADITIONAL, `\ufeff${TRADITIONAL}`],
])('%s is read as it was typed', async (_, text, bytes) => {
  expect(textsOf(await read('a.txt', bytes))).toEqual([text]);
  expect(textsOf(await read('A.TXT.GZ', gzipSync(bytes)))).toEqual([text]);
});

test.each([4, 5, 104])('a GBK stream may begin with ASCII, and be cut at byte %i', async (cut) => {
  const bytes = encode(`id\n${PARAGRAPH}`, 'gb18030');
  let text = '';
  for await (const piece of decodePieces([bytes.subarray(0, cut), bytes.subarray(cut)])) text += piece;
  expect(text).toBe(`id\n${PARAGRAPH}`);
});

test('a stream gives each line before it asks for more', async () => {
  const line = encode(`${PARAGRAPH}\n`, 'gb18030');
  const pieces = decodePieces([Buffer.from([0x61, 0x0a, line[0]]), line.subarray(1), line]);
  expect((await pieces.next()).value).toBe('a\n');
  expect((await pieces.next()).value).toBe(`${PARAGRAPH}\n`);
});

test('the encoding of a very short file is named', async () => {
  const problemsOf = async (text) => (await read('a.txt', encode(text, 'gb18030'))).problems;
  expect(await problemsOf(TABLE)).toEqual([expect.stringContaining('read as GB18030')]);
  expect(await problemsOf(PARAGRAPH)).toEqual([]);
});

test('equal lines far short of the margin are a list, unless a column stands beside them', () => {
  const column = (left) =>
    [700, 685, 670].map((height) => ({
      text: '甲',
      left,
      right: left + 230,
      room: 365 - left,
      height,
      size: 12,
    }));
  expect(joinLines([column(50)])).toBe('甲\n甲\n甲');
  expect(joinLines([[...column(50), ...column(315)]])).toBe('甲'.repeat(6));
});

test('a docx gives its header, text box, table, footnote and footer once each, and no deleted text', async () => {
  const [text] = textsOf(await read('report.DOCX', fixture('report.docx')));
  expect(text.split(/\s+/)).toEqual(
    `页眉裴知屿 王建国住在北京。 文本框岑书遥 穆清嘉 郑州 ${PARAGRAPH} 陆听澜 霍星阑 脚注卫澜舟 页脚闻照棠`.split(
      ' ',
    ),
  );
});

test("a PDF's paragraph is whole across lines, pages, footnotes and headers, and short lines stay apart", async () => {
  const [text] = textsOf(await read('report.pdf', fixture('report.pdf')));
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([PARAGRAPH, '霍星阑', '页眉裴知屿', '文本框岑书遥', '1 脚注卫澜舟']),
  );
});

/** Its font is not embedded, so only the character maps can tell its text. pdf.js rebuilds the missing index. */
const pdfOf = (...pages) => `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${i + 1}0 0 R`).join(' ')}]>> endobj
3 0 obj <</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UTF16-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]>> endobj
${pages
  .map((text, i) => {
    const stream = `BT /F 12 Tf 50 700 Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET`;
    return `${i + 1}0 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${i + 1}1 0 R>> endobj
${i + 1}1 0 obj <</Length ${stream.length}>> stream\n${stream}\nendstream endobj\n`;
  })
  .join('')}trailer <</Root 1 0 R>>`;

test('a PDF with no embedded font is read, and its page with no text is named', async () => {
  const contents = await read('a.pdf', pdfOf('高明在北京', ''));
  expect(textsOf(contents)).toEqual(['高明在北京']);
  expect(contents.problems).toEqual([expect.stringMatching(/^a.pdf, page 2: .*OCR/)]);
});

test('HTML gives the text that it shows', async () => {
  const html = '<style>p{}</style><p>王<b>建</b>\n  国 &amp; a\nb<br>北京<script>x</script><td>甲<td>乙';
  expect(textsOf(await read('a.html', html))).toEqual(['王建国 & a b\n北京\n甲\n乙']);
});

test.each([
  ['people.xlsx', fixture('people.xlsx')],
  ['people.csv', fixture('people.csv')],
  ['PEOPLE.CSV', '名单\r\n\r\n姓名; 简介\r\n甲; 王建国住在北京。\r\n;\r\n乙;穆清嘉去了郑州,又回来了。'],
  ['people.tsv', '简介\t注\n王建国住在北京。\t"未完\n穆清嘉去了郑州,又回来了。\t\n'],
])('a column of %s is found under a title and among blank rows', async (name, contents) => {
  expect(textsOf(await read(name, contents, { column: '简介' }))).toEqual([
    '王建国住在北京。',
    '穆清嘉去了郑州,又回来了。',
  ]);
  await expect(read(name, contents, { column: '城市' })).rejects.toThrow(/no column "城市".*简介/);
});

test("users' text stays text in CSV, xlsx and HTML", async () => {
  const text = '=1+1<b>乔予墨</b>&amp;';
  const entries = [{ file: '<i>', text, entities: [{ start: 0, end: 10, label: '"><a' }] }];
  expect(String(await write('csv', entries))).toMatch(/^\ufefffile,.*"'=1\+1<b>乔予墨"/s);
  expect(textsOf(await read('a.xlsx', await write('xlsx', entries), { column: 'text' }))).toEqual([
    '=1+1<b>乔予墨',
  ]);
  const html = await write('html', entries);
  expect(textsOf(await read('a.html', html))).toEqual([`Zhuanming\n<i>\n${text}`]);
});

const PAGE = `<html><body><p>${PARAGRAPH}</p></body></html>`;
const archiveOf = (charset, transfer, body) =>
  [
    'MIME-Version: 1.0',
    'Content-Type: multipart/related; boundary="part"',
    '',
    '--part',
    `Content-Type: text/html; charset="${charset}"`,
    `Content-Transfer-Encoding: ${transfer}`,
    '',
    body,
    '--part',
    'Content-Type: image/png',
    '',
    'picture',
    '--part--',
  ].join('\r\n');
const GBK_BASE64 = Buffer.from(encode(PAGE, 'gb18030')).toString('base64');

test.each([
  ['a.doc', 'HTML in GBK', encode(PAGE, 'gb18030')],
  ['a.doc', 'HTML in UTF-16', Buffer.from(`\ufeff${PAGE}`, 'utf16le')],
  ['a.doc', 'MHTML in GBK and base64', archiveOf('gb2312', 'base64', GBK_BASE64)],
  [
    'a.mht',
    'quoted-printable MHTML',
    archiveOf('utf-8', 'quoted-printable', encodeURI(PAGE).replaceAll('%', '=')),
  ],
])('%s that holds %s is read as a page', async (name, _, contents) => {
  expect(textsOf(await read(name, contents))).toEqual([PARAGRAPH]);
});

const OLD_OFFICE = Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0);
const bomb = Buffer.from(zipSync({ 'a.txt': new Uint8Array(9) }, { level: 0 }));
bomb.writeUInt32LE(600e6, bomb.indexOf('PK\x01\x02') + 24);

test.each([
  ['a.doc', OLD_OFFICE, 'Save it as .docx'],
  ['a.doc', archiveOf('utf-8', 'base64', GBK_BASE64), 'MHTML'],
  ['a.wps', OLD_OFFICE, 'Save it as .docx'],
  ['a.docx', OLD_OFFICE, 'password'],
  ['a.pdf', fixture('locked.pdf'), 'password'],
  ['a.pdf', pdfOf(''), 'Run OCR'],
  ['a.csv', '甲,乙\n"丙,丁\n', 'a.csv, line 2'],
  ['a.txt', Buffer.from('Alice', 'utf16le'), 'Save it as UTF-8'],
  ['a.zip', bomb, 'unpacks to over 500 MB'],
  ['a.txt', { length: 201e6 }, 'over 200 MB'],
])('%s is refused with the remedy, and the next file is read', async (name, contents, remedy) => {
  const [bad, good] = await readAll({ [name]: contents, 'b.txt': '好' });
  expect(bad.failure).toContain(name);
  expect(bad.failure).toContain(remedy);
  expect(textsOf(good.contents)).toEqual(['好']);
});

test('a zip is read as a folder, without its litter', async () => {
  const text = Buffer.from('好');
  const outcomes = await readAll({
    'a.zip': zipSync({ '甲/乙.md': text, '__MACOSX/乙.md': text, '.git/d.md': text, 'c.png': text }),
  });
  expect(outcomes).toMatchObject([
    { file: { name: 'a.zip/甲/乙.md' }, contents: { format: 'text' } },
    { file: { name: 'a.zip/c.png' }, skipped: true },
  ]);
});

test('a file that hangs has its thread ended and is named, and the rest go on', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const events = [];
  const hanging = {
    ...reader,
    read: (source) => (events.push(source.name) === 1 ? new Promise(() => {}) : reader.read(source)),
    end: () => events.push('end'),
  };
  const outcomes = readAll({ 'a.pdf': '', 'b.txt': '好' }, hanging);
  await vi.runAllTimersAsync();
  expect(await outcomes).toMatchObject([
    { failure: expect.stringContaining('a.pdf: it took too long') },
    { contents: {} },
  ]);
  expect(events).toEqual(['a.pdf', 'end', 'b.txt', 'end']);
});

test.each([
  ['姓名,,\n姓名,城市,注\n甲,郑州,好', '姓名', ['甲'], []],
  ['姓名\n姓名\n甲', '姓名', ['甲'], []],
  ['1,甲\n2,乙', '2', ['甲', '乙'], []],
  ['姓名,1,2\n甲,郑州,长沙', '1', ['郑州'], ['is a heading']],
  ['注,注\n甲,乙', '注', ['甲'], ['2 times']],
  ['号\t文\n1\t"甲\n2\t乙"', '文', ['甲\n2\t乙'], ['row 2: A quoted cell spans lines']],
])('in %j, column %s is %j', async (table, column, texts, problems) => {
  const contents = await read('a.csv', table, { column });
  expect(textsOf(contents)).toEqual(texts);
  expect(contents.problems).toEqual(problems.map((problem) => expect.stringContaining(problem)));
});

test.each(['o', '0', 'Ｏ'])('a dictionary refuses the label %s', (label) => {
  expect(() => termsIn(`长沙\t${label}`)).toThrow('capital letter O');
});

test('GBK names in a zip are repaired beside a UTF-8 one', async () => {
  const name = '哈尔滨工业大学的学生名单.txt';
  const gbk = encode(name, 'gb18030');
  const standIn = 'x'.repeat(gbk.length);
  const zip = Buffer.from(zipSync({ '甲.txt': new Uint8Array(), [standIn]: new Uint8Array() }));
  const bytes = Buffer.from(zip.toString('latin1').replaceAll(standIn, gbk.toString('latin1')), 'latin1');
  const outcomes = await readAll({ '.kept/a.zip': bytes });
  expect(outcomes.map(({ file }) => file.name)).toEqual(['.kept/a.zip/甲.txt', `.kept/a.zip/${name}`]);
});
