import { headSlots, type Head } from '../../src/model/head.ts';
import type { DfmSizes } from '../../src/model/networks/dfm.ts';
import { quantize } from '../../src/model/weights/quantize.ts';
import { mapTree } from '../../src/model/weights/tree.ts';
import type { FeaturedExample } from '../../src/train/features.ts';
import type { Random } from '../../src/train/random.ts';
import { randomTensor } from './random.ts';

export function randomHead(random: Random, sizes: DfmSizes, labels: string[]): Head {
  const description = { architecture: 'dfm' as const, backbone: 'none', layers: [1], labels, sizes };
  const weights = mapTree(headSlots(description), ({ shape }) =>
    randomTensor(random, shape, 1 / Math.sqrt(shape[shape.length - 1])),
  );
  return { ...description, weights };
}

/** One window of `rows`, [CLS] and [SEP] included, with one entity of two tokens. */
export function randomExample(random: Random, { sizes, labels }: Head, rows: number): FeaturedExample {
  const from = random.below(rows - 3);
  return {
    tokens: Array.from({ length: rows - 2 }, (_, i) => ({ id: 0, start: i, end: i + 1, kind: 'plain' })),
    spans: [{ from, to: from + 2, label: random.below(labels.length) }],
    features: quantize(randomTensor(random, [rows, sizes.features])),
  };
}
