import { expect, test } from 'vitest';
import { crfLoss } from '../../src/train/crf-loss.ts';
import { randomTensor, seeded } from '../support/random.ts';

test("the CRF loss's gradient matches finite differences, across a window cut too", () => {
  const random = seeded(5);
  const tokensOf = (length: number) =>
    Array.from({ length }, (_, i) => ({ id: 0, start: i, end: i + 1, kind: 'plain' as const }));
  const examples = [
    {
      tokens: tokensOf(4),
      spans: [{ from: 0, to: 3, label: 0 }],
      anchor: Float32Array.of(9, -Infinity, -7, 5),
    },
    { tokens: tokensOf(130), spans: [{ from: 63, to: 67, label: 0 }] },
  ];
  const lossAt = ([emissions, transitions]: Float32Array[]) => crfLoss(emissions, transitions, examples);
  const inputs = [6 + 2 * 87, 5].map((rows) => randomTensor(random, [rows, 5]).values);
  lossAt(inputs).gradients.forEach((gradient, i) => {
    for (let trial = 0; trial < 5; trial++) {
      const step = randomTensor(random, [gradient.length], 0.02).values;
      const [up, down] = [1, -1].map((sign) => {
        const moved = inputs[i].map((value, at) => value + sign * step[at]);
        return lossAt(inputs.with(i, moved)).loss;
      });
      expect(gradient.reduce((sum, slope, at) => sum + slope * step[at], 0)).toBeCloseTo((up - down) / 2, 3);
    }
  });
});
