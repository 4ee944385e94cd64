import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { importFile } from '../../src/formats/import.ts';
import { toJsonl } from '../../src/formats/jsonl.ts';
import { annotationOf, goldOf } from '../../src/train/annotation.ts';

const lines = [
  '{"text":"𠮷田来了。他在长沙","entities":[{"start":0,"end":2,"label":"PER"},{"start":7,"end":9,"label":"LOC"}]}',
  '{"text":"很好","entities":[]}',
];
const read = (contents, name = 'a.jsonl') => importFile(new File([contents], name));

test.each([
  ['as it is', lines.join('\n'), 'a.jsonl'],
  ['with a BOM, CRLF and blank lines', `\ufeff${lines.join('\r\n\r\n')}\r\n`, 'A.JSONL'],
  ['gzipped', gzipSync(lines.join('\n')), 'a.jsonl.gz'],
])('a labelled file %s becomes checked sentences', async (_, contents, name) => {
  const { documents, labeller } = await read(contents, name);
  const complete = ['LOC', 'PER'];
  expect(labeller).toBe('person');
  expect(goldOf(annotationOf(documents))).toEqual([
    { text: '𠮷田来了。', entities: [{ start: 0, end: 3, label: 'PER' }], complete },
    { text: '他在长沙', entities: [{ start: 2, end: 4, label: 'LOC' }], complete },
    { text: '很好', entities: [], complete },
  ]);
});

test("a model's output is not taken as labelled", async () => {
  const { documents, labeller } = await read(lines.join('\n').replace('"PER"', '"PER","score":0.9'));
  expect([labeller, documents.flatMap(({ entities }) => entities)]).toEqual(['model', []]);
});

test.each([
  [`${lines[1]}\n{"text"`, 'a.jsonl, line 2'],
  [Uint8Array.of(0xd5, 0xc5, 0xc8), 'not UTF-8'],
  [' \n', 'is empty'],
])('a bad file is refused with the cause', (contents, cause) =>
  expect(read(contents)).rejects.toThrow(cause),
);

test('exported sentences come back with the labels that each marks completely', async () => {
  const gold = [
    { text: '张三吃烤鸭。', entities: [{ start: 0, end: 2, label: 'PER' }], complete: ['PER', 'LOC'] },
    { text: '豆腐好', entities: [{ start: 0, end: 2, label: 'DISH' }], complete: ['DISH'] },
  ];
  expect(goldOf(annotationOf((await read(gold.map(toJsonl).join('\n'))).documents))).toEqual(gold);
});
