import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OUTPUTS } from '../../src/formats/catalogue.ts';
import { annotationOf, goldOf, recordsOf } from '../../src/train/annotation.ts';
import { anyText, SEEDED } from '../support/unicode.ts';
import { read, readAll, spansOf, textsOf, write } from './support.ts';

const anyEntry = fc
  .tuple(
    anyText.filter(Boolean),
    fc.array(fc.tuple(fc.nat(4), fc.nat(4), fc.constantFrom('PER', '水果', 'A-b'))),
  )
  .map(([text, steps]) => {
    const characters = [...text];
    const offset = (count) => characters.slice(0, count).join('').length;
    let at = 0;
    const entities = steps
      .map(([gap, length, label]) => ({ start: offset((at += gap)), end: offset((at += length + 1)), label }))
      .filter(({ start, end }) => start < end);
    return { text, entities, checked: true };
  });

/** A brat text is a plain file, and its spans begin and end on a line. */
const fitsBrat = ({ text, entities }) =>
  text.isWellFormed() &&
  !text.startsWith('\ufeff') &&
  !text.includes('\0') &&
  entities.every(({ start, end }) => !/^[\r\n]|[\r\n]$/.test(text.slice(start, end)));

test.each(['jsonl', 'conll', 'bioes', 'bmes', 'doccano', 'label-studio', 'brat', 'spacy'])(
  '%s gives back any text with its spans',
  (format) =>
    fc.assert(
      fc.asyncProperty(
        fc.array(format === 'brat' ? anyEntry.filter(fitsBrat) : anyEntry, { minLength: 1, maxLength: 3 }),
        async (entries) => {
          const outcomes = await readAll({ [`a.${OUTPUTS[format]}`]: await write(format, entries) });
          expect(outcomes.flatMap(({ contents, failure }) => failure ?? contents.entries)).toEqual(entries);
          expect(outcomes.flatMap(({ contents }) => contents.problems)).toEqual([]);
        },
      ),
      { ...SEEDED, numRuns: 60 },
    ),
);

test.each([
  ['jsonl', '"start":2,"end":5'],
  ['spacy', '"start":2,"end":5'],
  ['label-studio', '"start":2,"end":5'],
  ['doccano', '[4,7,"PER"]'],
  ['csv', 'PER,岑书遥,2,5'],
])('%s counts in its own unit', async (format, expected) => {
  const entry = { text: '🎉🎉岑书遥调到了成都。', entities: [{ start: 4, end: 7, label: 'PER' }] };
  expect(String(await write(format, [entry]))).toContain(expected);
});

test('CoNLL has a character a line, and a form for the space', async () => {
  const entry = { text: '尹溪亭 去', entities: [{ start: 0, end: 3, label: 'PER' }] };
  expect(String(await write('conll', [entry]))).toBe('尹\tB-PER\n溪\tI-PER\n亭\tI-PER\nU+0020\tO\n去\tO\n\n');
});

const text = '🎉鹿鸣岐在太原';
const region = { type: 'labels', score: 0.5, value: { start: 1, end: 4, labels: ['PER'] } };
const task = (key) =>
  JSON.stringify([{ data: { body: text }, [key]: [{ result: [region, { type: 'choices' }] }] }], null, 1);

test.each([
  ['CoNLL', '-DOCSTART- O\r\n\r\n🎉 O\r\n鹿 B-PER\r\n鸣 I-PER\r\n岐 I-PER\r\n在太原 O'],
  ['CoNLL', '# text = 好\n1\t🎉\tO\t-\n2\t鹿鸣岐\tB-PER\t-\n3\t在太原\tO\t-\n'],
  ['doccano', JSON.stringify({ text, labels: [[2, 5, 'PER']] })],
  ['doccano', JSON.stringify({ text, entities: [{ start_offset: 2, end_offset: 5, label: 'PER' }] })],
  ['CLUENER', JSON.stringify({ text, label: { PER: { 鹿鸣岐: [[1, 3]] } } })],
  ['spaCy', JSON.stringify({ text, ents: [{ start: 1, end: 4, label: 'PER' }] })],
  ['Label Studio', task('completions')],
])('%s is recognised from its contents', async (format, contents) => {
  expect(await read('A.TXT', `\ufeff${contents}`)).toEqual({
    format,
    entries: [{ text, entities: [{ start: 2, end: 5, label: 'PER' }], checked: true }],
    problems: [],
  });
});

test('a CoNLL token can be a space or #, and Latin words keep a space between them', async () => {
  expect(textsOf(await read('a.conll', '# O\n  O\n好 O\n\nNew B-LOC\nYork I-LOC\n'))).toEqual([
    '# 好',
    'New York',
  ]);
});

const ours = (...entities) => JSON.stringify({ text: '鹿鸣岐在太原。', label: entities });

