import { expect, test } from 'vitest';
import { reconcileCluener } from '../../recipe/pseudo-labels.ts';
import { trimVocabulary } from '../../recipe/vocabulary.ts';
import { parseLine, readWritten, swapMentions } from '../../recipe/written.ts';
import { SPECIAL_PIECES } from '../../src/text/tokenizer.ts';
import { HARD_ENTITIES } from '../support/hard-inputs.ts';

test('marks become spans, which follow their mentions when those are swapped', () => {
  const line = parseLine('| [𠮷田|person] | [西安|city] |');
  expect(line).toEqual({
    text: '| 𠮷田 | 西安 |',
    entities: [
      { start: 2, end: 5, label: 'person' },
      { start: 8, end: 10, label: 'city' },
    ],
  });
  const swapped = swapMentions(line, (_, kind) => (kind === 'city' ? '乌鲁木齐' : '李四'));
  expect(swapped).toEqual(parseLine('| [李四|person] | [乌鲁木齐|city] |'));
  expect(() => parseLine('[李四]来了')).toThrow('no part of a mention');
});

test('the written lines hold none of the people that the hard inputs ask for', () => {
  const { train } = readWritten('chat', 'news', 'documents', 'applicants');
  const written = train.map(({ text }) => text).join('\n');
  const people = HARD_ENTITIES.flatMap(([, , ...entities]) => entities).filter(([label]) => label === 'PER');
  expect(people.filter(([, name]) => written.includes(name))).toEqual([]);
});

test.each([
  ['adds its places', '[暴雪|company]在中国', '暴雪在[中国|LOC]', '[暴雪|ORG]在[中国|LOC]'],
  ['ignores names in a title', '[《赵云传》|game]上市', '《[赵云|PER]传》上市', '《赵云传》上市'],
  ['gives up where edges cross', '[东方|company]红村', '[东方红村|LOC]', undefined],
  ['gives up on a place that it missed', '去[西塘|scene]', '去西塘', undefined],
])('joining the tagger to CLUENER %s', (_, gold, tagged, joined) => {
  expect(reconcileCluener(parseLine(gold), { ...parseLine(tagged), doubtful: [] })).toEqual(
    joined && parseLine(joined),
  );
});

test('each character keeps one entry, in whichever script the vocabulary has', () => {
  const pieces = [...SPECIAL_PIECES, '[MASK]', '国', '國', '##国', '鯖', 'ok', '##ok'];
  const simplified = new Map(Object.entries({ 國: '国', 鯖: '鲭', 鱷: '鳄' }));
  expect(trimVocabulary(pieces, simplified)).toEqual({
    vocabulary: [...SPECIAL_PIECES, '国', '鯖', 'ok', '##ok'],
    variants: { 國: '国', 鲭: '鯖' },
  });
});
