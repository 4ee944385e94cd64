import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { folder, recordsOf, save, start, zhuanming } from './run.ts';

const sentence = '王建国住在北京。';
const spans = [
  { start: 0, end: 3, label: 'PER' },
  { start: 5, end: 7, label: 'LOC' },
];
const jsonl = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

test('the built command runs by itself, as npx runs it', () => {
  expect(execSync('dist/node/cli.js --version', { encoding: 'utf8' })).toMatch(/^\d+\.\d+\.\d+/);
});

describe('tag', () => {
  test('takes standard input as one document, and counts code points and each CR', async () => {
    const text = `🎉\r\n${sentence}`;
    const { stdout, stderr, code } = await zhuanming(['tag'], text);
    expect(recordsOf(stdout)).toEqual([
      {
        text,
        entities: [
          { start: 3, end: 6, label: 'PER', text: '王建国', score: expect.any(Number) },
          { start: 8, end: 10, label: 'LOC', text: '北京', score: expect.any(Number) },
        ],
      },
    ]);
    expect({ stderr, code }).toEqual({ stderr: '', code: 0 });
  });

  test('needs no download', async () => {
    const env = { ZHUANMING_CACHE: join(folder, 'unused'), HF_ENDPOINT: 'nowhere' };
    expect(recordsOf((await zhuanming(['tag'], sentence, env)).stdout)).toMatchObject([{ entities: spans }]);
  });

  test('gives a record for each line and each JSONL record, however the file was saved', async () => {
    const files = [
      save('windows.txt', `\ufeff${sentence}\r\n\r\n${sentence}`),
      save('old-mac.txt', `${sentence}\r`),
      save('RECORDS.JSONL.GZ', gzipSync(`\ufeff\n${jsonl({ id: 1, text: sentence })}`)),
    ];
    const tagged = { text: sentence, entities: spans };
    const { stdout } = await zhuanming(['tag', '--lines', ...files]);
    expect(recordsOf(stdout)).toMatchObject([tagged, { text: '', entities: [] }, tagged, tagged, tagged]);
  });

  test('answers a line before its input ends', async () => {
    const child = start(['tag', '--lines']);
    child.stdin.write(`${sentence}\r`);
    expect(recordsOf(String(await once(child.stdout, 'data')))).toMatchObject([{ entities: spans }]);
    child.stdin.end('\n好\r\n');
    expect(recordsOf(String(await once(child.stdout, 'data')))).toMatchObject([{ text: '好' }]);
  });

  test('prints the records before a bad line, and then names that line', async () => {
    const { stdout, stderr, code } = await zhuanming([
      'tag',
      save('bad.jsonl', `${jsonl({ text: sentence })}\n{"txt":"好"}\n`),
    ]);
    expect(recordsOf(stdout)).toHaveLength(1);
    expect(stderr).toContain('bad.jsonl, line 3: "text"');
    expect(code).toBe(1);
  });
});

test('eval scores strictly, by label', async () => {
  const gold = save('gold.jsonl', jsonl({ text: sentence, entities: [spans[0], { ...spans[1], start: 4 }] }));
  const { stdout } = await zhuanming(['eval', gold, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    overall: { f1: 50, gold: 2 },
    labels: { PER: { f1: 100 }, LOC: { f1: 0 } },
  });
});

test('tokens gives each token of a long sentence its tag in exactly one window', async () => {
  const text = '好'.repeat(200) + sentence;
  const entities = spans.map((span) => ({ ...span, start: span.start + 200, end: span.end + 200 }));
  const windows = recordsOf(
    (await zhuanming(['tokens', save('long.jsonl', jsonl({ text, entities }))])).stdout,
  );
  expect(windows.map(({ ids }) => [ids[0], ids.at(-1), ids.length])).toEqual(
    windows.map(({ tags }) => [101, 102, tags.length]),
  );
  const tags = windows.flatMap((window) => window.tags).filter((tag) => tag >= 0);
  expect(tags).toEqual([...Array(200).fill(0), 5, 6, 7, 0, 0, 1, 3, 0]);
  expect(
    recordsOf((await zhuanming(['tokens', save('plain.jsonl', jsonl({ text: '好', entities: [] }))])).stdout),
  ).toEqual([{ ids: [101, 1962, 102] }]);
});