test.each([
  [
    { 'a.bmes': '谈 B-NAME\n疏 M-NAME\n影 E-NAME\n任 O\n总 B-TITLE\n监 E-ORG\n' },
    ['NAME 谈疏影', 'TITLE 总', 'ORG 监'],
    /^a.bmes, line 6: .*TITLE on line 5/,
  ],
  [{ 'a.conll': '太 B-NS B-LOC\n原 I-NS I-LOC' }, ['LOC 太原'], /Columns 2, 3 .*Column 3 is taken/],
  [{ 'a.conll': '在0\tO\n太0\tB-GPE.NAM\n原1\tI-GPE.NAM' }, ['GPE.NAM 太原'], /numbers are left out/],
  [{ 'a.jsonl': '{"text":"太原","annotations":[{"start_offset":0}]}' }, [], /line 1: Its "annotations"/],
  [{ 'a.bio': '在 O\n太 I-LOC\n原 I-LOC' }, ['LOC 太原'], /line 2: "I-LOC" continues no entity/],
  [{ 'a.bmes': '太 B-LOC\n原 M-LOC\n和 O\n京 S-LOC' }, ['LOC 太原', 'LOC 京'], /line 1: .*no end tag/],
  [{ 'a.jsonl': `\n${ours([0, 3, 'PER'], [4, 4, 'LOC'])}` }, ['PER 鹿鸣岐'], /line 2: LOC \[4,4\) is empty/],
  [{ 'a.jsonl': ours([0, 1, 'X'], [0, 3, 'PER']) }, ['PER 鹿鸣岐'], /line 1: .*X \[0,1\) is left out/],
  [
    { 'a.ann': '*\tSame T1 T2\nT1\tLOC 0 1;2 3\t东 部', 'a.txt': '东西部' },
    ['LOC 东', 'LOC 部'],
    /line 2 of its .ann: .*discontinuous/,
  ],
])('%j is settled and reported', async (files, spans, problem) => {
  const [{ contents }] = await readAll(files);
  expect(spansOf(contents)).toEqual(spans);
  expect(contents.problems).toEqual([expect.stringMatching(problem)]);
});

test.each([
  [{ 'a.jsonl': `${ours()}\n${ours([4, 9, 'LOC'])}` }, 'a.jsonl, line 2: LOC [4,9) ends past'],
  [{ 'a.jsonl': JSON.stringify({ text, label: [[1, 4, 'PER']] }) }, 'cuts a character in two'],
  [{ 'a.jsonl': `${ours()}\n{"text"` }, 'a.jsonl, line 2'],
  [{ 'a.conll': '太 B-LOC\n原\n' }, 'a.conll, line 2: "原" has no tag'],
  [{ 'a.txt': '在太原', 'a.ann': 'T1\tLOC 0 2\t太原' }, 'line 1 of its .ann: LOC [0,2) covers "在太"'],
  [{ 'a.json': '[{"text":"太原","label":[{"start":0,"end":2,"labels":["LOC"]}]}]' }, 'export as JSON'],
  [{ 'a.ann': 'T1\tLOC 0 2\t太原' }, 'needs the .txt'],
])('%j is refused with the cause', async (files, cause) => {
  expect((await readAll(files))[0].failure).toContain(cause);
});

test.each([
  ['a.json', task('predictions')],
  [
    'a.jsonl',
    `{"text":"好","entities":[]}\n${JSON.stringify({ text, entities: [{ start: 1, end: 4, label: 'PER', score: 0.9 }] })}`,
  ],
  ['a.jsonl', '{"text":"鹿鸣岐"}'],
])("a model's output or bare text in %s is not taken as checked", async (name, contents) => {
  expect(annotationOf((await read(name, contents)).entries)).toMatchObject({ entities: [], checked: [] });
});

test('records keep their bounds, and whether and for which labels they were checked, through a document', async () => {
  const entries = [
    {
      text: '张三吃烤鸭。\n好',
      entities: [{ start: 0, end: 2, label: 'PER' }],
      complete: ['PER', 'LOC'],
      checked: true,
    },
    { text: '', entities: [], checked: false },
    { text: '豆腐好', entities: [{ start: 0, end: 2, label: 'DISH' }], complete: ['DISH'], checked: true },
    { text: '未看\n过', entities: [], checked: false },
  ];
  const annotation = annotationOf(entries);
  expect(goldOf(annotation).map(({ text }) => text)).toEqual(['张三吃烤鸭。', '好', '豆腐好']);
  const saved = await write('jsonl', recordsOf(annotation, annotation.entities));
  expect((await read('a.jsonl', saved)).entries).toMatchObject(entries);
});

test('a # line with a tag is a token', async () => {
  expect(spansOf(await read('a.conll', '# id = 1\n#tag=1\tB-ORG\n好\tO'))).toEqual(['ORG #tag=1']);
});

test.each([
  '鹿鸣岐\t太原\tO\n岑书遥\t成都\tO',
  '鹿鸣岐\tB-12\n岑书遥\tO',
  '鹿鸣岐\tB-东区\n岑书遥\tB-西区',
  `姓名\t座位\n${'鹿鸣岐\tB-东区\n岑书遥\tO\n'.repeat(5)}`,
  '{"text":"例子"}\n这是说明。',
  '[{"text":"例子"}]\n见[1]',
])('%j is plain text', async (contents) => {
  expect(textsOf(await read('a.txt', contents))).toEqual([contents]);
});

test.each(['jsonl', 'spacy'])(
  '%s keeps predictions and unlabelled tasks apart from checked ones',
  async (format) => {
    const result = [{ ...region, score: undefined }];
    const tasks = [{ predictions: [{ result }] }, { annotations: [] }, { annotations: [{ result: [] }] }];
    const { entries } = await read(
      'a.json',
      JSON.stringify(tasks.map((task) => ({ data: { text }, ...task }))),
    );
    const again = await read('a.jsonl', await write(format, entries));
    expect(again.entries.map(({ checked }) => checked)).toEqual([false, false, true]);
  },
);

test("a prediction's score goes to its regions", async () => {
  const predictions = [{ score: 0.4, result: [{ ...region, score: undefined }] }];
  const { entries } = await read('a.json', JSON.stringify([{ data: { text }, predictions }]));
  expect(entries[0].entities).toMatchObject([{ score: 0.4 }]);
});

test.each(['doccano', 'conll', 'bioes', 'bmes', 'brat'])(
  "%s says once that a model's output will count as checked",
  async (format) => {
    const entry = { text, entities: [{ start: 2, end: 5, label: 'PER', score: 0.9 }] };
    const problems = [];
    await write(format, [entry, entry], problems);
    expect(problems).toEqual([expect.stringContaining('read back as checked')]);
  },
);
