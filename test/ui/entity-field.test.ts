import { EditorState } from '@codemirror/state';
import { describe, expect, test } from 'vitest';
import { entitiesIn, entityField, replaceEntities } from '../../src/ui/editor/entity-field.ts';
import { reviewField } from '../../src/ui/editor/review-field.ts';

const TEXT = '商砚宁从长沙去北京';

function show(state, spans, from = 0, to = state.doc.length) {
  const entities = spans.map(([start, end, label]) => {
    return { start, end, label, text: state.sliceDoc(start, end), score: 1 };
  });
  return state.update({ effects: replaceEntities.of({ entities, from, to }) }).state;
}

const tagged = show(EditorState.create({ doc: TEXT, extensions: [entityField, reviewField] }), [
  [0, 3, 'PER'],
  [4, 6, 'LOC'],
  [7, 9, 'LOC'],
]);

const edited = (changes) => tagged.update({ changes }).state;
const marked = (state, stretch?) =>
  entitiesIn(state, stretch).map(({ start, end, label }) => `${label} ${state.sliceDoc(start, end)}`);

describe('between two results', () => {
  test('entities move with the text, and what is typed at their edges stays outside', () => {
    const state = edited([0, 3, 4, 9].map((from) => ({ from, insert: '啊' })));
    expect(marked(state)).toEqual(['PER 商砚宁', 'LOC 长沙', 'LOC 北京']);
  });

  test('an entity stretches over a correction inside it, but not over a paste', () => {
    expect(marked(edited({ from: 1, insert: '小' }))[0]).toBe('PER 商小砚宁');
    expect(marked(edited({ from: 1, insert: '长'.repeat(100) }))).toEqual(['LOC 长沙', 'LOC 北京']);
  });

  test('an entity goes with its text', () => {
    expect(marked(edited({ from: 4, to: 6 }))).toEqual(['PER 商砚宁', 'LOC 北京']);
    expect(marked(edited({ from: 0, to: TEXT.length, insert: '今天天气很好，大家照常上班' }))).toEqual([]);
  });
});

describe('a partial result', () => {
  test('replaces its own stretch only', () => {
    expect(marked(show(tagged, [[4, 6, 'ORG']], 3, 7))).toEqual(['PER 商砚宁', 'ORG 长沙', 'LOC 北京']);
    expect(marked(show(tagged, [], 3, 7))).toEqual(['PER 商砚宁', 'LOC 北京']);
  });

  test('leaves no overlap when an entity reaches past its stretch', () => {
    expect(marked(show(tagged, [[2, 8, 'ORG']], 4, 6))).toEqual(['ORG 宁从长沙去北']);
  });
});

test('only the entities that touch a stretch are read', () => {
  expect(marked(tagged, { start: 5, end: 6 })).toEqual(['LOC 长沙']);
});
