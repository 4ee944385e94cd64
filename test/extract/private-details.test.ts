import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chosen, type Choices } from '../../src/extract/redact/choices.ts';
import { findDetails } from '../../src/extract/redact/find.ts';
import type { Key } from '../../src/extract/redact/key.ts';
import { Crf } from '../../src/model/networks/crf.ts';
import { possibleSpans } from '../../src/tagger/decode.ts';
import { pathOf } from '../../src/text/tags.ts';
import { gazetteerPipeline, LABELS, TAGS, tokenizerFor } from '../support/fixed-scores.ts';

// The model knows these alone, so all else is the rules' work.
const { pipeline } = gazetteerPipeline({ 林晓梅: 'PER', 麦景珩: 'PER', 麦景珩面包店: 'ORG', 杭州: 'LOC' });
const tagger = { tag: async (text: string) => (await pipeline.tagAll([text]))[0] };

async function hiddenIn(texts: string[], { key, choices }: { key?: Key; choices?: Choices } = {}) {
  return (await findDetails(tagger, texts, { key })).flatMap(({ text, details }) =>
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
])('%s is hidden in %s%s', async (type, before, detail, after) => {
  expect(await hiddenIn([before + detail + after])).toEqual([`${type} ${detail}`]);
});

test('dates, amounts and bare cities stay', async () => {
  const text = '2024-03-18 14:30在杭州付486,000元，2019.09-2023.06共计123456789元，单价1340.50。';
  expect(await hiddenIn([text])).toEqual([]);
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
