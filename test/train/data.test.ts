import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Crf } from '../../src/model/networks/crf.ts';
import { forbidBadEdges, pathOf } from '../../src/text/tags.ts';
import { augment } from '../../src/train/augment.ts';
import { datasetOf, marking } from '../../src/train/dataset.ts';
import { examplesOf, labelledSentences } from '../../src/train/examples.ts';
import { Scoreboard } from '../../src/train/score.ts';
import { LABELS, TAGS, tokenizerFor } from '../support/fixed-scores.ts';
import { seeded } from '../support/random.ts';
import { anyText, SEEDED } from '../support/unicode.ts';

const tokenizer = tokenizerFor('张三李四');
const span = (start: number, end: number, label = 'PER') => ({ start, end, label });

test('any spans on any text become a path that the decoder could give', () => {
  const crf = new Crf(new Float32Array(TAGS * TAGS), TAGS);
  fc.assert(
    fc.property(anyText, fc.uniqueArray(fc.nat(300), { maxLength: 40, size: 'max' }), (text, offsets) => {
      const edges = offsets.filter((offset) => offset <= text.length).sort((a, b) => a - b);
      const entities = edges.slice(1).flatMap((end, i) => (i % 3 ? [span(edges[i], end)] : []));
      for (const sentence of labelledSentences({ text, entities })) {
        for (const { tokens, spans } of examplesOf(sentence, tokenizer, LABELS)) {
          const scores = new Float32Array(tokens.length * TAGS);
          const path = pathOf(spans, tokens.length);
          path.forEach((tag, i) => (scores[i * TAGS + tag] = 1));
          forbidBadEdges(scores, tokens);
          expect(crf.bestPath(scores)).toEqual(path);
        }
      }
    }),
    SEEDED,
  );
});

test('a very long sentence is cut between entities, and loses none', () => {
  const entities = Array.from({ length: 1000 }, (_, i) => span(5 * i, 5 * i + 5));
  const examples = examplesOf({ text: '张三和李四'.repeat(1000), entities }, tokenizer, LABELS);
  expect(examples.length).toBeGreaterThan(4);
  expect(examples.flatMap(({ spans }) => spans.map(({ from, to }) => to - from))).toEqual(
    Array(1000).fill(5),
  );
});

test('held-out sentences are never trained on, repeats included', () => {
  const documents = Array.from({ length: 400 }, (_, i) => ({
    text: `张三第${i % 200}次来。`,
    entities: [span(0, 2)],
  }));
  const { train, dev } = datasetOf(marking(documents));
  expect([train.length, dev.length]).toEqual([180, 20]);
  expect(new Set([...train, ...dev].map(({ text }) => text)).size).toBe(200);
  expect(datasetOf(marking(documents), marking(documents.slice(0, 5))).train).toHaveLength(195);
});

test('altered copies keep each span on a mention of its label', () => {
  const sentences = [
    { text: '张三、李四光去了兰州，很好。', entities: [span(0, 2), span(3, 6), span(8, 10, 'LOC')] },
    { text: '哈尔滨下雪了', entities: [span(0, 3, 'LOC')] },
  ];
  const copies = augment(sentences, 300, seeded(1));
  const mentions = { PER: ['张三', '李四光'], LOC: ['兰州', '哈尔滨'] } as Record<string, string[]>;
  for (const { text, entities } of copies) {
    for (const { start, end, label } of entities) {
      const pattern = new RegExp(
        `^${text
          .slice(start, end)
          .replace(/(.) (.)/, '$1$2')
          .replace('𠀀', '.')}$`,
      );
      expect(mentions[label].some((mention) => pattern.test(mention))).toBe(true);
    }
  }
  for (const change of ['𠀀', '张三 李四光', '兰州下雪'])
    expect(copies.some(({ text }) => text.includes(change))).toBe(true);
});

test('a span counts only with the right edges and label', () => {
  const scoreboard = new Scoreboard();
  scoreboard.add([span(0, 2), span(3, 6), span(8, 10, 'LOC')], [span(0, 2), span(3, 5), span(8, 10, 'ORG')]);
  scoreboard.add([], [span(0, 2)]);
  const { overall, labels } = scoreboard.report();
  expect(overall).toEqual({ gold: 3, predicted: 4, correct: 1, precision: 25, recall: 100 / 3, f1: 200 / 7 });
  expect([labels.PER.f1, labels.LOC.f1, labels.ORG.f1]).toEqual([40, 0, 0]);
});

test('a label whose examples all stand at the end is still trained on', () => {
  const documents = Array.from({ length: 1000 }, (_, i) => ({
    text: `张三${i}`,
    entities: [span(0, 2, i < 990 ? 'PER' : 'PRODUCT')],
  }));
  const { labels, dev } = datasetOf(marking(documents));
  expect(labels).toEqual(['PER', 'PRODUCT']);
  expect(dev).toHaveLength(90);
});
