import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chosen, type Choices } from '../../src/extract/redact/choices.ts';
import { findDetails, type Known } from '../../src/extract/redact/find.ts';
import { Crf } from '../../src/model/networks/crf.ts';
import { possibleSpans } from '../../src/tagger/decode.ts';
import { pathOf } from '../../src/text/tags.ts';
import { gazetteerPipeline, LABELS, TAGS, tokenizerFor } from '../support/fixed-scores.ts';

// The model knows these alone, so all else is the rules' work.
const { pipeline } = gazetteerPipeline({
  林晓梅: 'PER',
  麦景珩: 'PER',
  麦景珩面包店: 'ORG',
  杭州: 'LOC',
  塞来昔布: 'PER',
  Redis: 'ORG',
});
const tagger = { tag: async (text: string) => (await pipeline.tagAll([text]))[0] };

async function hiddenIn(texts: string[], { choices, ...known }: Known & { choices?: Choices } = {}) {
  return (await findDetails(tagger, texts, known)).flatMap(({ text, details }) =>
    chosen(text, details, choices).hidden.map(({ start, end, type }) => `${type} ${text.slice(start, end)}`),
  );
}

test.each([
  ['id', '证号', '11010519491231002X', '。'],
  ['id', '身份證', 'K482716(3)', '。'],
  ['phone', '请打', '一三八零五七一二九四六', '。'],
  ['phone', '電話', '9274 6183', '。'],
  ['card', '尾号', '7731', '的卡'],
  ['passport', '持', 'EJ4827163', '出境'],
  ['plate', '驾驶', '浙A·7K29M', '回家'],
  ['case', '案号', '（2023）浙0106民初8642号', '。'],
  ['credit', '代码', '91330106MA2H7KQ35M', '。'],
  ['wechat', '微信号是', 'xiaomei-lin', '。'],
  ['email', '发到', 'xm at example dot com', '。'],
  ['email', '这一行很长很长很长很长，请发到 ', 'xiaomei@\nexample.com', '。'],
  ['birth', '生于', '一九九四年十月八日', '。'],
  ['birth', '序号\t出生日期\n1\t', '1989/04/22', '\n'],
  ['address', '寄到', '杭州市西湖区文三路218号3幢502', '，谢谢'],
  ['person', '请', '邵', '经理签字'],
  ['person', '姓　名：', '文　静', '　性别：女'],
  ['person', '这一行很长很长很长很长，经办的是', '林\n晓梅', '。'],
  ['org', '已与', '砾石互动科技有限公司', '签约'],
  ['phone', '这是', '0912-345-678', '。'],
  ['phone', '这是', '(02)2758-3391分機12', '。'],
  ['phone', '这是', '9123 4567', '。'],
  ['phone', '这是', '13788904412转8821', '。'],
  ['phone', '打(', '+86-574-8765 4321', ')'],
  ['phone', '电话', '1\ufe0f\u20e33\ufe0f\u20e3757188204', '。'],
  ['number', '这是', '①⑤⑧⑥⑧①②⑦⑦⑨⓪', '。'],
  ['number', '车架号', 'LFV3A23C7H3091245', '。'],
  ['passport', '护照', 'M482K1937', '。'],
  ['plate', '車牌', 'RK 4821', '。'],
  ['plate', '機車（', 'MJK-6021', '）'],
  ['case', '案号', '临公(交)立字〔2023〕417号', '。'],
  ['wechat', '加微信', 'lululin', '。'],
  ['wechat', 'LINE ID：', 'lien.sheng', '。'],
  ['birth', '请提供生日核实。\n答：好的，', '86年4月2号', '。'],
  ['birth', '于', '2020年1月3日', '育有一子'],
  ['birth', '备注,dob\n"好, 很好","', '3月15日', '"'],
  ['address', '我是', '3-2-1801', '的'],
  ['address', '地址：', 'Goethestraße 12, 80336 München', '。'],
  ['address', '在', '黄山路与潜山路交口', '。'],
  ['address', '在', '杭州金茂悦二期T7-2503', '。'],
  ['address', '家在', '金域蓝湾', '。'],
  ['birth', '', '92年腊月', '的，属猴'],
  ['org', '已与', '顺捷物流有限\n公司', '。'],
  ['person', '问', '大刘', '吧'],
  ['person', '有个叫', '黑皮', '的'],
  ['person', '昵称：', '爱吃鱼的猫', '，'],
  ['person', '旅客：', 'PARK/JIMIN', '。'],
  ['person', '这是', 'Michael J. Chen', '。'],
  ['org', '他跳槽去了', '鲸跃', '，'],
  ['org', '开了家叫', '半日闲', '的咖啡馆'],
  ['org', '抬头是', 'Oceanlink Trading (HK) Ltd.', '。'],
  ['person', '我是', '夏天', '，'],
  ['person', '同行人', '向往', '（女）'],
  ['person', '款项已经交给了经办的', '林\n晓梅', '。'],
  ['address', '是', '1602', '的业主'],
  ['card', '从这张卡（', '8846', '）扣'],
  ['wechat', 'Skype: ', 'fiona.qiu', '。'],
  ['address', '在', '榕悦广场1层108、109号铺', '。'],
  ['address', '在', '14 Banksia Court, Clayton VIC 3168', '。'],
  ['case', '案号', '2024鲁0102民初4467号', '。'],
  ['case', '证号', '辽（2019）沈阳市不动产权第0348812号', '。'],
  ['phone', '这是', '138 3122 七五九零', '。'],
  ['person', '这是', 'CHIU, PO-HAN', '。'],
  ['person', '法定代表人', '寿国樑', '。'],
  ['person', '警察：', '林晓\n梅', ''],
  ['person', '联系人：', '祁', '女士'],
  ['address', '房号 车主 电话 缴费情况\n', '1栋2单元803', ''],
  ['address', '从', '惠丰小区19号楼', '家中走出。'],
])('%s is hidden in %s%s', async (type, before, detail, after) => {
  expect(await hiddenIn([before + detail + after])).toEqual([`${type} ${detail}`]);
});

