import { expect, test } from 'vitest';
import { simplifiedForms } from '../../recipe/variants.ts';
import { writeHead } from '../../src/model/head.ts';
import { SPECIAL_PIECES } from '../../src/text/tokenizer.ts';
import { startingHead } from '../../src/train/start.ts';
import { MOST_PIECES, vocabularyOf } from '../../src/train/vocabulary.ts';
import { seeded } from '../support/random.ts';

test('a vocabulary has the folded characters that occur twice, the commonest first, with variants counted as one', () => {
  expect(vocabularyOf(['中国Ａb的', '中國aB中'], { 國: '国', 龍: '龙' })).toEqual({
    vocabulary: [...SPECIAL_PIECES, '中', '国', 'a', '##b'],
    variants: { 國: '国' },
  });
});

test('a blstm-am head for three labels is under 2 MB, however many characters its data has', () => {
  const forms = simplifiedForms();
  const text = [
    ...forms.keys(),
    ...Array.from({ length: 8000 }, (_, i) => String.fromCodePoint(0x4e00 + i)),
  ].join('');
  const data = {
    labels: ['LOC', 'ORG', 'PER'],
    train: [{ text: text + text, entities: [], complete: [] }],
    dev: [],
  };
  const head = startingHead(
    data,
    undefined,
    { architecture: 'blstm-am', variants: Object.fromEntries(forms) },
    seeded(1),
  );
  expect(head.vocabulary).toHaveLength(MOST_PIECES);
  expect(writeHead(head).length).toBeLessThan(2e6);
});
