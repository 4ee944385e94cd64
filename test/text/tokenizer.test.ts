import { BertTokenizer } from '@xenova/transformers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Tokenizer } from '../../src/text/tokenizer.ts';
import { base } from '../support/base.ts';
import { SEEDED } from '../support/unicode.ts';

const tokenizer = new Tokenizer(base.vocabulary);
const piecesOf = (text: string) => tokenizer.tokenize(text).map(({ id }) => base.vocabulary[id]);
const slicesOf = (text: string) => tokenizer.tokenize(text).map(({ start, end }) => text.slice(start, end));

test('pieces agree with those of transformers.js wherever we do not fold further', () => {
  const oracle = new BertTokenizer(
    {
      added_tokens: [],
      normalizer: {
        type: 'BertNormalizer',
        clean_text: true,
        handle_chinese_chars: true,
        strip_accents: true,
        lowercase: true,
      },
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: null,
      decoder: null,
      model: {
        type: 'WordPiece',
        unk_token: '[UNK]',
        continuing_subword_prefix: '##',
        vocab: Object.fromEntries(base.vocabulary.map((piece, id) => [piece, id])),
      },
    },
    {},
  );
  const han = fc.integer({ min: 0x4e00, max: 0x9fa5 }).map((code) => String.fromCodePoint(code));
  const word = fc.stringMatching(/^[A-Za-z0-9éüΩя]{1,12} ?$/);
  const mark = fc.constantFrom(...'，。、《》（）！？.-/%&');
  fc.assert(
    fc.property(fc.string({ unit: fc.oneof(han, word, mark), maxLength: 30 }), (text) => {
      expect(tokenizer.tokenize(text).map(({ id }) => id)).toEqual(
        oracle.encode(text, null, { add_special_tokens: false }),
      );
    }),
    SEEDED,
  );
});

test.each([
  ['width and case', 'ＱＬＸ（１９９８），好！', 'qlx(1998),好!'],
  ['Kangxi radicals', '⾼⼩明', '高小明'],
  ['the kind of middle dot', '卡尔•马克思', '卡尔·马克思'],
  ['invisible characters', '张\u200b三\u00ad丰', '张三丰'],
  ['how an accent is stored', 'Rene\u0301e', 'Renée'],
  ['an emoji or an ornament in place of a blank', '🎉张三👩🏽‍🔬李四🇨🇳王五⣿', '张三 李四 王五'],
  ['blanks beside Latin words', '我在 Google 工作', '我在Google工作'],
])('%s makes no difference to the model', (_, one, other) => {
  expect(piecesOf(one)).toEqual(piecesOf(other));
});

test('quotes, dashes and ellipses are known', () => {
  expect(piecesOf('“‘好’”——……')).not.toContain('[UNK]');
});

test('a run of blanks between Han characters is one token', () => {
  expect(piecesOf(' 张三 \u3000\t李四 ')).toEqual(['张', '三', '[unused1]', '李', '四']);
});

test('a token covers its marks and both halves of a surrogate pair', () => {
  expect(slicesOf('葛\u{e0100}𬬻')).toEqual(['葛\u{e0100}', '𬬻']);
});

test("text that spells one of BERT's own tokens is only text", () => {
  expect(piecesOf('[SEP]')).not.toContain('[SEP]');
});
