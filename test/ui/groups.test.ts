import { expect, test } from 'vitest';
import { groupEntities, mentionsByLabel } from '../../src/ui/groups.ts';

const groups = groupEntities(
  [
    ['麦景珩', 'PER', 0.9],
    ['佛山', 'LOC', 1],
    ['麦景珩', 'ORG', 0.4],
    ['佛山', 'LOC', 0.5],
    ['广州', 'LOC', 0.8],
  ].map(([text, label, score]) => ({ text, label, score })),
);

test('mentions are grouped by text and label, the most frequent first, with their mean score', () => {
  expect(groups.map(({ text, label, count, score }) => [text, label, count, score])).toEqual([
    ['佛山', 'LOC', 2, 0.75],
    ['麦景珩', 'PER', 1, 0.9],
    ['麦景珩', 'ORG', 1, 0.4],
    ['广州', 'LOC', 1, 0.8],
  ]);
});

test('a label counts mentions, not distinct entities', () => {
  expect(Object.fromEntries(mentionsByLabel(groups))).toEqual({ LOC: 3, PER: 1, ORG: 1 });
});
