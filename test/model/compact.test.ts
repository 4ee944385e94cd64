import { readFileSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBackbone } from '../../src/model/backbone.ts';
import { dequantize, quantize } from '../../src/model/weights/quantize.ts';
import { inflated, nodePlatform } from '../../src/node/platform.ts';
import { backboneFile, headFile, MODEL_NAMES } from '../../src/tagger/catalogue.ts';
import { Tokenizer } from '../../src/text/tokenizer.ts';
import { BACKBONE_IDS } from '../../src/ui/models.ts';
import { base } from '../support/base.ts';
import { SEEDED } from '../support/unicode.ts';

const bytes = readFileSync(`public/weights/${backboneFile('compact')}`);
const compact = readBackbone(await nodePlatform.readBuiltIn(backboneFile('compact')), 'compact');
const tokenizer = new Tokenizer(compact.vocabulary, compact.variants);
const piecesOf = (text: string) => tokenizer.tokenize(text).map(({ id }) => compact.vocabulary[id]);

test.each(MODEL_NAMES)('the backbone and the %s head are at most 26 MB', (model) => {
  expect(bytes.length + statSync(`public/weights/${headFile(model, 'compact')}`).size).toBeLessThan(26e6);
});

test('the page knows each backbone by its id', () => {
  expect(BACKBONE_IDS).toEqual({ compact: compact.id, base: base.id });
});

test('traditional characters are read as simplified ones', () => {
  expect(piecesOf('鄧麗君於臺灣雲林縣出生後')).toEqual([...'邓丽君于台湾云林县出生后']);
});

test('a character that both scripts use is left alone', () => {
  expect(piecesOf('乾隆著书')).toEqual([...'乾隆著书']);
});

test('simplified text, Latin words and digits get the pieces that it was distilled on', () => {
  const baseTokenizer = new Tokenizer(base.vocabulary);
  const han = base.vocabulary.filter((piece) => /^[一-龥]$/.test(piece) && !compact.variants?.[piece]);
  const unit = fc.oneof(
    fc.constantFrom(...han),
    fc.stringMatching(/^[A-Za-z0-9é]{1,12} ?$/),
    fc.constantFrom(...'，。、《》“”（）！？.-/%&@#…—·'),
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
      expect(piecesOf(text)).toEqual(baseTokenizer.tokenize(text).map(({ id }) => base.vocabulary[id]));
    }),
    SEEDED,
  );
});

test.each([
  ['cut short', bytes.subarray(0, 1 << 20)],
  ['changed in one bit', bytes.with(1 << 20, bytes[1 << 20] ^ 1)],
])('a file that is %s is refused', async (_, damaged) => {
  await expect(inflated('the file', damaged)).rejects.toThrow('the file is damaged or cut short');
});

test('a coarse scale is used only where the row fits it', () => {
  const values = Float32Array.of(0.9, -2.2, 254, 3);
  const rounded = quantize({ shape: [2, 2], values }, () => 1);
  expect([...dequantize(rounded).values]).toEqual([1, -2, 254, 4]);
});