test.each([
  ['，', '2016年3月9号', '的，'],
  ['，', '96年3月', '，硕士'],
  ['是', '2014年正月', '的，'],
])('a date beside a name is a birth in %s%s%s', async (before, date, after) => {
  expect(await hiddenIn([`林晓梅${before}${date}${after}`])).toEqual(['person 林晓梅', `birth ${date}`]);
});

/** Each guess is a text, a label and a probability, and is made at the text's first mention. */
async function hiddenGiven(text: string, guesses: string) {
  const entitiesIn = (read: string) =>
    guesses.split(', ').map((guess) => {
      const [name, label, score] = guess.split(' ');
      const start = read.indexOf(name);
      return { start, end: start + name.length, text: name, label, score: Number(score) };
    });
  const tag = (read: string) => Promise.resolve({ text: read, entities: entitiesIn(read) });
  const [{ details }] = await findDetails({ tag }, [text]);
  return chosen(text, details)
    .hidden.map(({ start, end, type }) => `${type} ${text.slice(start, end)}`)
    .join(', ');
}

test.each([
  [
    'a trace that opens a clause, and its other mentions',
    '成功不再兼任，感谢成功',
    '成功 PER 0.001',
    'person 成功, person 成功',
  ],
  ['no trace in mid-clause', '项目很成功', '成功 PER 0.001', ''],
  ['a trace after a relation', '与室友欣然吵架', '欣然 PER 0.001', 'person 欣然'],
  ['a trace listed with a name', '见立群及一帆', '立群 PER 0.9, 一帆 PER 0.001', 'person 立群, person 一帆'],
  ['a place that may be a brand', '转去丽都荟', '丽都荟 LOC 0.9, 丽都荟 ORG 0.005', 'org 丽都荟'],
  ['no city that may be a team', '转去哈尔滨', '哈尔滨 LOC 0.9, 哈尔滨 ORG 0.005', ''],
  ["a brand's faint second half", '在途虎养车当学徒', '途虎 ORG 0.4, 途虎养车 ORG 0.01', 'org 途虎养车'],
  ['no word stuck to a name', '伍月未到', '伍月 PER 0.9, 伍月未 PER 0.01', 'person 伍月'],
  ['no title, weekday or English word', '教练周一onboard', '教练 PER 0.2, 周一 PER 0.2, onboard ORG 0.9', ''],
  ['no organisation of one character', '他开车', '开 ORG 0.9', ''],
  ['no piece of an ordinary word', '周会纪要', '周会 PER 0.2, 周 PER 0.2', ''],
  ['a place that touches an estate', '在回龙观龙泽苑', '回龙观 LOC 1, 龙泽苑 LOC 1', 'address 回龙观龙泽苑'],
  [
    'a place within a district',
    '送到绍兴市越城区水木清华吧',
    '绍兴市 LOC 1, 越城区 LOC 1, 水木清华 LOC 1',
    'address 绍兴市越城区水木清华',
  ],
  [
    'what follows a crossroads',
    '在裕华区槐安路与建华街交叉口众美廊桥吧',
    '裕华区 LOC 1, 众美廊桥 LOC 1',
    'address 裕华区槐安路与建华街交叉口众美廊桥',
  ],
  [
    'a firm apart from the address after it',
    '由筑梦家装修合肥潜山路8号',
    '筑梦家 ORG 1, 合肥 LOC 1',
    'org 筑梦家, address 合肥潜山路8号',
  ],
  ['no verb stuck to a short name', '江楠代诉', '江楠 PER 0.9, 江楠代 PER 0.01', 'person 江楠'],
  ['a short name that ends in a verb', '见李想', '李想 PER 0.1', 'person 李想'],
  ['no role before a name', '由外孙乐乐继承', '外孙乐乐 PER 0.9', 'person 乐乐'],
  ['a name that begins like a role', '见孙子涵', '孙子涵 PER 0.9', 'person 孙子涵'],
  ['no title after a name', '问冯生和桂芬婶', '冯生 PER 0.9, 桂芬婶 PER 0.9', 'person 冯, person 桂芬'],
  ['no department', '楚砚物流工程部', '楚砚物流工程部 ORG 0.9', 'org 楚砚物流'],
  ['no class', '小橡树幼儿园中二班', '小橡树幼儿园中二班 ORG 0.9', 'org 小橡树幼儿园'],
  ['no long and doubtful organisation', '法团已入禀', '法团已入禀 ORG 0.1', ''],
  ['a faint trade after a brand', '柚见口腔', '柚见 ORG 0.4, 柚见口腔 ORG 0.005', 'org 柚见口腔'],
  ['of the faintest, only a shaped name', '做尽调的豆豆', '尽调 PER 0.005, 豆豆 PER 0.005', 'person 豆豆'],
  ['no medicine', '服用美多芭', '美多芭 ORG 0.7', ''],
  ['a make only as an employer', '在华为，开白色的丰田', '华为 ORG 1, 丰田 ORG 1', 'org 华为'],
  ['no country in a cell', '水手 | 越南 | 1', '越南 ORG 0.9', ''],
])("of the model's guesses, this is hidden: %s", async (_, text, guesses, hidden) => {
  expect(await hiddenGiven(text, guesses)).toBe(hidden);
});

