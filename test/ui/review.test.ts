import { history, redo, undo } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sentencesOf } from '../../src/text/sentences.ts';
import { goldOf, unannotated, uncheckedCorrections } from '../../src/train/annotation.ts';
import { entitiesIn, entityField, replaceEntities } from '../../src/ui/editor/entity-field.ts';
import { annotationIn, reviewOf } from '../../src/ui/editor/review-field.ts';
import { COMMANDS, labelling } from '../../src/ui/review/commands.ts';
import { isChecked } from '../../src/ui/review/corrections.ts';
import { offerField } from '../../src/ui/review/review-marks.ts';
import { SEEDED } from '../support/unicode.ts';

/** An editor's state, with the user's and the model's ways to change it. */
class Desk {
  labels = ['PER', 'LOC'];

  constructor(text) {
    const extensions = [history(), reviewOf(unannotated(text)), entityField, offerField];
    this.state = EditorState.create({ doc: text, extensions });
  }

  /** The last sentence first. */
  get queue() {
    const sentences = Array.from(sentencesOf(this.state.doc.toString()), ({ start, text }) => ({
      start,
      end: start + text.length,
    }));
    return sentences.filter((sentence) => !isChecked(this.state, sentence)).reverse();
  }

  apply(spec) {
    if (spec) this.state = this.state.update(spec).state;
    return this;
  }

  predict(...spans) {
    const entities = spans.map(([start, end, label]) => ({
      start,
      end,
      label,
      text: this.state.sliceDoc(start, end),
      score: 0.5,
    }));
    return this.apply({ effects: replaceEntities.of({ entities, from: 0, to: this.state.doc.length }) });
  }

  select(anchor, head = anchor) {
    return this.apply({ selection: { anchor, head } });
  }

  run(command) {
    return this.apply((COMMANDS[command] ?? labelling(command))(this.state, this));
  }

  travel(direction) {
    return direction({ state: this.state, dispatch: ({ state }) => (this.state = state) });
  }

  get shown() {
    return entitiesIn(this.state).map(
      ({ label, start, end }) => `${label} ${this.state.sliceDoc(start, end)}`,
    );
  }

  get annotation() {
    return annotationIn(this.state);
  }
}

const tagged = () =>
  new Desk('商砚宁吃了北京烤鸭。他在长沙。').predict([0, 3, 'PER'], [5, 7, 'LOC'], [12, 14, 'LOC']);

test('re-tagging overwrites no correction, and still updates the rest', () => {
  const desk = tagged().select(5, 9).run('DISH').select(0).run('remove');
  desk.predict([0, 3, 'LOC'], [5, 7, 'LOC'], [12, 14, 'ORG']);
  expect(desk.shown).toEqual(['DISH 北京烤鸭', 'ORG 长沙']);
});

test("removing a correction does not bring back the model's entity under it", () => {
  expect(tagged().select(5, 9).run('DISH').run('remove').shown).toEqual(['PER 商砚宁', 'LOC 长沙']);
});

test('only checked sentences are gold, for the labels on offer when they were checked', () => {
  const desk = tagged().select(5, 9).run('DISH');
  expect([goldOf(desk.annotation), uncheckedCorrections(desk.annotation)]).toEqual([[], 1]);
  desk.select(11).run('check').predict([10, 11, 'PER']);
  expect(goldOf(desk.annotation)).toEqual([
    { text: '他在长沙。', entities: [{ start: 2, end: 4, label: 'LOC' }], complete: ['PER', 'LOC'] },
  ]);
  expect(desk.shown).toEqual(['DISH 北京烤鸭', 'LOC 长沙']);
});

test('checking goes on to the next sentence of the queue', () => {
  expect(tagged().select(12).run('check').state.selection.main.head).toBe(0);
});

test('a sentence that the model has not read cannot be checked', () => {
  expect(COMMANDS.check(tagged().state, { labels: ['PER'], queue: [] })).toBeUndefined();
});

