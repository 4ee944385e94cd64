import { expect, test } from 'vitest';
import { fromJsonl } from '../../src/formats/jsonl.ts';

const record = (...entities: object[]) => JSON.stringify({ text: '🎉鹿鸣岐在太原', entities });

test('spans in any order come back sorted, in UTF-16 units', () => {
  const { entities } = fromJsonl(
    record({ start: 5, end: 7, label: 'LOC' }, { start: 1, end: 4, label: 'PER' }),
  );
  expect(entities).toEqual([
    { start: 2, end: 5, label: 'PER' },
    { start: 6, end: 8, label: 'LOC' },
  ]);
});

test.each([
  ['鹿鸣岐 B-PER', 'Each record should look like'],
  ['{"text":"好"}', '"entities"'],
  [record({ start: '1', end: 4, label: 'PER' }), '"entities.0.start"'],
  [record({ start: 1, end: 1, label: 'PER' }), 'PER [1,1) is empty'],
  [record({ start: 6, end: 8, label: 'LOC' }), "ends past the text's 7 characters"],
  [
    record({ start: 1, end: 4, label: 'PER' }, { start: 3, end: 7, label: 'ORG' }),
    'ORG [3,7) overlaps PER [1,4)',
  ],
  [record({ start: 2, end: 5, label: 'PER', text: '鹿鸣岐' }), 'covers "鸣岐在" but quotes "鹿鸣岐"'],
])('%s is refused with the reason', (line, reason) => {
  expect(() => fromJsonl(line)).toThrow(reason);
});
