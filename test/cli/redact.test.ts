import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { extendKeyFile, readKeyFile } from '../../src/cli/key-file.ts';
import { folder, save, start, zhuanming } from './run.ts';

test('redact hides a text under a private key, and restore gives back every character', async () => {
  const text = '\ufeff姓名,备注\r\n林晓梅,"[人名1]说晓梅的电话是１３８ 0571 2946"\r\n';
  const child = start(['redact', save('a.csv', text), '--key', 'key.json', '--engine', 'wasm']);
  // Read as bytes, which keeps the BOM.
  const stdout = (await buffer(child.stdout)).toString();
  expect(stdout).toMatch(/^\ufeff姓名/);
  expect(stdout).toContain('[人名2],');
  expect(stdout).not.toMatch(/晓梅|2946/);
  expect(statSync(join(folder, 'key.json')).mode & 0o777).toBe(0o600);
  expect(await zhuanming(['restore', '--key', 'key.json'], `${stdout}人名77`)).toEqual({
    stdout: `${text.slice(1)}人名77`,
    stderr: expect.stringContaining('[人名77]'),
    code: 0,
  });
});

test("a dictionary's names are hidden, and a folder's table is kept as it stands", async () => {
  mkdirSync(join(folder, 'tables'));
  save('tables/a.csv', '备注,生日\n,3月15日\n很好,\n');
  const options = ['--mask', '--dictionary', save('terms.tsv', '很好\tORG'), '--engine', 'wasm'];
  expect((await zhuanming(['redact', 'tables', ...options])).stdout).toBe('备注,生日\n,█████\n██,\n');
});

test('a file that is not a key is left as it is, and nothing is printed', async () => {
  const notes = save('notes.txt', '我的笔记');
  const { stdout, stderr, code } = await zhuanming(['redact', notes, '--key', notes]);
  expect([stdout, code, readFileSync(join(folder, notes), 'utf8')]).toEqual(['', 1, '我的笔记']);
  expect(stderr).toContain('not a Zhuanming key');
});

test('runs that extend one key at once lose no entry', async () => {
  const [path, names] = [join(folder, 'shared.json'), ['张三', '李四', '王五']];
  const add = (name: string) =>
    extendKeyFile(path, (key) => ({ key: { ...key, [`[人名${Object.keys(key).length + 1}]`]: name } }));
  await Promise.all(names.map(add));
  expect(Object.values(await readKeyFile(path)).sort()).toEqual(names.sort());
});
