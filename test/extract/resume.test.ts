import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { extractFields } from '../../src/extract/resume/extract.ts';
import { PLAIN_WORDS, tableOfResumes } from '../../src/extract/resume/sheet.ts';
import { spells } from '../../src/extract/resume/spelling.ts';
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
  ['an English name before the Chinese one', 'Karen Wong 黄嘉欣\nMobile: 13816472093', { name: '黄嘉欣' }],
  ['a name run into a label', '钟灵电话：19923874410', { name: '钟灵', phone: '19923874410' }],
  ["an agency's card", '天鹅到家 家政员资料卡\n岳小琴阿姨 48岁', { name: '岳小琴' }],
  ['a rare surname of two characters', '第五明月\n15829317706', { name: '第五明月' }],
  [
    'a name that is a place too, and a brand that looks like a name',
    'RESUME\n求职意向 设计师\n江南\n13851560092\n工作经历\n波司登 2019-2024\n职位：服装设计师',
    { name: '江南', companies: ['波司登'] },
  ],
  [
    'a post before the name, and a job straight under a school',
    '健身教练｜巴特尔\n13947106653\n内蒙古师范大学体育教育专业本科\n2018～2021 威尔士健身私人教练',
    { name: '巴特尔', companies: ['威尔士健身'], titles: ['私人教练'] },
  ],
  [
    "the applicant's own mail",
    '发件人：金善花 <jin@example.com>\n收件人：hr@example.org\n我想应聘韩语翻译。',
    { name: '金善花', email: 'jin@example.com' },
  ],
  [
    'a notice whose contact is the applicant',
    '本人郝大勇，男。\n联系人：郝师傅 13453129087',
    { phone: '13453129087' },
  ],
  ['a notice whose contact is someone else', '本人郝大勇，男。\n联系人：王师傅 13453129087', { phone: '' }],
  [
    'a chat with a recruiter',
    '招聘-刘姐：有事打我电话13980012233\n阿依：18283415560',
    { phone: '18283415560' },
  ],
  [
    'entries that are repeated in English',
    '工作经历\n恒生银行 Hang Seng Bank 2018-2020\n客户经理 / Relationship Manager\n2020-2022 腾讯 Product Manager',
    { companies: ['恒生银行', '腾讯'], titles: ['客户经理', 'Product Manager'] },
  ],
  [
    "a scholar's sections, of which only the postdoc is a job",
    '科研经历\n2020-至今 中国科学院化学研究所 博士后\n学术任职\n湖北省医学会 青年委员\n主持课题\n2022-2024 国家自然科学基金青年项目 负责人',
    { schools: [], companies: ['中国科学院化学研究所'], titles: ['博士后'] },
  ],
  [
    'a heading with a remark, and names that look like posts or employers',
    '工作经验（工作了12年，做了2份工作）\n1999-2012 太原重工 焊工\n2012-2020 安克创新\n亚马逊运营\n带货主播\n建设单位：郑州大学',
    { companies: ['太原重工', '安克创新'], titles: ['焊工', '亚马逊运营', '带货主播'] },
  ],
  [
    "a letter that names the reader's company and the writer's pupils",
    '您好，得知贵公司招聘外贸经理。\n2018年起，受聘为科大智能财务经理。所带学生中有3人考入清华大学。',
    { schools: [], companies: ['科大智能'], titles: ['财务经理'] },
  ],
  [
    'a labelled post after a sentence',
    '2017-至今 就职于中国电信新疆分公司，岗位：网络工程师',
    { titles: ['网络工程师'] },
  ],
  [
    'a letterhead, and labels with no colons',
    '科锐国际 | 人才报告\n学历初中\n明志工專 二專，专业会计电算化',
    { schools: ['明志工專'], majors: ['会计电算化'], companies: [] },
  ],
  [
    "a post beside its team's name",
    '工作经历\n北京小桔科技有限公司（2018.07 ~ 2021.02）\n**前端开发工程师** · 网约车平台',
    { titles: ['前端开发工程师'] },
  ],
  ['a name run into its post', '律师简介\n秦朗律师\n手机：13991830027', { name: '秦朗' }],
  ['a surname that no list has', '个人简历\n经纬\n13851902276', { name: '经纬' }],
  [
    "a headline whose post could be a stranger's",
    '余生\n置业顾问 | yu@example.com',
    { email: 'yu@example.com' },
  ],
  [
    "a letter that gives a manager's address first",
    '可联系我的主管 Thomas（tk@example.org）。\n联系方式 hy@example.com',
    { email: 'hy@example.com' },
  ],
  [
    'a spaced degree and a labelled hospital',
    '学 历 ： 本 科\n实习医院：安徽省立医院',
    { degree: '本科', companies: ['安徽省立医院'] },
  ],
  [
    'an entry with a remark before its post',
    '工作经历\n2022.03 - 2024.04 深圳市法本信息技术股份有限公司（外派平安银行） Java开发工程师',
    { companies: ['深圳市法本信息技术股份有限公司'], titles: ['Java开发工程师'] },
  ],
  ['an address with # for @', '邮箱：532907716#example.com（#换成@）', { email: '532907716@example.com' }],
  [
    'an address with (at), beside a phone',
    '13816472093 mi.js(at)example.com',
    { email: 'mi.js@example.com' },
  ],
  ['skills that look like a disguised address', '技能：C# ASP.NET', { email: '' }],
  ["Taiwan's mobile with no label", '簡佑庭 0928-415-637', { phone: '0928415637' }],
  ["Hong Kong's code with no plus", '電話：(852) 6123 8845', { phone: '61238845' }],
  [
    'names with a dash or an ampersand, and a dash before a branch',
    '工作经历\n2020-2022 一汽-大众 工程师\n2018-2020 McKinsey & Company 咨询顾问\n2016-2018 Kuehne + Nagel 单证员\n2014-2016 字节跳动-抖音 产品经理',
    { companies: ['一汽-大众', 'McKinsey & Company', 'Kuehne + Nagel', '字节跳动'] },
  ],
  [
    'a dash inside a full legal name',
    '工作经历\n2013-2016 北京费森尤斯-卡比医药有限公司 工程师',
    { companies: ['北京费森尤斯-卡比医药有限公司'] },
  ],
  [
    'a notice whose title reads like a heading of wishes',
    '求职\n本人牛建军，初中文化。以前在富士康做普工五年。想找个司机的活。',
    { degree: '初中', companies: ['富士康'], titles: ['普工'] },
  ],
  [
    "a job site's lines about the employer",
    '学历：本科 行业：餐饮业\n工作经历\n深圳市汇川技术股份有限公司\n2014.08-2019.03\n会计/审计 | 50-150人\n审计助理',
    { majors: [], companies: ['深圳市汇川技术股份有限公司'], titles: ['审计助理'] },
  ],
  [
    'an independent college, a faculty on its own line, and a club',
    '教育经历\n2015-2018 广东工业大学\n艺术与设计学院 工业设计 硕士\n担任校创业协会副会长。\n2011-2015 西南财经大学天府学院 本科\n2008-2011 中山大学管理学院',
    { schools: ['广东工业大学', '西南财经大学天府学院', '中山大学'], companies: [], titles: [] },
  ],
  ["a school's own form", '郑州轻工业大学毕业生就业推荐表\n姓名：仝瑞', { schools: ['郑州轻工业大学'] }],
  [
    'brands that the model takes for a person or a major',
    '工作经历\n克丽缇娜美容师 2018-2021\n负责门店的接待。\nLG化学\n采购主管\n2016-2018',
    { companies: ['克丽缇娜', 'LG化学'], titles: ['美容师', '采购主管'] },
  ],
  [
    "a region, and a post that is somebody else's",
    '工作经历\n2014-2020 京东物流\n华北区域 储备干部\n2020-2024 厦门松下电子信息有限公司 日语翻译\n为日籍总经理山田浩二提供会议口译。',
    { companies: ['京东物流', '厦门松下电子信息有限公司'], titles: ['储备干部', '日语翻译'] },
  ],
  [
    "a row with somebody else's name, under no known heading",
    '姓名：车明珠\n申报单位：宁波大学\n十、配偶情况\n姓名：宋立群 工作单位：大连船舶重工集团有限公司',
    { name: '车明珠', companies: [] },
  ],
  [
    'a side column that comes before the name',
    '个人简历\n兴趣爱好\n马拉松 话剧\n言舒\n应聘：法务总监',
    { name: '言舒' },
  ],
  [
    'an export that hides the name but for its attachment',
    '智联招聘 简历详情\n冼女士\n手机：13926150847\n附件简历\n冼卓琳的简历.pdf',
    { name: '冼卓琳' },
  ],
  ["a mail's subject", '【产品经理_上海 20-30K】罗马 5年\n13816472093', { name: '罗马' }],
  [
    'a name that only its post marks out',
    '上海 浦东\n13816472093\nsh@example.com\n苏杭\n产品经理',
    { name: '苏杭' },
  ],
  [
    "a signature, under a letter's title",
    '自荐信\n尊敬的领导：\n爷爷韦德昌是制茶师傅。\n学生　韦承恩\n18077259413',
    { name: '韦承恩' },
  ],
  [
    'a subject line, with an address in copy',
    '主题：应聘设计师 - 左思远 - 7年\n抄送：art@example.org\n思远\nsiyuan.zuo@example.com',
    { name: '左思远', email: 'siyuan.zuo@example.com' },
  ],
  [
    'a name that the address spells',
    '这是我前同事罗子墨，做后端的，邮箱 luozimo@example.com。\n王凯',
    { name: '罗子墨' },
  ],
  [
    'an address that spells the name',
    '毛不凡\nteam@example.org\nbufan.mao@example.com',
    { email: 'bufan.mao@example.com' },
  ],
  [
    'a name with little but the model for it',
    '工作经历\n2019-2023 云杉科技 会计\n应聘出纳 曲婉婷',
    { name: '曲婉婷' },
  ],
  [
    'a text that names only colleagues',
    '工作经历\n2019-2023 云杉科技 产品经理\n与张伟、李娜共同完成改版。\n顾问：周敏',
    { name: '' },
  ],
  [
    'headers in two languages',
    table('姓名 Name|出生地 Birthplace|申请职务 Rank Applied', '尉迟峰|陕西咸阳|船长'),
    { name: '尉迟峰' },
  ],
  [
    'a message written for a relative',
    '帮我姐问问，她叫热依汗，29岁。我叫艾山，我的电话13900001111，她手机13816472093',
    { name: '热依汗', phone: '13816472093' },
  ],
  [
    "a referee's phone in brackets",
    '諮詢人為前上司麥志強先生（電話：9054 3318）。如蒙約見，請致電6284 0917。',
    { phone: '62840917' },
  ],
  ['a degree that is denied', '读到初三毕业 没有上高中', { degree: '初中', schools: [] }],
  ['degrees that were not taken up', '学历：高中。考上过大专没去读。有考硕士的打算。', { degree: '高中' }],
  ["a form's unused degree", table('硕士院校|中国农业大学', '博士院校|无'), { degree: '硕士' }],
  [
    'a text that has lost its line breaks',
    '姓名:鄢立诚 电话:13407915862 求职意向:EHS总监 教育背景 2012.03-2015.01 南昌大学 环境工程(本科) 工作经验 2010.07-2014.05 江西清源检测技术有限公司 采样员 负责现场采样 2014.06-至今 赣州钨锦新材料股份有限公司 EHS工程师',
    { schools: ['南昌大学'], titles: ['采样员', 'EHS工程师'] },
  ],
  [
    'a post that opens the account of its job',
    '工作经历\n药明康德，2012年7月—2015年12月\n课题组长，带领8名合成研究员。',
    { titles: ['课题组长'] },
  ],
  [
    'sentences with emphasis and a promotion',
    '我是**金风科技**的调试工程师。2015年去了沈阳洁雅物业服务有限公司，从保洁员干到保洁领班。',
    { companies: ['金风科技', '沈阳洁雅物业服务有限公司'], titles: ['调试工程师', '保洁员', '保洁领班'] },
  ],
])('a resume is read from %s', async (_, text, expected) => {
  const [record] = await recordsOf({ [text.startsWith('<') ? 'a.html' : 'a.txt']: text });
  expect(record).toMatchObject(expected);
});

test.each([
  ['zuosiyuan@example.com', '左思远', true],
  ['zsy88@example.com', '左思远', true],
  ['xiaoming.zeng@example.com', '曾小明', true],
  ['wang_fang@example.com', '王芳', true],
  ['zuosiyuan@example.com', '张思', false],
  ['hr@wangfang.com', '王芳', false],
])('whether %s spells %s is %s', (address, name, expected) => {
  expect(spells(address, name)).toBe(expected);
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
      if (label && /\p{L}/u.test(text))
        document.entities.push({ start, end: start + text.length, label, score: 1 });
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