test.each([
  ['a doubtful name is not', '这一行很长很长很长很长，有没有坑\n甲', '坑甲 PER 0.1', ''],
  ['a likely name is', '这一行很长很长很长很长，有没有坑\n甲', '坑甲 PER 0.9', 'person 坑\n甲'],
  ['a hyphenated name is', '客车上的乘员 Emma Lind-\nqvist', 'Lind-qvist PER 0.9', 'person Lind-\nqvist'],
])('across a line break, %s hidden', async (_, text, guesses, hidden) => {
  expect(await hiddenGiven(text, guesses)).toBe(hidden);
});

test('a label before a number, and the words after a relation, stay', async () => {
  expect(await hiddenIn(['妇女儿童频道在播。车辆：浙A·7K29M'])).toEqual(['plate 浙A·7K29M']);
});

test('dates, amounts and bare cities stay', async () => {
  const text = '2024-03-18 14:30在杭州付486,000元，2019.09-2023.06共计123456789元，单价1340.50。';
  expect(await hiddenIn([text])).toEqual([]);
});

test('ranges of pay, drugs, jargon and Markdown stay', async () => {
  expect(await hiddenIn(['月薪8000-12000，会用Redis，吃塞来昔布，喜欢**三只熊**。'])).toEqual([]);
});