test('train writes a head that tag can use for a new label, and leaves nothing else', async () => {
  const fruits = ['苹果', '香蕉', '西瓜', '葡萄', '橘子', '草莓', '芒果', '荔枝'];
  const data = fruits.flatMap((fruit) =>
    ['我想吃', '她买了一些'].map((before) => ({
      text: `${before}${fruit}。`,
      entities: [{ start: before.length, end: before.length + 2, label: '水果' }],
    })),
  );
  const args = [
    'train',
    save('fruit.jsonl', jsonl(...data)),
    '--out',
    'heads/fruit.safetensors',
    '--augment',
    '0',
  ];
  expect((await zhuanming(args, '', { TMPDIR: folder })).code).toBe(0);
  expect(readdirSync(join(folder, 'heads'))).toEqual(['fruit.safetensors']);
  expect(readdirSync(folder).filter((name) => name.startsWith('zhuanming-'))).toEqual([]);

  const { stdout } = await zhuanming(['tag', '--model', 'heads/fruit.safetensors'], '他想吃菠萝。');
  expect(recordsOf(stdout)).toMatchObject([{ entities: [{ label: '水果', text: '菠萝' }] }]);
});

test('train --from adds a label to a built-in head, which keeps its own', async () => {
  const data = ['王建国', '李秀兰', '赵志强', '孙丽娟'].flatMap((person) =>
    ['苹果', '香蕉', '西瓜', '葡萄'].map((fruit) => ({
      text: `${person}在北京买了${fruit}。`,
      entities: [{ start: 8, end: 10, label: '水果' }],
    })),
  );
  const args = ['train', save('more.jsonl', jsonl(...data)), '--from', 'general', '--out', 'more'];
  expect((await zhuanming(args)).stderr).toContain('does not mark LOC, ORG, PER completely');
  const { stdout } = await zhuanming(['tag', '--model', 'more'], '周海燕在上海买了橘子。');
  expect(recordsOf(stdout)[0].entities.map(({ label }) => label)).toEqual(['PER', 'LOC', '水果']);
});

test('--labels leaves out a new label that is marked only in part, and refuses one that is nowhere', async () => {
  const entities = [
    { start: 0, end: 1, label: '人' },
    { start: 2, end: 4, label: '水果' },
  ];
  const args = [
    'train',
    save('part.jsonl', jsonl({ text: '我吃苹果', entities })),
    '--out',
    'part',
    '--arch',
    'lstm',
    '--labels',
  ];
  expect((await zhuanming([...args, '水果'])).stderr).toMatch(/Labels: 水果\.\n人 will not be learnt/);
  expect((await zhuanming([...args, '水果,蔬菜'])).stderr).toContain('--labels names 蔬菜');
});

test("an interrupted train removes its features, and spares older heads and a stopped run's", async () => {
  const data = save('one.jsonl', jsonl({ text: sentence, entities: spans }));
  const older = [save('kept', 'finished'), save('kept.unfinished', 'stopped')];
  const child = start(['train', data, '--out', 'kept', '--epochs', '100000'], { TMPDIR: folder });
  for await (const line of child.stderr.iterator({ destroyOnReturn: false }))
    if (String(line).includes('Epoch')) break;
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(older.map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['finished', 'stopped']);
  expect(readdirSync(folder).filter((name) => name.startsWith('zhuanming-'))).toEqual([]);
  expect((await zhuanming(['tag', '--model', 'kept.unfinished-2'], sentence)).code).toBe(0);
});

test('train does not write over its own data', async () => {
  const data = jsonl({ text: sentence, entities: spans });
  const { stderr } = await zhuanming(['train', save('mine.jsonl', data), '--out', './mine.jsonl']);
  expect(stderr).toContain('is the labelled data');
  expect(readFileSync(join(folder, 'mine.jsonl'), 'utf8')).toBe(data);
});

test.each([
  [['tag', 'absent.txt'], 'There is no file absent.txt'],
  [
    ['tag', save('noise.txt', Uint8Array.of(0x81, 0xff, 0x80, 0xff, 0xff))],
    'noise.txt: it is not text in UTF-8',
  ],
  [['tag', save('plain.txt.gz', sentence)], 'Could not read plain.txt.gz'],
  [['tag', '--model', 'people'], 'There is no model "people"'],
  [['eval', save('empty.jsonl', '\n')], 'has no records'],
  [['train', save('bare.jsonl', jsonl({ text: '好', entities: [] })), '--out', 'h'], 'has no entities'],
  [['train', 'bare.jsonl', '--out', 'h', '--epochs', '0'], 'Give a whole number from 1'],
])('%j fails with the cause', async (args, cause) => {
  const { stdout, stderr, code } = await zhuanming(args);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect({ stdout, code }).toEqual({ stdout: '', code: 1 });
});
