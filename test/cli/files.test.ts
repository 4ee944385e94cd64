import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { folder, recordsOf, save, zhuanming } from './run.ts';

const LITE = ['--model', 'lite'];
const CONLL = '王 B-PER\n建 I-PER\n国 I-PER\n住 O\n在 O\n北 B-LOC\n京 I-LOC\n。 O\n';

test('tag reads a folder with a zip in it, names the bad file and goes on', async () => {
  for (const name of ['locked.pdf', 'people.xlsx', 'report.docx'])
    cpSync(`test/fixtures/documents/${name}`, join(folder, 'in', name));
  save('in/z.zip', zipSync({ 'a.txt': Buffer.from('星槎三号在北京。') }));
  const dictionary = save('terms.tsv', '星槎三号\tPRODUCT\n北京\tO\n');
  const args = ['tag', 'in', '--column', '简介', '--dictionary', dictionary, ...LITE];
  const { stdout, stderr, code } = await zhuanming(args);
  const records = recordsOf(stdout);
  expect(records.map(({ file }) => file)).toEqual([
    'in/people.xlsx',
    'in/people.xlsx',
    'in/report.docx',
    'in/z.zip/a.txt',
  ]);
  expect(records[0].entities).toMatchObject([{ text: '王建国' }]);
  expect(records[3].entities).toMatchObject([{ label: 'PRODUCT', text: '星槎三号' }]);
  expect([stderr, code]).toEqual([
    expect.stringMatching(/^zhuanming: .*locked.pdf: it has a password.*\n$/),
    1,
  ]);
});

test('convert and eval take any labelled format', async () => {
  const { stdout } = await zhuanming(['convert', '-', '--to', 'doccano'], CONLL);
  expect(stdout).toBe('{"text":"王建国住在北京。","label":[[0,3,"PER"],[5,7,"LOC"]]}\n');
  save('pair.txt', '王建国住在北京。');
  const scores = await zhuanming(['eval', save('pair.ann', 'T1\tPER 0 3\t王建国'), '--json', ...LITE]);
  expect(JSON.parse(scores.stdout).labels.PER).toMatchObject({ gold: 1, f1: 100 });
});

test("a model's output is labelled data only on request", async () => {
  const tagged = await zhuanming(['tag', '--to', 'label-studio', ...LITE], '王建国住在北京。');
  const args = ['eval', save('tasks.json', tagged.stdout), '--json', ...LITE];
  expect(await zhuanming(args)).toMatchObject({
    stderr: expect.stringContaining('--accept-predictions'),
    code: 1,
  });
  expect(JSON.parse((await zhuanming([...args, '--accept-predictions'])).stdout).overall.f1).toBe(100);
});

test('convert marks plain text as unchecked; tag adds no mark, and says when a .txt is labelled data', async () => {
  const converted = await zhuanming(['convert', '-', '--to', 'jsonl'], '好');
  expect(converted.stdout).toBe('{"text":"好","entities":[],"complete":[]}\n');
  const tagged = await zhuanming(['tag', '-', save('tagged.txt', CONLL), ...LITE], '好');
  expect(recordsOf(tagged.stdout)[0]).toEqual({ text: '好', entities: [] });
  expect(tagged.stderr).toContain('tagged.txt is read as labelled data (CoNLL)');
});
