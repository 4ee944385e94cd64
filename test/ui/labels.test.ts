import { expect, test } from 'vitest';
import { labelHue } from '../../src/text/label-hue.ts';
import { labelNames, orderLabels } from '../../src/ui/labels.ts';
import { en } from '../../src/ui/locale/en.ts';
import { zh } from '../../src/ui/locale/zh.ts';

test('an unknown label gets a hue of its own and stands for itself', () => {
  const labels = ['PRODUCT', 'TYPE1', 'TYPE2', '产品', 'constructor'];
  const hues = labels.map(labelHue);
  expect(new Set(hues).size).toBe(labels.length);
  expect(hues.every((hue) => hue >= 0 && hue < 360)).toBe(true);
  expect(labels.map(labelNames(zh, 'general').short)).toEqual(labels);
});

test('LOC is a native place only in the resume model', () => {
  const names = ['general', 'resume', 'all'].map((model) => labelNames(en, model).full('LOC'));
  expect(names).toEqual(['Place', 'Native place', 'Place']);
});

test('labels come once each, the built-in ones first', () => {
  expect(orderLabels(['PRODUCT', 'ORG', 'PER', 'ORG'])).toEqual(['PER', 'ORG', 'PRODUCT']);
});

test('both languages name the same labels', () => {
  expect([...zh.labels.keys()]).toEqual([...en.labels.keys()]);
});