test('a checked sentence vouches for a later label only if the user marks it there', () => {
  const desk = new Desk('烤鸭和豆腐。烤鸭好。烤鸭').run('check');
  const firstComplete = () => desk.annotation.checked[0].complete;
  desk.select(6, 8).run('DISH').run('labelOthers');
  desk.labels.push('DISH');
  desk.select(0).run('check');
  expect([desk.shown.length, firstComplete()]).toEqual([3, ['PER', 'LOC']]);
  desk.select(3, 5).run('DISH');
  expect(firstComplete()).toEqual(['PER', 'LOC', 'DISH']);
});

test.each([
  ['a typo mended inside it', { from: 6, to: 7, insert: '平' }, ['DISH 北平烤鸭']],
  ['a paste over it', { from: 5, to: 9, insert: '很多东西' }, []],
  ["a sentence's end put inside it", { from: 7, insert: '。' }, []],
])('a correction after %s', (_, changes, shown) => {
  expect(tagged().predict().select(5, 9).run('DISH').apply({ changes }).shown).toEqual(shown);
});

test.each([
  ['inside it', { from: 1, insert: '小' }, 0],
  ['onto its open end', { from: 5, insert: '大学' }, 0],
  ['on a new line', { from: 5, insert: '\n好' }, 1],
  ['in a sentence before it', { from: 0, insert: '好。' }, 1],
])('typing %s leaves the right number of sentences checked', (_, changes, count) => {
  expect(new Desk('他去了北京').run('check').apply({ changes }).annotation.checked).toHaveLength(count);
});

test('an edge moves by whole characters, and stays in its sentence', () => {
  const desk = new Desk('𠮷田来。好').predict([2, 3, 'PER']).select(2).run('startLeft');
  expect(desk.shown).toEqual(['PER 𠮷田']);
  expect(desk.run('endRight').run('endRight').run('endRight').shown).toEqual(['PER 𠮷田来。']);
  expect(desk.select(3, 6).run('LOC').shown).toEqual(['PER 𠮷田来。']);
});

test('the other mentions are offered, except in words, longer names and what the user rejected', () => {
  const desk = new Desk('AI和AI，MAIL，AI学院，AI，AI').predict(
    [11, 15, 'ORG'],
    [16, 18, 'LOC'],
    [19, 21, 'LOC'],
  );
  desk.select(16).run('remove').select(0, 2).run('TECH');
  expect(desk.state.field(offerField).map(({ start }) => start)).toEqual([3, 19]);
  expect(desk.run('labelOthers').shown).toEqual(['TECH AI', 'TECH AI', 'ORG AI学院', 'TECH AI']);
});

test('after any steps the annotation is well formed, and undo and redo retrace them', () => {
  const place = fc.nat(20);
  const step = fc.oneof(
    fc.tuple(fc.constantFrom('DISH', 'PER', ...Object.keys(COMMANDS)), place, fc.nat(3)),
    fc.tuple(fc.constantFrom('+好', '+。', '+\n', '+'), place, fc.nat(2)),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => {
      const desk = tagged();
      const first = desk.annotation;
      for (const [action, at, length] of steps) {
        const [from, to] = [at, at + length].map((edge) => Math.min(edge, desk.state.doc.length));
        if (action[0] === '+') desk.apply({ changes: { from, to, insert: action.slice(1) } });
        else desk.select(from, to).run(action);
      }
      const last = desk.annotation;
      last.entities.forEach(({ start, end }, i) =>
        expect(start >= (last.entities[i - 1]?.end ?? 0) && start < end).toBe(true),
      );
      last.rejected.forEach(({ start, end }) => expect(start).toBeLessThan(end));
      const sentences = Array.from(sentencesOf(last.text), ({ start, text }) => [start, start + text.length]);
      for (const { start, end } of last.checked) expect(sentences).toContainEqual([start, end]);
      while (desk.travel(undo));
      expect(desk.annotation).toEqual(first);
      while (desk.travel(redo));
      expect(desk.annotation).toEqual(last);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});
