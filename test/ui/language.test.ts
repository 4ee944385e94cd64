import { expect, test } from 'vitest';
import { messagesFor } from '../../src/ui/locale/language.ts';

test.each([
  [['zh-TW', 'en'], 'zh-Hans'],
  [['en-GB', 'zh-CN'], 'en'],
  [['ja', 'zh'], 'zh-Hans'],
  [['fr'], 'en'],
  [[], 'en'],
])('a browser that wants %j gets %s', (wanted, tag) => {
  expect(messagesFor(wanted).languageTag).toBe(tag);
});
