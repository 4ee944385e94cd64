import { expect, test } from 'vitest';
import { compare } from '../../src/train/comparison.ts';
import { TrainingLog } from '../../src/ui/train/log.ts';

const span = (start, end, label) => ({ start, end, label });

test('a comparison scores the marked labels, and holds the others against the old head', () => {
  const complete = ['DISH', 'ORG'];
  const sentences = [
    { text: '张三吃北京烤鸭', entities: [span(3, 7, 'DISH')], complete },
    { text: '李四去了全聚德', entities: [span(4, 7, 'ORG')], complete },
    { text: '王五很好', entities: [], complete },
  ];
  const before = [
    [span(0, 2, 'PER'), span(3, 5, 'LOC')],
    [span(0, 2, 'PER'), span(4, 7, 'ORG')],
    [span(0, 2, 'PER')],
  ];
  const after = [
    [span(0, 2, 'PER'), span(3, 7, 'DISH')],
    [span(2, 4, 'DISH'), span(4, 7, 'DISH')],
    before[2],
  ];
  const comparison = compare(sentences, before, after);
  expect(comparison.before.overall).toMatchObject({ gold: 2, predicted: 1, correct: 1 });
  expect(comparison.after.overall).toMatchObject({ gold: 2, predicted: 3, correct: 1 });
  expect(comparison.unmarked.overall).toMatchObject({ gold: 3, correct: 2 });
  expect(comparison.confusion).toEqual({
    labels: ['DISH', 'ORG'],
    counts: [
      [1, 0, 0],
      [1, 0, 0],
      [1, 0, 0],
    ],
  });
  expect(comparison.changed.map(({ text, addedErrors }) => [text[0], addedErrors])).toEqual([
    ['李', 3],
    ['张', -1],
  ]);
});

test('the time left counts the steps to come, and then follows their own pace', () => {
  let now = 0;
  const log = new TrainingLog(() => now);
  log.add({ stage: 'features', done: 0, total: 100, ahead: 625 });
  now = 5000;
  log.add({ stage: 'features', done: 50, total: 100, ahead: 625 });
  expect(log.timeLeft).toBeCloseTo(15_000);
  log.add({ stage: 'steps', done: 25, total: 625, loss: 4 });
  now += 2000;
  log.add({ stage: 'steps', done: 425, total: 625, loss: 2 });
  expect(log.timeLeft).toBeCloseTo(1000);
});
