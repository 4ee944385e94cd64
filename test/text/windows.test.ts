import { expect, test } from 'vitest';
import { MAX_SEQUENCE } from '../../src/model/ops.ts';
import { sentencesOf } from '../../src/text/sentences.ts';
import { windowsOf } from '../../src/text/windows.ts';

test('windows fit the network, keep each token once, and give it context at a cut', () => {
  for (let tokens = 0; tokens < 1500; tokens++) {
    let kept = 0;
    for (const { from, to, keepFrom, keepTo } of windowsOf(tokens)) {
      expect(to - from + 2).toBeLessThanOrEqual(MAX_SEQUENCE);
      expect(keepFrom).toBe(kept);
      expect([keepFrom - from, to - keepTo]).toEqual([keepFrom ? 20 : 0, keepTo < tokens ? 20 : 0]);
      kept = keepTo;
    }
    expect(kept).toBe(tokens);
  }
});

test.each([
  ['甲来了。乙呢？走了！', ['甲来了。', '乙呢？', '走了！']],
  ['来了!?走了｡Yahoo!的a?b', ['来了!?', '走了｡', 'Yahoo!的a?b']],
  ['他说：“好。”然后走了', ['他说：“好。”', '然后走了']],
  ['一\r\n\r\n二\u2028三\r四', ['一', '二', '三', '四']],
  ['他看了《快跑！小熊》。好看', ['他看了《快跑！小熊》。', '好看']],
  ['《没有关上。\n下一行》', ['《没有关上。', '下一行》']],
])('%j is cut into sentences', (text, expected) => {
  const sentences = [...sentencesOf(text)];
  expect(sentences.map((sentence) => sentence.text)).toEqual(expected);
  for (const sentence of sentences) expect(text.startsWith(sentence.text, sentence.start)).toBe(true);
});

test('a very long sentence is cut at a comma, and an endless one is refused', () => {
  const lengths = Array.from(sentencesOf('大家都在等着好消息,'.repeat(500)), ({ text }) => text.length);
  expect(lengths).toEqual([2010, 2010, 980]);
  expect(() => [...sentencesOf('等'.repeat(2_000_001))]).toThrow('no punctuation or line break');
});

test('text with no punctuation is cut after a particle, so an edit changes one piece', () => {
  const pieces = (text) => Array.from(sentencesOf(text), ({ text }) => text);
  const text = '林晓梅昨天去了北京大学'.repeat(1000);
  expect(pieces(text).map((piece) => [piece.length, piece.at(-1)])).toEqual([
    [4011, '了'],
    [4004, '了'],
    [2985, '学'],
  ]);
  expect(pieces(text.slice(1)).slice(1).join() === pieces(text).slice(1).join()).toBe(true);
  expect(pieces(`${'等'.repeat(4000)}《走了》吧`)).toHaveLength(1);
});
