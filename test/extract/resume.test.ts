import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { extractFields } from '../../src/extract/resume/extract.ts';
import { PLAIN_WORDS, tableOfResumes } from '../../src/extract/resume/sheet.ts';
import { createTagger } from '../../src/node/index.ts';
import { corrected, isCorrected, newRows } from '../../src/ui/resumes/rows.ts';
import { readResumes, RESUME_MODELS } from '../../src/worker/read-resumes.ts';
import { reader } from '../formats/support.ts';

const tagger = await createTagger({ model: RESUME_MODELS, engine: 'wasm' });
afterAll(() => tagger.dispose());

/** `files` maps names to contents. */
async function resumesOf(files) {
  const inputs = Object.entries(files).map(([name, text]) => ({
    name,
    size: 1,
    bytes: async () => Buffer.from(text),
  }));
  const all = [];
  for await (const { resumes } of readResumes(inputs, reader, tagger)) all.push(...resumes);
  return all;
}

const recordsOf = async (files) => tableOfResumes(await resumesOf(files), PLAIN_WORDS).records;
const table = (...rows) =>
  `<table>${rows.map((row) => `<tr><td>${row.replaceAll('|', '<td>')}`).join('')}</table>`;

test.each([
  [
    'spaced labels and wide digits',
    '姓　　名：贺　鹏　性别：男\n电　话：＋８６ １３８－１６４７－２０９３',
    { name: '贺鹏', phone: '13816472093' },
  ],
  [
    'a first line whose name ends as a sex does',
    '李亚男\n女 28岁 推荐人：无 手机：13816472093',
    { name: '李亚男', phone: '13816472093' },
  ],
  ['a label above its value', '姓名\n安然\n专业\n翻译', { name: '安然', majors: ['翻译'] }],
  [
    'neighbouring cells, after an emergency contact',
    table('紧急联系人|韦建东|电话|13607724581', '姓<br>名|覃丽萍|手机|15977306418'),
    { name: '覃丽萍', phone: '15977306418' },
  ],
  [
    "a header's columns, of which one is a referee's",
    table('岗位|单位|证明人|电话', '打荷|蜀巷人家|雷振华|13991208847'),
    { name: '', phone: '', companies: ['蜀巷人家'], titles: ['打荷'] },
  ],
  [
    "a family's table before the applicant's",
    '家庭成员\n姓名：杨丽 电话：13908942205 单位：大理市第一人民医院\n本人情况\n姓名：和志远',
    { name: '和志远', phone: '', companies: [] },
  ],
  [
    "a headhunter's covering note",
    '发件人：赖凯 kai@example.org\n候选人：蒲静姝\n邮箱：pu@example.com',
    { name: '蒲静姝', email: 'pu@example.com' },
  ],
  [
    'entries, without clients, wishes, departments or repeats',
    '期望职位：技术总监\n工作经历\n2018-至今 上海澄屿科技有限公司研发部 架构师\n对接招商银行，向副总裁汇报。\n2014-2018 上海澄屿科技有限公司 架构师',
    { companies: ['上海澄屿科技有限公司'], titles: ['架构师'] },
  ],
  [
    'sentences, in which one school is an employer',
    '我叫闻若岚，2009年从江苏师范大学汉语言文学专业本科毕业，在南京市栖云实验学校担任语文教师兼班主任。打算考研究生，想应聘教务主任。',
    {
      name: '闻若岚',
      degree: '本科',
      schools: ['江苏师范大学'],
      majors: ['汉语言文学'],
      companies: ['南京市栖云实验学校'],
      titles: ['语文教师', '班主任'],
    },
  ],
  [
    'the highest degree, without faculties or student posts',
    '教育背景\n2008-2012 湖南师范大学 广告学 学士\n2012-2015 中山大学新闻传播学院 传播学 硕士\n校园经历\n学生会 宣传部部长',
    { degree: '硕士', schools: ['湖南师范大学', '中山大学'], majors: ['广告学', '传播学'], titles: [] },
  ],
  [
    'traditional script, as it is written',
    '姓名：陳穎珊\n聯絡電話：9173 6402\n學歷：碩士',
    { name: '陳穎珊', phone: '91736402', degree: '硕士' },
  ],
])('a resume is read from %s', async (_, text, expected) => {
  const [record] = await recordsOf({ [text.startsWith('<') ? 'a.html' : 'a.txt']: text });
  expect(record).toMatchObject(expected);
});

test('every file keeps its row, with a status that names the cause', async () => {
  const text = '姓名：石磊 电话：15138920467';
  const records = await recordsOf({
    'a.txt': text,
    'b.doc': 'x',
    'c.txt': ' ',
    'd.txt': `${text} 学历：大专`,
    'e.txt': '姓名：石磊',
    'f.png': '\0',
  });
  expect(records.map(({ status }) => status)).toEqual([
    'missing: email, degree, schools, majors, companies, titles',
    expect.stringMatching(/^failed: .*Save it as .docx/),
    'failed: c.txt is empty.',
    expect.stringMatching(/^duplicate of a.txt; missing: email, schools/),
    expect.stringMatching(/^missing: phone/),
    expect.stringMatching(/^failed: .*OCR/),
  ]);
});

test('a correction finds its place, can be undone, and survives adding the file again', async () => {
  const resumes = await resumesOf({ 'a.txt': '姓名：石磊\n爱好：游泳' });
  const [row] = newRows(resumes, []);
  const changed = corrected(row, 'majors', '游泳\n\n游泳\n跑步 ');
  expect(changed.fields.majors).toEqual([{ text: '游泳', place: { start: 9, end: 11 } }, { text: '跑步' }]);
  expect([changed, corrected(changed, 'majors', '')].map((one) => isCorrected(one))).toEqual([true, false]);
  expect(newRows(resumes, [changed])).toEqual([]);
});

const FRAGMENTS = [
  ...'：，。（）|\t\n\n 　😀',
  '姓名',
  '王芳',
  '电话',
  '13816472093',
  '工作经历',
  '教育',
  '2019-2021',
  '澄屿有限公司',
  '经理',
  '兼',
  '北京大学',
  '本科',
  '专业',
  '证明人',
  '在',
  '任',
];

test('whatever the text and its entities, each value is distinct and stands at its place', () => {
  const fragment = fc.tuple(
    fc.constantFrom(...FRAGMENTS),
    fc.constantFrom('', '', 'NAME', 'ORG', 'TITLE', 'PRO'),
  );
  const holds = (fragments) => {
    const document = { text: '', entities: [] };
    for (const [text, label] of fragments) {
      const start = document.text.length;
      if (label && /\p{L}/u.test(text)) document.entities.push({ start, end: start + text.length, label });
      document.text += text;
    }
    const { degree, ...quoted } = extractFields(document);
    const bare = (text) => text.replace(/[^\p{L}\d]/gu, '');
    expect(degree.length).toBeLessThan(2);
    for (const values of Object.values(quoted)) {
      expect(new Set(values.map(({ text }) => text)).size).toBe(values.length);
      for (const { text, place } of values)
        expect(bare(document.text.slice(place.start, place.end))).toBe(bare(text));
    }
  };
  fc.assert(fc.property(fc.array(fragment, { maxLength: 40, size: 'max' }), holds), {
    seed: 9,
    numRuns: 200,
  });
});