test('a phone glued to an e-mail address is apart from it, and one that is the mailbox is not', async () => {
  expect(await hiddenIn(['139 1650 2277xu.lei@example.com，13805712946zl@163.com'])).toEqual([
    ...['phone 139 1650 2277', 'email xu.lei@example.com', 'email 13805712946zl@163.com'],
  ]);
});

test('in a roll call, a word beside a name is one too', async () => {
  expect(await hiddenIn(['1. 林晓梅 参加\n2. 夏天 请假'])).toEqual(['person 林晓梅', 'person 夏天']);
});

test('a dictionary adds its people and organisations, and its other terms change nothing', async () => {
  const dictionary = Object.entries({ 明明: 'PER', 拾光: 'ORG', 星槎: 'PRODUCT', 林晓梅: null });
  expect(await hiddenIn(['明明和林晓梅用拾 光的星槎'], { dictionary })).toEqual([
    ...['person 明明', 'person 林晓梅', 'org 拾 光'],
  ]);
});

test('the heading beside 姓名 is no name', async () => {
  expect(await hiddenIn(['姓名\t备注\n方向\t很好'])).toEqual(['person 方向']);
});

test('numbers side by side stay apart, and apart from the next item of a list', async () => {
  const hidden = await hiddenIn(['1. 13805712946 13905712947\n2. 无']);
  expect(hidden).toEqual(['phone 13805712946', 'phone 13905712947']);
});

test('a number is wholly hidden however it is spaced, and whatever its width', async () => {
  const numbers = ['13805712946', '330106199001011234', '6222021202008841367', '91330106MA2H7KQ35M'];
  const gaps = fc.array(fc.constantFrom('', '', ' ', '-', '　', '\n', '\u200b'), {
    minLength: 19,
    maxLength: 19,
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...numbers), gaps, fc.boolean(), async (number, between, isWide) => {
      const signs = [...number].map((sign) =>
        String.fromCharCode(sign.charCodeAt(0) + (isWide ? 0xfee0 : 0)),
      );
      const written = signs.map((sign, i) => (i ? between[i] : '') + sign).join('');
      const hidden = await hiddenIn([`这是${written}。`]);
      expect(hidden.map((each) => each.replace(/^\w+ /, ''))).toEqual([written]);
    }),
    { seed: 9, numRuns: 150 },
  );
});

test('a name in one text is hidden in all, across blanks and scripts and in its short forms', async () => {
  const texts = ['林 曉梅说，晓梅和林工在澄屿。', '林晓梅在杭州澄屿科技有限公司'];
  expect(await hiddenIn(texts)).toEqual([
    ...['person 林 曉梅', 'person 晓梅', 'person 林', 'org 澄屿'],
    ...['person 林晓梅', 'org 杭州澄屿科技有限公司'],
  ]);
});

test('what the key holds is hidden, but not a lone surname', async () => {
  const key = { '[人名1]': '闻照棠', '[人名2]': '高' };
  expect(await hiddenIn(['照棠很高。'], { key })).toEqual(['person 照棠']);
});

test("showing a shop's name keeps its owner's hidden, and the user's own terms are hidden everywhere", async () => {
  const choices = new Map([
    ['麦景珩面包店', null],
    ['星槎', 'other' as const],
  ]);
  expect(await hiddenIn(['麦景珩（麦景珩面包店）的星槎、星 槎'], { choices })).toEqual([
    ...['person 麦景珩', 'person 麦景珩', 'other 星槎', 'other 星 槎'],
  ]);
});

test('a span that the best path leaves out is possible at a low threshold only', () => {
  const tokens = tokenizerFor('是高原').tokenize('是高原');
  const scores = new Float32Array(3 * TAGS);
  pathOf([{ from: 1, to: 3, label: 0 }], 3).forEach((tag, i) => {
    scores[i * TAGS + tag] = 9;
    scores[i * TAGS] = 10;
  });
  const decoder = { crf: new Crf(new Float32Array(TAGS * TAGS), TAGS), labels: LABELS };
  expect(possibleSpans(decoder, scores, tokens, { PER: [0.05, 0.5] })).toEqual([
    { start: 1, end: 3, label: 'PER', score: expect.closeTo(1 / (1 + Math.exp(2)), 2) },
  ]);
});
