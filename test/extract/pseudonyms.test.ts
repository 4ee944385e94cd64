import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simplifiedForms } from '../../recipe/variants.ts';
import { DETAIL_TYPES, type Detail } from '../../src/extract/redact/details.ts';
import { readKey, writeKey, type Key } from '../../src/extract/redact/key.ts';
import { masked, pseudonymised, restored } from '../../src/extract/redact/replace.ts';
import { SIMPLIFIED_FORMS } from '../../src/extract/simplified.ts';

/** Pieces in arrays are hidden. */
function examined(...pieces: (string | [string, Detail['type']?])[]) {
  let text = '';
  const details: Detail[] = [];
  for (const piece of pieces) {
    const start = text.length;
    text += typeof piece === 'string' ? piece : piece[0];
    if (typeof piece !== 'string') details.push({ start, end: text.length, type: piece[1] ?? 'person' });
  }
  return { text, details };
}

test('any set of texts comes back exactly, with the key as it is after the last', () => {
  const bits = [
    ...'[]\\()【】 \n12１0b-.𠮷',
    '\ud800',
    '人名',
    '機構',
    '电话',
    '原文',
    '[人名1]',
    '[原文1]',
    '王晓梅',
    '王 曉梅',
  ];
  const piece = fc.array(fc.constantFrom(...bits), { minLength: 1, maxLength: 5 }).map((all) => all.join(''));
  const document = fc.array(fc.oneof(piece, fc.tuple(piece, fc.constantFrom(...DETAIL_TYPES.slice(-5)))));
  fc.assert(
    fc.property(fc.array(document, { maxLength: 4 }), (set) => {
      let key: Key = {};
      const documents = set.map((pieces) => examined(...pieces));
      const outputs = documents.map((each) => {
        const result = pseudonymised([each], key);
        expect(result.key).toMatchObject(key);
        key = readKey(Buffer.from(writeKey(result.key)).toString(), 'key.json');
        return result.texts[0];
      });
      expect(outputs.map((output) => restored(output, key).text)).toEqual(documents.map(({ text }) => text));
    }),
    { seed: 9, numRuns: 600 },
  );
});

test('the spellings of one name share its number', () => {
  const { texts } = pseudonymised([examined(['王晓梅'], '，', ['王 曉梅'], ['李四'], ['王晓梅'])], {});
  expect(texts).toEqual(['[人名1]，[人名1b][人名2][人名1]']);
});

test('a pseudonym that the text already holds is given to nobody', () => {
  expect(pseudonymised([examined('[人名1]是', ['李四'])], {}).texts).toEqual(['[原文1]是[人名2]']);
});

const KEY = { '[人名1]': '张三', '[人名10]': '李四', '[机构1]': '澄屿', '[电话1]': '110' };

test.each([
  ['【人名１】和(人名 1)和（ 人名1 ）', '张三和张三和张三'],
  ['\\[人名1\\]、**[人名\\_10]**', '张三、**李四**'],
  ['人名1与人名10在機構 1', '张三与李四在澄屿'],
  ['(人名1和人名10)', '(张三和李四)'],
  ['C:\\[人名1]\\电话1-800', 'C:\\张三\\电话1-800'],
])('the reply %s is restored', (reply, text) => {
  expect(restored(reply, KEY)).toMatchObject({ text, unknown: [] });
});

test('unknown pseudonyms stay, and are listed once', () => {
  const reply = '[人名100]、人名11、【人名11】';
  expect(restored(reply, KEY)).toEqual({ text: reply, count: 0, unknown: ['[人名100]', '[人名11]'] });
});

test('masks keep the layout', () => {
  expect(masked(examined('是', ['祁𬬻\n舟'], '。'))).toBe('是██\n█。');
});

test.each([
  ['{"name":"zhuanming"}', 'is not a Zhuanming key'],
  [writeKey(KEY).slice(0, -9), 'is damaged'],
  [writeKey(KEY).replace('"version": 1', '"version": 2'), 'format version 2'],
  [writeKey({ 张三: '[人名1]' }), '"张三" is not a pseudonym'],
])('a faulty key is refused with its fault (%#)', (text, reason) => {
  expect(() => readKey(text, 'key.json')).toThrow(reason);
});

test("the table of simplified forms is OpenCC's", () => {
  expect([...SIMPLIFIED_FORMS]).toEqual([...simplifiedForms()].filter((pair) => pair.join('').length === 2));
});
