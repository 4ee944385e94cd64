import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { recordsOf, save, zhuanming } from './run.ts';

test('resumes prints a record for each file of a zip, and fails after it if one could not be read', async () => {
  const files = {
    'a.txt': Buffer.from('姓名：石磊\n电话：151 3892 0467\n毕业院校：宁夏大学'),
    'b.pages': Buffer.from('x'),
  };
  const { stdout, stderr, code } = await zhuanming([
    'resumes',
    save('all.zip', zipSync(files)),
    '--to',
    'jsonl',
  ]);
  const blank = {
    name: '',
    phone: '',
    email: '',
    degree: '',
    schools: [],
    majors: [],
    companies: [],
    titles: [],
  };
  expect(recordsOf(stdout)).toEqual([
    {
      ...blank,
      file: 'all.zip/a.txt',
      name: '石磊',
      phone: '15138920467',
      schools: ['宁夏大学'],
      status: expect.stringMatching(/^missing: /),
    },
    { ...blank, file: 'all.zip/b.pages', status: expect.stringMatching(/^failed: /) },
  ]);
  expect(stderr).toContain('b.pages is of no known kind');
  expect(code).toBe(1);
});
